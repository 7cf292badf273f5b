"""ASGI middleware that refuses cross-origin WebSockets, which would carry a member's cookies."""

from typing import Any

from channels.security.websocket import WebsocketDenier

from cardclub.origins import is_own_origin, standing
from cardclub.web.proxy import Application, Scope
from games.access.caller import request_of


def from_own_origin(sockets: Application) -> Application:
    deny = WebsocketDenier.as_asgi()

    async def checked(scope: Scope, receive: Any, send: Any) -> None:
        request = request_of(scope | {"scheme": scope.get("scheme", "ws").replace("ws", "http")})
        # Browsers always send Origin. Other programs may leave it out, as they cannot be tricked
        # into sending somebody's cookies.
        origin = request.headers.get("Origin")
        allowed = standing(request).is_served and (origin is None or is_own_origin(origin, request))
        await (sockets if allowed else deny)(scope, receive, send)

    return checked
