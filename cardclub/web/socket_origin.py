"""Turns away a socket that a page of another site opens with a member's cookies."""

from typing import Any

from channels.security.websocket import WebsocketDenier

from cardclub.origins import is_own_origin
from cardclub.web.proxy import Application, Scope


def from_own_origin(sockets: Application) -> Application:
    deny = WebsocketDenier.as_asgi()

    async def checked(scope: Scope, receive: Any, send: Any) -> None:
        headers = {name: value.decode("latin-1") for name, value in scope["headers"]}
        # Browsers always send Origin. Other programs may leave it out, as they cannot be tricked
        # into sending somebody's cookies.
        origin = headers.get(b"origin")
        allowed = origin is None or is_own_origin(origin, headers.get(b"host", ""))
        await (sockets if allowed else deny)(scope, receive, send)

    return checked
