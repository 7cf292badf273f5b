"""Which host names and origins are the club's own."""

import ipaddress
import socket
from urllib.parse import urlsplit

from django.conf import settings
from django.http.request import split_domain_port

from cardclub.environment import DEFAULT_PORTS

LOOPBACK_NAMES = ("localhost", "127.0.0.1", "[::1]")
HOUSEHOLD_SUFFIXES = (".local", ".lan", ".home.arpa", ".internal")


def is_own_host(host_header: str) -> bool:
    name, _port = split_domain_port(host_header)
    public, _port = split_domain_port(urlsplit(settings.CLUB_URL).netloc)
    return name in (public, *LOOPBACK_NAMES) or (_without_tls() and _is_household(name))


def is_own_origin(origin: str, host_header: str) -> bool:
    """Whether a page at `origin` is the club's own, by scheme, host and port."""
    found = _parts(origin)
    if found is None:
        return False
    if found == _parts(settings.CLUB_URL):
        return True
    # Without TLS the club has several names, and the page must come from the one being asked.
    return _without_tls() and is_own_host(host_header) and found == _parts(f"http://{host_header}")


def _without_tls() -> bool:
    return settings.CLUB_URL.startswith("http://")


def _is_household(name: str) -> bool:
    """Whether this is a private address or a local name.

    No public site can have one, so it cannot be used for DNS rebinding or in forged links.
    """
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
    if url.scheme not in DEFAULT_PORTS or not url.hostname or url.path or "@" in url.netloc:
        return None
    return url.scheme, url.hostname, DEFAULT_PORTS[url.scheme] if port is None else port
