"""`cardclub service`: starts the club on boot, or stops doing so."""

import time
from argparse import ArgumentParser
from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand

from cardclub.environment import text, whole_number
from cardclub.health import check_redis
from cardclub.hosting import service
from cardclub.hosting.address import Address
from cardclub.hosting.home import FolderInUse, Home
from cardclub.hosting.postgres import has_cluster
from cardclub.hosting.problems import HostingProblem
from cardclub.hosting.reach import LOOPBACK
from cardclub.hosting.service_settings import settings_file, settings_text
from cardclub.hosting.whole_club import is_healthy

PATIENCE = 120.0
LOG = "`sudo journalctl -fu cardclub` shows its log."


class Command(BaseCommand):
    help = "Start this club on every boot, as a systemd service. It calls sudo where it must."
    requires_system_checks = ()

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "action",
            nargs="?",
            default="install",
            choices=("install", "remove", "show"),
            help="show prints the unit, and changes nothing (default: install)",
        )
        parser.add_argument("--host", help="as for `up` (default: what `up` last had)")
        parser.add_argument("--port", type=int, help="the same")

    def handle(
        self, *args: Any, action: str, host: str | None, port: int | None, **options: Any
    ) -> None:
        home = settings.HOME
        if action != "show":
            service.require_systemd()
        if action == "remove":
            self.stdout.write(
                "The service is stopped and removed. The club's data is untouched."
                if service.remove()
                else "No service is installed."
            )
            return
        if not (has_cluster(home) or text("DATABASE_URL")):
            raise HostingProblem(
                f"There is no club in {home.path}. Run this as the user who runs the club, "
                "without sudo, or set CARDCLUB_HOME to its data folder."
            )
        home.create()
        last = settings.REACH.now().start
        host = last.host if host is None else host
        unit = service.unit_text(home, host)
        port = port or whole_number("PORT", last.port, least=1, most=65535)
        if action == "show":
            self.stdout.write(unit)
        else:
            self._install(home, unit, Address(host or LOOPBACK, port))

    def _install(self, home: Home, unit: str, address: Address) -> None:
        in_a_terminal = _is_in_use(home) and not service.is_running()
        service.install(home, unit, settings_text(home, address.port))
        self.stdout.write(
            "The service is installed, and starts the club on every boot. "
            f"Its settings are in {settings_file(home)}."
        )
        if in_a_terminal:
            self.stdout.write(
                "The club still runs in its terminal. Press Ctrl-C there, and the service takes "
                f"over. {LOG}"
            )
        elif _opens(address):
            self.stdout.write(f"The club is open at {settings.REACH.now().url}/\n{LOG}")
        else:
            self.stdout.write(f"The club is still starting. {LOG}")


def _is_in_use(home: Home) -> bool:
    try:
        with home.claimed():
            return False
    except FolderInUse:
        return True


def _opens(address: Address) -> bool:
    deadline = time.monotonic() + PATIENCE
    while time.monotonic() < deadline:
        if not service.is_running():
            raise HostingProblem(f"The club did not start. Its log ends:\n{service.last_words()}")
        # The port alone may be another club's, and this one is then about to fail.
        if is_healthy(address) and check_redis().ok:
            return True
        time.sleep(0.5)
    return False
