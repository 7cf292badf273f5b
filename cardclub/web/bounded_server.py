"""daphne's server, with the club's own sockets and requests in place of the unbounded ones.

daphne has no settings for these. tests/cardclub/web/test_bounds.py fails if it stops using them.
"""

import asyncio
import gc
import logging
import sys
from typing import Any

from daphne.cli import CommandLineInterface
from daphne.server import Server, twisted_loop
from django.conf import settings
from twisted.internet import reactor
from twisted.internet.error import CannotListenError

from accounts.links import club_reach
from cardclub.hosting.processes import BACKLOG
from cardclub.web.requests import BoundedRequest
from cardclub.web.sockets import BoundedSocket

CHECK_SECONDS = 2
CHECKED_AT_A_TIME = 25
# A proxy must be the one to close an idle connection, or a POST that it sends just then gets a 502.
# Tailscale and cloudflared keep one for 90 s, and Caddy for 120 s.
IDLE_SECONDS = 150
FOLLOW_SECONDS = 0.5
# How long a page that is being rendered keeps the interpreter from a move, or from another page, at
# each of their queries and writes. Python's own is 5 ms.
SWITCH_SECONDS = 0.0005

logger = logging.getLogger(__name__)


class BoundedServer(Server):  # type: ignore[misc]
    def __init__(self, **options: Any) -> None:
        super().__init__(**options, ready_callable=self._use_bounds)

    def _use_bounds(self) -> None:
        gc.freeze()  # What is loaded by now stays, so no collection need look at it again.
        sys.setswitchinterval(SWITCH_SECONDS)
        self.ws_factory.protocol = BoundedSocket.with_options_of(self.ws_factory)
        self.http_factory.timeOut = IDLE_SECONDS
        build = self.http_factory.buildProtocol

        def build_bounded(address: object) -> Any:
            channel = build(address)
            channel.requestFactory = BoundedRequest
            return channel

        self.http_factory.buildProtocol = build_bounded

    def listen_success(self, port: Any) -> None:
        super().listen_success(port)
        if settings.SUPERVISED:
            self.following = twisted_loop.create_task(self._follow_reach(port))

    async def _follow_reach(self, port: Any) -> None:
        """Listens where the club's reach says. Connections that are open stay so."""
        listen: Any = reactor.listenTCP
        host = tried = port.interface
        while True:
            if (wanted := club_reach().listening).host != tried:
                tried = wanted.host
                await port.stopListening().asFuture(twisted_loop)
                try:
                    port, host = listen(wanted.port, self.http_factory, BACKLOG, tried), tried
                except CannotListenError as error:
                    logger.error("The club stays on %s: %s", host, error)
                    port = listen(wanted.port, self.http_factory, BACKLOG, host)
            await asyncio.sleep(FOLLOW_SECONDS)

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
