"""ASGI middleware that refuses cross-origin WebSockets, which would carry a member's cookies."""

from typing import Any

from channels.security.websocket import WebsocketDenier

from cardclub.origins import is_own_origin, standing
from cardclub.web.proxy import Application, Scope
from games.access.caller import request_of


def from_own_origin(sockets: Application) -> Application:
    deny = WebsocketDenier.as_asgi()

    async def checked(scope: Scope, receive: Any, send: Any) -> None:
        await (sockets if _is_allowed(scope) else deny)(scope, receive, send)

    return checked


def _is_allowed(scope: Scope) -> bool:
    """A function of its own, so that the request is not kept for as long as the socket is open."""
    request = request_of(scope | {"scheme": scope.get("scheme", "ws").replace("ws", "http")})
    # Browsers always send Origin. Other programs may leave it out, as they cannot be tricked
    # into sending somebody's cookies.
    origin = request.headers.get("Origin")
    return standing(request).is_served and (origin is None or is_own_origin(origin, request))
