"""daphne's server, with the club's own sockets and requests in place of the unbounded ones.

daphne has no settings for these. tests/cardclub/web/test_bounds.py fails if it stops using them.
"""

from typing import Any

from daphne.cli import CommandLineInterface
from daphne.server import Server

from cardclub.web.requests import BoundedRequest
from cardclub.web.sockets import BoundedSocket


class BoundedServer(Server):  # type: ignore[misc]
    def __init__(self, **options: Any) -> None:
        super().__init__(**options, ready_callable=self._use_bounds)

    def _use_bounds(self) -> None:
        self.ws_factory.protocol = BoundedSocket
        build = self.http_factory.buildProtocol

        def build_bounded(address: object) -> Any:
            channel = build(address)
            channel.requestFactory = BoundedRequest
            return channel

        self.http_factory.buildProtocol = build_bounded

    async def handle_reply(self, protocol: Any, message: dict[str, Any]) -> None:
        await super().handle_reply(protocol, message)
        if message.get("more_body"):
            await protocol.wait_for_room()


class CommandLine(CommandLineInterface):  # type: ignore[misc]
    server_class = BoundedServer
