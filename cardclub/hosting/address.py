"""Where the club listens, and the address that people should type."""

import errno
import fcntl
import ipaddress
import platform
import socket
import struct
import subprocess
import sys
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from cardclub.hosting.problems import HostingProblem

SIOCGIFADDR = 0x8915 if sys.platform == "linux" else 0xC0206921
EVERYWHERE = {"0.0.0.0": "127.0.0.1", "::": "::1"}


@dataclass(frozen=True)
class Address:
    host: str
    port: int

    @classmethod
    def claimable(cls, host: str, port: int) -> "Address":
        """The address with its host resolved to an IP address. Raises if it cannot be bound."""
        if not 0 < port < 65536:
            raise HostingProblem(f"There is no port {port}: choose one from 1 to 65535.")
        try:
            found = socket.getaddrinfo(host.strip(" []"), port, type=socket.SOCK_STREAM)
            family, *_, place = min(found, key=lambda choice: choice[0] != socket.AF_INET)
            with socket.socket(family) as probe:
                probe.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
                probe.bind(place)
        except (OSError, UnicodeError) as error:
            raise HostingProblem(_why_not(host, port, getattr(error, "errno", None))) from error
        return cls(str(place[0]), port)

    @property
    def from_this_machine(self) -> str:
        return EVERYWHERE.get(self.host, self.host)

    @property
    def is_private(self) -> bool:
        return ipaddress.ip_address(self.host).is_loopback

    def url(self) -> str:
        host = self.host
        if host in EVERYWHERE:
            host = (None if hidden_by_wsl() else network_address()) or "127.0.0.1"
        name = "localhost" if host == "127.0.0.1" else f"[{host}]" if ":" in host else host
        return f"http://{name}" + ("" if self.port == 80 else f":{self.port}")


def network_address() -> str | None:
    """This machine's address on the local network, found without sending anything."""
    names = [route[0] for route in _default_routes()] + [name for _, name in socket.if_nameindex()]
    with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as handle:
        for name in names:
            with suppress(OSError):  # An interface need not have an address.
                answer = fcntl.ioctl(handle, SIOCGIFADDR, struct.pack("256s", name.encode()))
                address = ipaddress.IPv4Address(answer[20:24])
                if not (address.is_loopback or address.is_link_local):
                    return str(address)
    return None


@cache
def hidden_by_wsl() -> bool:
    """Whether this is WSL 2 behind Windows' NAT, where other devices cannot reach the club."""
    if "microsoft-standard" not in platform.release().lower():
        return False
    try:
        mode = subprocess.run(["wslinfo", "--networking-mode"], capture_output=True, timeout=5)
    except (OSError, subprocess.TimeoutExpired):
        return True  # A WSL without that program has no other mode.
    return mode.stdout.strip() not in (b"mirrored", b"bridged")


def default_gateway() -> str:
    """In a container, the address from which its host's programs seem to connect."""
    routes = _default_routes()
    return socket.inet_ntoa(struct.pack("=L", int(routes[0][2], 16))) if routes else ""


def _default_routes() -> list[list[str]]:
    try:
        routes = [line.split() for line in Path("/proc/net/route").read_text().splitlines()]
    except OSError:
        return []
    return [route for route in routes if route[1:2] == ["00000000"]]


def _why_not(host: str, port: int, code: int | None) -> str:
    if code == errno.EADDRINUSE:
        return f"Port {port} is taken: free it, or choose another with --port or PORT."
    if code == errno.EACCES:
        return f"Port {port} is kept for root: choose one above 1023 with --port or PORT."
    return (
        f"{host!r} is not an address of this machine: "
        "use --host 127.0.0.1 for this machine alone, or --host 0.0.0.0 for its network."
    )
