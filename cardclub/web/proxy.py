"""The one place that reads a proxy's headers. Everything after it sees the real client."""

import ipaddress
from collections.abc import Awaitable, Callable
from typing import Any

from django.conf import settings

Scope = dict[str, Any]
Application = Callable[[Scope, Any, Any], Awaitable[None]]


def behind_proxy(application: Application) -> Application:
    async def with_real_client(scope: Scope, receive: Any, send: Any) -> None:
        if settings.PROXIES and scope["type"] in ("http", "websocket"):
            scope = scope | _forwarded(scope)
        await application(scope, receive, send)

    return with_real_client


def _forwarded(scope: Scope) -> Scope:
    protocols = _values(scope, b"x-forwarded-proto") or [settings.CLUB_URL.partition(":")[0]]
    scheme = "http" if scope["type"] == "http" else "ws"
    found: Scope = {"scheme": scheme + "s" * (protocols[0].lower() in ("https", "wss"))}
    # Each proxy appends the address that it saw. Earlier entries came from the client.
    for address in _values(scope, b"x-forwarded-for")[-settings.PROXIES :][:1]:
        try:
            found["client"] = (str(ipaddress.ip_address(address)), 0)
        except ValueError:
            break
    return found


def _values(scope: Scope, header: bytes) -> list[str]:
    joined = b",".join(value for name, value in scope["headers"] if name == header)
    return [part.strip() for part in joined.decode("latin-1").split(",") if part.strip()]
