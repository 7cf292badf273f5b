"""`cardclub up`: prepares the club, and then replaces this process with the supervisor."""

from argparse import ArgumentParser
from collections.abc import Iterator
from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand
from django.db import connections

from cardclub.health import check_redis, why_names_cannot_be_compared
from cardclub.hosting import whole_club
from cardclub.hosting.address import Address, hidden_by_wsl
from cardclub.hosting.caddy import wanted_ports
from cardclub.hosting.home import Home
from cardclub.hosting.moving import move_if_needed
from cardclub.hosting.private_servers import needed_servers, running
from cardclub.hosting.problems import HostingProblem
from cardclub.hosting.reach import FIXED, LOOPBACK, NETWORK, Reach
from cardclub.hosting.service_settings import note_settings
from cardclub.hosting.supervisor import interrupt_on_signals
from cardclub.hosting.upgrade import upgrade
from cardclub.management.listening import add_address_arguments
from cardclub.staff.first_run import new_setup_path


class Command(BaseCommand):
    help = "Run the whole club until Ctrl-C: database, Redis, web server, worker and beat."
    requires_system_checks = ()

    def add_arguments(self, parser: ArgumentParser) -> None:
        add_address_arguments(parser, default="as staff chose under Reach")

    def handle(self, *args: Any, host: str, port: int, **options: Any) -> None:
        home = settings.HOME
        interrupt_on_signals()
        try:
            with home.claimed():
                flag = host and Address.claimable(host, port).host
                reach = settings.REACH.note_start(flag, port)
                Address.claimable(reach.listening.host, port)
                wanted_ports()  # A mistake in its variables stops the start, and not the club.
                note_settings(home)
                greeting = self._prepare(home, reach)
            # The web process widens this by itself, so a restart never opens what has been closed.
            address = Address(flag or LOOPBACK, port)
            whole_club.replace_this_process(home, address, greeting)
        except KeyboardInterrupt:
            self._say(whole_club.STOPPED)

    def _prepare(self, home: Home, reach: Reach) -> str:
        """Returns what to say once the club is open."""
        self._say(f"Starting {settings.CLUB_NAME}, with its data in {home.path}")
        move_if_needed(home, self._say)
        with running(needed_servers(home)):
            if not (redis := check_redis()).ok:
                raise HostingProblem(f"{redis.detail} Start it, or check REDIS_URL.")
            if fault := why_names_cannot_be_compared():
                raise HostingProblem(fault)
            upgrade(home, self._say)
            setup_path = new_setup_path()
            connections.close_all()
        return "\n".join(_greeting(reach, setup_path))

    def _say(self, message: str) -> None:
        self.stdout.write(message)
        self.stdout.flush()


def _greeting(reach: Reach, setup_path: str) -> Iterator[str]:
    address = reach.listening
    yield f"The club is open at {reach.url}/"
    if reach.choice == FIXED:
        yield f"It listens on {address.host}, port {address.port}."
    elif reach.is_public:
        yield f"On this machine it also answers at {reach.local_url}/"
    elif reach.links_work:
        yield "Share that address with people on the same network."
    elif reach.in_container:
        yield "That is inside the container. Use its host's address and the published port."
    elif reach.choice == NETWORK and hidden_by_wsl():
        yield "WSL 2 hides the club from other devices. Staff pages, Reach says what to do."
    else:
        yield "Only this machine can reach it. Staff let others in under Staff pages, Reach."
    if setup_path and settings.SETUP_CODE:
        yield "The club has no staff yet. Its front page asks for CARDCLUB_SETUP_CODE."
    elif setup_path:
        yield "The club has no staff yet. Set it up with this link, which works once:"
        yield f"  {reach.url}{setup_path}"
    yield "Press Ctrl-C to stop."
