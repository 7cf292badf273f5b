"""daphne's HTTP request, with a bound on its body and on the unread part of a streamed answer."""

import asyncio
from typing import Any

from daphne.http_protocol import WebRequest
from django.conf import settings

from cardclub.web.early_refusals import refusal_response
from games.refusals import Refusal

# A refused body is thrown away for this long. Closing at once could cost the client the answer.
LINGER_SECONDS = 2
LONGEST_STALL = 60


class _Room(asyncio.Event):
    """A Twisted producer. It is set while the connection has room for more."""

    def pauseProducing(self) -> None:
        self.clear()

    def resumeProducing(self) -> None:
        self.set()

    stopProducing = resumeProducing


class BoundedRequest(WebRequest):  # type: ignore[misc]
    received = 0
    refused = False

    def __init__(self, *args: Any) -> None:
        # Django parses forms. Twisted's own parser would only be one more to fail on bad input.
        super().__init__(*args, parsePOSTFormSubmission=False)

    def gotLength(self, length: int | None) -> None:
        super().gotLength(0)  # Kept in memory.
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
        headers = [(name, values[0]) for name, values in self.requestHeaders.getAllRawHeaders()]
        # Twisted tells a request its path only once the whole body has come.
        path = self.channel._path.decode("latin-1")
        response = refusal_response(Refusal("too_large"), path, headers)
        response["Connection"] = "close"
        self.transport.write(b"HTTP/1.1 413 Content Too Large\r\n" + response.serialize())
        asyncio.get_running_loop().call_later(LINGER_SECONDS, self.transport.abortConnection)

    async def wait_for_room(self) -> None:
        """Call after sending a part. An answer of known length is in memory already."""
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
        """Breaks off an answer that has begun, so that a part is not taken for the whole."""
        if self.startedWriting:
            self.transport.abortConnection()
        else:
            super().handle_exception(exception)
