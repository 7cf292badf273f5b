"""daphne's WebSocket, with a bound on what one client can make the process hold.

It adds to ASGI: an application may send `websocket.measure` to have the line timed, and each
`websocket.receive` has `arrived`, by the monotonic clock, and `round_trip`.
"""

import time
from typing import Any

from daphne.ws_protocol import WebSocketProtocol

from cardclub.web.round_trips import RoundTrips

# Bytes sent to a client since its connection last had room. A client that reconnects loses nothing.
MOST_UNSENT = 1024 * 1024
# Messages that wait for the consumer. Past this the connection is not read until they are taken.
MOST_WAITING = 16
LOOK_AGAIN_SECONDS = 0.02


class BoundedSocket(WebSocketProtocol):  # type: ignore[misc]
    maxMessagePayloadSize: int
    unsent: int | None = None
    """None while the connection has room."""
    reading = True
    round_trips: RoundTrips | None = None
    CONFIG_ATTRS = ()

    @classmethod
    def with_options_of(cls, factory: object) -> type:
        """autobahn would copy them to every socket, and pretty-print them for a log that is off."""
        # Static, as one of them is a function, which must not become a method.
        names = WebSocketProtocol.CONFIG_ATTRS
        options = {name: staticmethod(getattr(factory, name)) for name in names}
        return type(cls.__name__, (cls,), options)

    def onOpen(self) -> None:
        super().onOpen()
        # Twisted tells one producer when a connection is full. Until now that was the HTTP channel.
        self.transport.unregisterProducer()
        self.transport.registerProducer(self, True)

    def sendMessage(self, *args: Any, **options: Any) -> None:
        """autobahn has one size limit for both directions. It is meant only for what comes in."""
        limit, self.maxMessagePayloadSize = self.maxMessagePayloadSize, 0
        try:
            super().sendMessage(*args, **options)
        finally:
            self.maxMessagePayloadSize = limit

    def sendData(self, data: bytes, *args: Any, **options: Any) -> None:
        if self.unsent is not None:
            if self.unsent > MOST_UNSENT:
                self.dropConnection()
                return
            self.unsent += len(data)
        if rest := self._write_at_once(data):
            super().sendData(rest, *args, **options)

    def _write_at_once(self, data: bytes) -> bytes:
        """Returns what is left. Twisted would keep it all until the loop's next round."""
        transport = self.transport
        if self.state != self.STATE_OPEN or transport.dataBuffer or transport._tempDataLen:
            return data
        written = transport.writeSomeData(data) if transport.connected else 0
        return data[written:] if isinstance(written, int) else data

    def dropConnection(self, abort: bool = False) -> None:
        # An orderly close would wait for ever for a client that does not read.
        super().dropConnection(abort or self.unsent is not None)

    def onMessage(self, payload: bytes, isBinary: bool) -> None:
        if self.state != self.STATE_OPEN:
            return  # A closing socket is read only for its client's own close.
        self.last_ping = time.time()
        self.application_queue.put_nowait(
            {
                "type": "websocket.receive",
                **({"bytes": payload} if isBinary else {"text": payload.decode()}),
                "arrived": time.monotonic(),
                "round_trip": self.round_trips.usual if self.round_trips else 0,
            }
        )
        if self.reading and self.application_queue.qsize() > MOST_WAITING:
            self.reading = False
            self.transport.pauseProducing()
            self._read_when_caught_up()

    def handle_reply(self, message: dict[str, Any]) -> None:
        if message.get("type") == "websocket.measure":
            self._measure()
        else:
            super().handle_reply(message)

    def _measure(self) -> None:
        self.round_trips = self.round_trips or RoundTrips()
        if payload := self.round_trips.next_ping(time.monotonic()):
            self.sendPing(payload)

    def onPong(self, payload: bytes) -> None:
        if self.round_trips and self.round_trips.take_pong(payload, time.monotonic()):
            self.last_ping = time.time()  # The client is there, so daphne need not ask.
            if not self.round_trips.has_enough:
                self._measure()

    def _read_when_caught_up(self) -> None:
        if self.state == self.STATE_CLOSED:
            return
        if self.state == self.STATE_OPEN and self.application_queue.qsize() > MOST_WAITING:
            self.factory.reactor.callLater(LOOK_AGAIN_SECONDS, self._read_when_caught_up)
        else:
            self.reading = True
            self.transport.resumeProducing()

    def pauseProducing(self) -> None:
        self.unsent = self.unsent or 0

    def resumeProducing(self) -> None:
        self.unsent = None

    def stopProducing(self) -> None:
        pass
