"""The one place that reads a proxy's headers. Everything after it sees the real client."""

import ipaddress
import re
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Any

from django.conf import settings

Scope = dict[str, Any]
Application = Callable[[Scope, Any, Any], Awaitable[None]]

_SCHEME_HEADERS = (
    b"x-forwarded-proto",
    b"x-forwarded-scheme",
    b"x-forwarded-ssl",
    b"front-end-https",
    b"cf-visitor",
    b"cloudfront-forwarded-proto",
)


def behind_proxy(application: Application) -> Application:
    async def with_real_client(scope: Scope, receive: Any, send: Any) -> None:
        if settings.PROXIES and scope["type"] in ("http", "websocket"):
            scope = scope | _forwarded(scope)
        await application(scope, receive, send)

    return with_real_client


def _forwarded(scope: Scope) -> Scope:
    scheme = "http" if scope["type"] == "http" else "ws"
    found: Scope = {"scheme": scheme + "s" * _came_by_tls(scope)}
    chain = _values(scope, b"x-forwarded-for") or _standard(scope, "for")
    # Each proxy appends the address that it saw. Earlier entries came from the client.
    for entry in (chain or _values(scope, b"x-real-ip"))[-settings.PROXIES :][:1]:
        # Some load balancers add the client's port.
        address = re.sub(r"^\[(.*)\](:\d+)?$|^([\d.]+):\d+$", r"\1\3", entry)
        with suppress(ValueError):
            found["client"] = (str(ipaddress.ip_address(address)), 0)
    return found


def _came_by_tls(scope: Scope) -> bool:
    """Behind a tunnel, an inner proxy truthfully says http, so any other sign of TLS counts."""
    said = [value for header in _SCHEME_HEADERS for value in _values(scope, header)]
    said += _standard(scope, "proto")
    if not said:
        return bool(settings.CLUB_URL.startswith("https"))
    if any(re.search(r"\b(https|wss|on)\b", value.lower()) for value in said):
        return True
    # Browsers send Sec-Fetch headers over TLS only, and an https page can ask for nothing else.
    from_a_secure_page = settings.CLUB_URL in _values(scope, b"origin")
    by_browser = from_a_secure_page or bool(_values(scope, b"sec-fetch-mode"))
    public_host = _values(scope, b"host") == [settings.CLUB_URL.removeprefix("https://")]
    return by_browser and public_host


def _standard(scope: Scope, name: str) -> list[str]:
    """One parameter of each entry in RFC 7239's Forwarded header."""
    forwarded = ",".join(_values(scope, b"forwarded"))
    return re.findall(rf'(?:^|[;,]) *{name}="?([^";,]*)', forwarded, re.IGNORECASE)


def _values(scope: Scope, header: bytes) -> list[str]:
    joined = b",".join(value for name, value in scope["headers"] if name == header)
    return [part.strip() for part in joined.decode("latin-1").split(",") if part.strip()]
