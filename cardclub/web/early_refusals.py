"""Responses to requests that are refused before they reach a view. None needs the database."""

from functools import lru_cache
from typing import Any

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.utils import translation
from django.utils.translation import gettext as _

from accounts.club import last_club_settings
from cardclub.web.proxy import Scope
from games.access.caller import request_of
from games.refusals import Refusal


def refusal_response(refusal: Refusal, request: HttpRequest) -> HttpResponse:
    """The response is JSON for the API, and otherwise a page, in the request's language."""
    language = translation.get_language_from_request(request)
    response: HttpResponse
    with translation.override(language):
        if request.path.startswith("/api/"):
            response = refusal.json_response()
        else:
            response = HttpResponse(_page(language, last_club_settings().name, *_words(refusal)))
    response.status_code = refusal.status
    response["Content-Length"] = len(response.content)
    if refusal.status in (429, 503):
        response["Retry-After"] = "2"
    return response


async def send_refusal(refusal: Refusal, scope: Scope, send: Any) -> None:
    response = refusal_response(refusal, request_of(scope))
    headers = [(name.encode(), value.encode()) for name, value in response.items()]
    await send({"type": "http.response.start", "status": refusal.status, "headers": headers})
    await send({"type": "http.response.body", "body": response.content})


def _words(refusal: Refusal) -> tuple[str, str]:
    match refusal.code:
        case "try_again":
            return _("The club is busy"), _("Every confirmed move is saved. Try again in a moment.")
        case "too_fast":
            return _("Too many tries"), refusal.detail
        case "too_large":
            words = _("A form can hold at most %(size)s KB. Nothing was changed.")
            size = settings.DATA_UPLOAD_MAX_MEMORY_SIZE // 1024
            return _("The club could not read that request"), words % {"size": size}
    return _("The club could not read that request"), refusal.detail


@lru_cache(maxsize=64)
def _page(language: str, club_name: str, heading: str, words: str) -> str:
    """The page is cached, because a flood of refusals is answered on the event loop."""
    context = {"heading": heading, "words": words, "club_name": club_name}
    return render_to_string("refused.html", context)
