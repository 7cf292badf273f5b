"""daphne's server, with the club's own sockets and requests in place of the unbounded ones.

daphne has no settings for these. tests/cardclub/web/test_bounds.py fails if it stops using them.
"""

import asyncio
import gc
import logging
from typing import Any

from daphne.cli import CommandLineInterface
from daphne.server import Server

from cardclub.web.requests import BoundedRequest
from cardclub.web.sockets import BoundedSocket

CHECK_SECONDS = 2
CHECKED_AT_A_TIME = 25

logger = logging.getLogger(__name__)


class BoundedServer(Server):  # type: ignore[misc]
    def __init__(self, **options: Any) -> None:
        super().__init__(**options, ready_callable=self._use_bounds)

    def _use_bounds(self) -> None:
        gc.freeze()  # What is loaded by now stays, so no collection need look at it again.
        self.ws_factory.protocol = BoundedSocket
        build = self.http_factory.buildProtocol

        def build_bounded(address: object) -> Any:
            channel = build(address)
            channel.requestFactory = BoundedRequest
            return channel

        self.http_factory.buildProtocol = build_bounded

    def timeout_checker(self) -> None:
        """daphne's own pings all the sockets that are due in one go, which holds up moves."""
        self.checking = asyncio.ensure_future(self._check_timeouts())

    async def _check_timeouts(self) -> None:
        everybody = list(self.connections)
        groups = range(0, len(everybody) + 1, CHECKED_AT_A_TIME)
        try:
            for at in groups:
                await asyncio.sleep(CHECK_SECONDS / len(groups))
                for protocol in everybody[at : at + CHECKED_AT_A_TIME]:
                    if protocol in self.connections:
                        protocol.check_timeouts()
        except Exception:
            logger.exception("The connections' timeouts could not be checked")
        self.timeout_checker()

    async def handle_reply(self, protocol: Any, message: dict[str, Any]) -> None:
        await super().handle_reply(protocol, message)
        if message.get("more_body"):
            await protocol.wait_for_room()


class CommandLine(CommandLineInterface):  # type: ignore[misc]
    server_class = BoundedServer
