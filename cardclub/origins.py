"""Which host names and origins are the club's own, and what each of them is to it."""

import ipaddress
import socket
from enum import Enum, auto
from urllib.parse import urlsplit

from django.http import HttpRequest
from django.http.request import split_domain_port

from accounts.links import club_reach
from cardclub.environment import DEFAULT_PORTS
from cardclub.hosting.reach import COMPUTER, FIXED, PUBLIC, Reach

LOOPBACK_NAMES = ("localhost", "127.0.0.1", "[::1]")
HOUSEHOLD_SUFFIXES = (".local", ".lan", ".home.arpa", ".internal")


class Standing(Enum):
    PRESENT = auto()
    FORMER = auto()
    """Page visits are led on. The rest is served, so that a match in an open page goes on."""
    SIGNPOST = auto()
    """Page visits are led on, and nothing else is served."""
    STRANGE = auto()

    @property
    def is_served(self) -> bool:
        return self in (Standing.PRESENT, Standing.FORMER)


def standing(request: HttpRequest) -> Standing:
    """What the host that was asked for is to the club."""
    host, reach = request.headers.get("Host"), club_reach()
    fixed = reach.choice == FIXED
    # A tunnel passes on any Host that a stranger makes up, and connects from loopback.
    if not (fixed or request.is_secure()) and request.headers.get("X-Forwarded-Proto") == "https":
        return Standing.STRANGE
    if host is None or is_at(host, reach.url):
        return Standing.PRESENT
    if any(way.choice in PUBLIC and is_at(host, way.address) for way in reach.former):
        return Standing.FORMER if reach.is_public else Standing.SIGNPOST
    if is_loopback(host):
        return Standing.PRESENT
    if not is_household(host) or reach.choice == reach.chosen.way.choice == COMPUTER:
        return Standing.STRANGE
    if fixed:
        return Standing.SIGNPOST if reach.url.startswith("https:") else Standing.PRESENT
    was_given_out = any(way.address == f"http://{host}" for way in reach.former)
    return Standing.FORMER if reach.is_public or was_given_out else Standing.PRESENT


def is_own_origin(origin: str, request: HttpRequest) -> bool:
    """Whether a page at `origin` is at the club's address, or at the one that was asked for."""
    found = _parts(origin)
    return found is not None and found in (_parts(club_reach().url), _parts(origin_of(request)))


def origin_of(request: HttpRequest) -> str:
    scheme = "https" if request.is_secure() else "http"
    return f"{scheme}://{request.headers.get('Host', '').lower()}"


def was_the_club(origin: str, reach: Reach) -> bool:
    """Whether `origin` is known to be this club, and not merely some device on a network."""
    if origin == reach.network_url or any(way.address == origin for way in reach.former):
        return bool(origin)
    if _parts(origin) is None or not origin.startswith("http://"):
        return False
    host, machine = urlsplit(origin).netloc, socket.gethostname().lower().partition(".")[0]
    own_names = [machine + suffix for suffix in ("", *HOUSEHOLD_SUFFIXES)]
    return is_loopback(host) or split_domain_port(host)[0] in own_names


def is_at(host: str, url: str) -> bool:
    """Whether a Host header names `url`. A proxy may drop the port, except on this machine."""
    asked, given = split_domain_port(host), split_domain_port(urlsplit(url).netloc)
    return asked == given if is_loopback(host) else bool(asked[0]) and asked[0] == given[0]


def is_loopback(host: str) -> bool:
    return split_domain_port(host)[0] in LOOPBACK_NAMES


def is_household(host: str) -> bool:
    """Whether this is a private address or a local name.

    No public site can have one, so it cannot be used for DNS rebinding or in forged links.
    """
    name, _port = split_domain_port(host)
    try:
        return not ipaddress.ip_address(name.strip("[]")).is_global
    except ValueError:
        local = "." not in name or name.endswith(HOUSEHOLD_SUFFIXES)
        return bool(name) and (local or name == socket.gethostname().lower())


def _parts(origin: str) -> tuple[str, str, int] | None:
    try:
        url = urlsplit(origin)
        port = url.port
    except ValueError:
        return None
    if url.scheme not in DEFAULT_PORTS or not url.hostname or "@" in url.netloc:
        return None
    if origin != f"{url.scheme}://{url.netloc}":
        return None
    return url.scheme, url.hostname, DEFAULT_PORTS[url.scheme] if port is None else port
