"""What answers at an address that is on trial, so that the staff's browser can check it.

A page and a socket each give a proof, and the address counts only when the browser has both.
"""

import json
from typing import Any

from django.http import HttpRequest, JsonResponse
from django.utils.crypto import constant_time_compare, salted_hmac
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_GET

from accounts.links import club_reach
from cardclub.hosting.reach import PUBLIC
from cardclub.origins import is_at
from cardclub.web.proxy import Application, Scope
from games.access.caller import request_of

PAGE_PATH = "/admin/reach/check/"
SOCKET_PATH = "/ws/reach/"


def proof(kind: str) -> str:
    return salted_hmac(f"reach {kind}", club_reach().chosen.trial_key).hexdigest()


@require_GET
@never_cache
def page(request: HttpRequest) -> JsonResponse:
    return JsonResponse(_answer(request, "page"), headers={"Access-Control-Allow-Origin": "*"})


def with_check_socket(sockets: Application) -> Application:
    async def routed(scope: Scope, receive: Any, send: Any) -> None:
        if scope["path"] != SOCKET_PATH:
            await sockets(scope, receive, send)
            return
        await receive()
        await send({"type": "websocket.accept"})
        answer = json.dumps(_answer(request_of(scope), "socket"))
        await send({"type": "websocket.send", "text": answer})
        await send({"type": "websocket.close"})

    return routed


def _answer(request: HttpRequest, kind: str) -> dict[str, str]:
    chosen = club_reach().chosen
    if not chosen.trial_key or not constant_time_compare(
        request.GET.get("key", ""), chosen.trial_key
    ):
        return {"fault": "club"}
    if not is_at(request.headers.get("Host", ""), chosen.trial.address):
        return {"fault": "host"}
    if chosen.trial.choice in PUBLIC and not getattr(request, "scope", {}).get("forwarded"):
        return {"fault": "client"}
    return {"proof": proof(kind)}
