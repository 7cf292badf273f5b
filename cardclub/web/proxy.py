"""ASGI middleware that gives a request the scheme and client address that it had at the proxy."""

import ipaddress
import re
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Any

from django.conf import settings

from accounts.links import club_reach
from cardclub.hosting.address import default_gateway
from cardclub.hosting.reach import FIXED, PUBLIC, TUNNEL, Reach
from cardclub.origins import is_at, is_household
from games.access.caller import request_of

Scope = dict[str, Any]
Application = Callable[[Scope, Any, Any], Awaitable[None]]

FORWARDING = ("X_FORWARDED_FOR", "X_FORWARDED_PROTO", "FORWARDED", "X_REAL_IP")


def behind_proxy(application: Application) -> Application:
    async def as_at_the_proxy(scope: Scope, receive: Any, send: Any) -> None:
        await application(_original(scope), receive, send)

    return as_at_the_proxy


def _original(scope: Scope) -> Scope:
    meta, reach = request_of(scope).META, club_reach()
    if _came_over_https(meta, reach):
        scope = scope | {"scheme": "https" if scope["type"] == "http" else "wss"}
    proxies = _proxies_passed(scope, meta.get("HTTP_HOST", ""), reach)
    if proxies and (address := _client_address(meta, proxies)):
        scope = scope | {"client": (address, 0), "forwarded": True}
    return scope


def _came_over_https(meta: dict[str, str], reach: Reach) -> bool:
    """The address that was asked for decides, as the club also answers on its own machine."""
    host = meta.get("HTTP_HOST", "")
    if reach.choice != FIXED:
        return _is_public(host, reach)
    direct = is_household(host) and not any(f"HTTP_{name}" in meta for name in FORWARDING)
    return reach.url.startswith("https:") and (is_at(host, reach.url) or not direct)


def _is_public(host: str, reach: Reach) -> bool:
    return any(way.choice in PUBLIC and is_at(host, way.address) for way in reach.ways)


def _proxies_passed(scope: Scope, host: str, reach: Reach) -> int:
    """A request for any other address did not come through the tunnel or Caddy."""
    if settings.PROXIES is not None:
        return 0 if reach.is_public and not _is_public(host, reach) else int(settings.PROXIES)
    return int(_is_public(host, reach) and _is_from_own_proxy(scope, reach))


def _is_from_own_proxy(scope: Scope, reach: Reach) -> bool:
    """Whether this came from the club's tunnel or its Caddy, which both run on its own machine."""
    if not scope.get("client"):
        return False
    peer = scope["client"][0].removeprefix("::ffff:")
    if ipaddress.ip_address(peer).is_loopback or peer == reach.start.host:
        return True
    has_tunnel = any(way.choice == TUNNEL for way in reach.ways)
    return reach.in_container and has_tunnel and peer == default_gateway()


def _client_address(meta: dict[str, str], proxies: int) -> str | None:
    chain = (
        meta.get("HTTP_X_FORWARDED_FOR", "").replace(",", " ").split()
        or re.findall(r'(?i)(?:^|[;,]) *for="?([^";,]*)', meta.get("HTTP_FORWARDED", ""))
        or meta.get("HTTP_X_REAL_IP", "").replace(",", " ").split()
    )
    # Each proxy appends the address that it saw. The client could have forged the entries before.
    for entry in chain[-proxies:][:1]:
        # Some load balancers add the client's port.
        address = re.sub(r"^\[(.*)\](:\d+)?$|^([\d.]+):\d+$", r"\1\3", entry)
        with suppress(ValueError):
            return str(ipaddress.ip_address(address))
    return None
