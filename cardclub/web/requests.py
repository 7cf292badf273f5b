"""daphne's HTTP request, with a limit on its body and backpressure on a streamed response."""

import asyncio
from typing import Any

from daphne.http_protocol import WebRequest
from django.conf import settings

from cardclub.web.early_refusals import refusal_response
from games.access.caller import request_of
from games.refusals import Refusal

# A refused body is discarded for this long. Closing at once could make the client miss the 413.
LINGER_SECONDS = 2
LONGEST_STALL = 60


class _Room(asyncio.Event):
    """A Twisted producer, as an event that is set while the write buffer has room."""

    def pauseProducing(self) -> None:
        self.clear()

    def resumeProducing(self) -> None:
        self.set()

    stopProducing = resumeProducing


class BoundedRequest(WebRequest):  # type: ignore[misc]
    received = 0
    refused = False

    def __init__(self, *args: Any) -> None:
        # Django parses forms. Twisted's parser would be a second one that can fail on bad input.
        super().__init__(*args, parsePOSTFormSubmission=False)

    def gotLength(self, length: int | None) -> None:
        super().gotLength(0)  # Twisted keeps a body of this length in memory, not in a file.
        if (length or 0) > settings.DATA_UPLOAD_MAX_MEMORY_SIZE:
            self._refuse()

    def handleContentChunk(self, data: bytes) -> None:
        if self.refused:
            return
        self.received += len(data)
        if self.received > settings.DATA_UPLOAD_MAX_MEMORY_SIZE:
            self._refuse()
        else:
            super().handleContentChunk(data)

    def process(self) -> None:
        if not self.refused:
            # With this header any client could change the path that Django sees.
            self.requestHeaders.removeHeader(b"daphne-root-path")
            super().process()

    def _refuse(self) -> None:
        self.refused = True
        self.requestHeaders.removeHeader(b"expect")
        headers = [(name.lower(), sent[0]) for name, sent in self.requestHeaders.getAllRawHeaders()]
        # Twisted sets a request's path only once the whole body has arrived.
        request = request_of({"path": self.channel._path.decode("latin-1"), "headers": headers})
        response = refusal_response(Refusal("too_large"), request)
        response["Connection"] = "close"
        self.transport.write(b"HTTP/1.1 413 Content Too Large\r\n" + response.serialize())
        asyncio.get_running_loop().call_later(LINGER_SECONDS, self.transport.abortConnection)

    async def wait_for_room(self) -> None:
        """Only a streamed response waits, as one of known length is in memory already."""
        if self.channel is None or self.responseHeaders.hasHeader(b"content-length"):
            return
        if self.producer is None:
            room = _Room()
            room.set()
            self.registerProducer(room, True)
        try:
            await asyncio.wait_for(self.producer.wait(), LONGEST_STALL)
        except TimeoutError:
            self.transport.abortConnection()

    def finish(self) -> None:
        if self.producer is not None:
            self.unregisterProducer()
        super().finish()

    def handle_exception(self, exception: Exception) -> None:
        """A response that has begun is aborted, so that the client sees that it is incomplete."""
        if self.startedWriting:
            self.transport.abortConnection()
        else:
            super().handle_exception(exception)
