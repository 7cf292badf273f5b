"""Runs the servers and processes of `cardclub up`. It loads no Django, which would take 80 MB."""

import http.client
import os
import sys
import time
from contextlib import closing
from functools import partial
from typing import NoReturn

from cardclub.hosting import processes
from cardclub.hosting.address import Address
from cardclub.hosting.caddy import Caddy
from cardclub.hosting.child import Child
from cardclub.hosting.home import Home
from cardclub.hosting.private_servers import needed_servers, running
from cardclub.hosting.problems import HostingProblem
from cardclub.hosting.reach import SUPERVISED_VARIABLE, ReachFile
from cardclub.hosting.supervisor import Supervisor, interrupt_on_signals, started

SLOW_START = 60.0
STOPPED = "The club has stopped."
# The greeting may hold the link that makes the first staff member. It goes in the environment, as
# other users can read a process's arguments.
GREETING = "CLUB_GREETING"

say = partial(print, flush=True)


def replace_this_process(home: Home, address: Address, greeting: str) -> NoReturn:
    command = (*processes.PYTHON, __name__, address.host, str(address.port))
    given = {"CARDCLUB_HOME": str(home.path), GREETING: greeting, SUPERVISED_VARIABLE: "1"}
    os.execve(command[0], command, os.environ | given)


def _run(home: Home, address: Address, greeting: str) -> NoReturn:
    processes.allow_many_sockets()
    servers = needed_servers(home)
    kinds = (processes.web(address), processes.worker(with_beat=True))
    children = [kind.child(home) for kind in kinds]
    caddy, reach_file = Caddy(home), ReachFile(home)
    with home.claimed(), running(servers), started(children), closing(caddy):
        supervisor = Supervisor([*servers, *children], say)
        _wait_until_ready(supervisor, children, address)
        url = reach_file.now().url
        say(greeting)
        while True:
            time.sleep(0.25)
            home.link_short_path()  # In case a cleaner of /tmp has removed it.
            supervisor.tend()
            reach = reach_file.now()
            caddy.follow(reach)
            if reach.url != url:
                url = reach.url
                say(f"The club has moved to {url}/")


def _wait_until_ready(supervisor: Supervisor, children: list[Child], address: Address) -> None:
    warn_at = time.monotonic() + SLOW_START
    while not is_healthy(address):
        time.sleep(0.2)
        for child in children:
            if child.process and (child.process.poll() or 0) > 0:
                raise HostingProblem(f"The {child.name} process could not start: see above.")
        supervisor.tend()
        if time.monotonic() > warn_at:
            say("The club is not ready yet. `cardclub doctor` will say why.")
            warn_at += 10 * SLOW_START


def is_healthy(address: Address) -> bool:
    probe = http.client.HTTPConnection(address.from_this_machine, address.port, timeout=10)
    try:
        with closing(probe):
            probe.request("GET", "/healthz")
            return probe.getresponse().status == 200
    except (OSError, http.client.HTTPException):
        return False


if __name__ == "__main__":
    interrupt_on_signals()
    try:
        _, host, port = sys.argv
        _run(Home.from_environment(), Address(host, int(port)), os.environ.pop(GREETING))
    except KeyboardInterrupt:
        say(STOPPED)
    except HostingProblem as problem:
        sys.exit(str(problem))
