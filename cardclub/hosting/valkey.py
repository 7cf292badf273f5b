"""The private Valkey. It saves nothing, as it carries only what may be lost."""

import socket

from cardclub.hosting.home import Home
from cardclub.hosting.programs import find_valkey
from cardclub.hosting.server import Server

SOCKET = "valkey.sock"
SETTINGS = {"port": "0", "unixsocket": SOCKET, "unixsocketperm": "700", "save": ""}


def private_url(home: Home) -> str:
    return f"unix://{home.short_path() / home.run.name / SOCKET}"


class Valkey(Server):
    def __init__(self, home: Home) -> None:
        flags = [part for name, value in SETTINGS.items() for part in (f"--{name}", value)]
        super().__init__("valkey", home, [find_valkey(), *flags])

    def start(self) -> None:
        with self.open_log() as log:
            self.spawn(self.command, cwd=self.home.run, stdout=log, stderr=log)

    def answers(self) -> bool:
        with socket.socket(socket.AF_UNIX) as probe:
            return probe.connect_ex(private_url(self.home).removeprefix("unix://")) == 0
