"""`cardclub up`: the whole club, in the foreground."""

import http.client
import time
from argparse import ArgumentParser
from contextlib import closing
from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand
from django.db import connections

from cardclub.environment import public_url
from cardclub.health import check_redis
from cardclub.hosting import processes
from cardclub.hosting.address import Address, hidden_by_wsl
from cardclub.hosting.child import Child
from cardclub.hosting.home import Home
from cardclub.hosting.private_servers import needed_servers, running
from cardclub.hosting.problems import HostingProblem
from cardclub.hosting.supervisor import Supervisor, interrupt_on_signals, started
from cardclub.hosting.upgrade import upgrade
from cardclub.management.listening import add_address_arguments
from cardclub.staff.first_run import new_setup_path

SLOW_START = 60.0


class Command(BaseCommand):
    help = "Run the whole club until Ctrl-C: database, Redis, web server, worker and beat."
    requires_system_checks = ()

    def add_arguments(self, parser: ArgumentParser) -> None:
        add_address_arguments(parser)

    def handle(self, *args: Any, host: str, port: int, **options: Any) -> None:
        interrupt_on_signals()
        try:
            with settings.HOME.claimed():
                self._run(settings.HOME, Address.claimable(host, port))
        except KeyboardInterrupt:
            self._say("The club has stopped.")

    def _run(self, home: Home, address: Address) -> None:
        self._say(f"Starting {settings.CLUB_NAME}, with its data in {home.path}")
        url = public_url("CARDCLUB_URL") or address.url()
        home.note_url(url)
        processes.allow_many_sockets()
        servers = needed_servers(home)
        with running(servers):
            if not (redis := check_redis()).ok:
                raise HostingProblem(f"{redis.detail} Start it, or check REDIS_URL.")
            upgrade(home, self._say)
            setup_path = new_setup_path()
            connections.close_all()
            kinds = (processes.web(address), processes.worker(), processes.beat())
            children = [kind.child(home) for kind in kinds]
            with started(children):
                supervisor = Supervisor([*servers, *children], self._say)
                self._wait_until_ready(supervisor, children, address)
                self._announce(url, address, setup_path)
                while True:
                    time.sleep(0.25)
                    home.link_short_path()  # In case a cleaner of /tmp has removed it.
                    supervisor.tend()

    def _wait_until_ready(
        self, supervisor: Supervisor, children: list[Child], address: Address
    ) -> None:
        warn_at = time.monotonic() + SLOW_START
        while not _is_healthy(address):
            time.sleep(0.2)
            for child in children:
                if child.process and (child.process.poll() or 0) > 0:
                    raise HostingProblem(f"The {child.name} process could not start: see above.")
            supervisor.tend()
            if time.monotonic() > warn_at:
                self._say("The club is not ready yet. `cardclub doctor` will say why.")
                warn_at += 10 * SLOW_START

    def _announce(self, url: str, address: Address, setup_path: str) -> None:
        self._say(f"The club is open at {url}/")
        if public_url("CARDCLUB_URL"):
            self._say(f"It listens on {address.host}, port {address.port}.")
        elif address.is_private:
            self._say("Only this machine can reach it. To let others in, use --host 0.0.0.0.")
        elif hidden_by_wsl():
            self._say(
                "WSL 2 hides the club from other devices. To let phones in, set Networking mode to "
                f"Mirrored in WSL Settings, run `wsl --shutdown`, and allow port {address.port} in "
                "the Windows firewall."
            )
        else:
            self._say("Share that address with people on the same network.")
        if setup_path:
            self._say("The club has no staff yet. Set it up with this link, which works once:")
            self._say(f"  {url}{setup_path}")
        self._say("Press Ctrl-C to stop.")

    def _say(self, message: str) -> None:
        self.stdout.write(message)
        self.stdout.flush()


def _is_healthy(address: Address) -> bool:
    probe = http.client.HTTPConnection(address.from_this_machine, address.port, timeout=10)
    try:
        with closing(probe):
            probe.request("GET", "/healthz")
            return probe.getresponse().status == 200
    except (OSError, http.client.HTTPException):
        return False
