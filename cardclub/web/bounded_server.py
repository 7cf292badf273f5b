"""daphne's server, with the club's own sockets and requests in place of the unbounded ones."""

from typing import Any

from daphne.cli import CommandLineInterface
from daphne.server import Server

from cardclub.web.sockets import BoundedSocket


class BoundedServer(Server):  # type: ignore[misc]
    def __init__(self, **options: Any) -> None:
        super().__init__(**options, ready_callable=self._use_bounds)

    def _use_bounds(self) -> None:
        self.ws_factory.protocol = BoundedSocket


class CommandLine(CommandLineInterface):  # type: ignore[misc]
    server_class = BoundedServer
