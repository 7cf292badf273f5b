"""`cardclub up`: prepares the club, and then gives way to its supervisor."""

from argparse import ArgumentParser
from collections.abc import Iterator
from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand
from django.db import connections

from cardclub.environment import public_url
from cardclub.health import check_redis
from cardclub.hosting import whole_club
from cardclub.hosting.address import Address, hidden_by_wsl
from cardclub.hosting.home import Home
from cardclub.hosting.private_servers import needed_servers, running
from cardclub.hosting.problems import HostingProblem
from cardclub.hosting.supervisor import interrupt_on_signals
from cardclub.hosting.upgrade import upgrade
from cardclub.management.listening import add_address_arguments
from cardclub.staff.first_run import new_setup_path


class Command(BaseCommand):
    help = "Run the whole club until Ctrl-C: database, Redis, web server, worker and beat."
    requires_system_checks = ()

    def add_arguments(self, parser: ArgumentParser) -> None:
        add_address_arguments(parser)

    def handle(self, *args: Any, host: str, port: int, **options: Any) -> None:
        home = settings.HOME
        interrupt_on_signals()
        try:
            with home.claimed():
                address = Address.claimable(host, port)
                greeting = self._prepare(home, address)
            whole_club.replace_this_process(home, address, greeting)
        except KeyboardInterrupt:
            self._say(whole_club.STOPPED)

    def _prepare(self, home: Home, address: Address) -> str:
        """Returns what to say once the club is open."""
        self._say(f"Starting {settings.CLUB_NAME}, with its data in {home.path}")
        url = public_url("CARDCLUB_URL") or address.url()
        home.note_url(url)
        with running(needed_servers(home)):
            if not (redis := check_redis()).ok:
                raise HostingProblem(f"{redis.detail} Start it, or check REDIS_URL.")
            upgrade(home, self._say)
            setup_path = new_setup_path()
            connections.close_all()
        return "\n".join(_greeting(url, address, setup_path))

    def _say(self, message: str) -> None:
        self.stdout.write(message)
        self.stdout.flush()


def _greeting(url: str, address: Address, setup_path: str) -> Iterator[str]:
    yield f"The club is open at {url}/"
    if public_url("CARDCLUB_URL"):
        yield f"It listens on {address.host}, port {address.port}."
    elif address.is_private:
        yield "Only this machine can reach it. To let others in, use --host 0.0.0.0."
    elif hidden_by_wsl():
        yield (
            "WSL 2 hides the club from other devices. To let phones in, set Networking mode to "
            f"Mirrored in WSL Settings, run `wsl --shutdown`, and allow port {address.port} in "
            "the Windows firewall."
        )
    else:
        yield "Share that address with people on the same network."
    if setup_path:
        yield "The club has no staff yet. Set it up with this link, which works once:"
        yield f"  {url}{setup_path}"
    yield "Press Ctrl-C to stop."
