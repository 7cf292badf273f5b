"""Refuses, with the cause, the malformed requests on which Django or PostgreSQL would fail."""

import codecs
from contextlib import suppress
from typing import Any

from django.http import HttpRequest, HttpResponse, QueryDict
from django.http.multipartparser import MultiPartParserError
from django.utils.deprecation import MiddlewareMixin
from django.utils.http import parse_header_parameters

from cardclub.web.early_refusals import refusal_response, send_refusal
from cardclub.web.proxy import Application, Scope
from games.refusals import Refusal

FORMS = ("application/x-www-form-urlencoded", "multipart/form-data")
# What Python's parser of header parameters raises.
MALFORMED = (ValueError, TypeError, LookupError)


def with_plain_content_type(application: Application) -> Application:
    """Django reads this header while it builds the request, where no error is handled."""

    async def checked(scope: Scope, receive: Any, send: Any) -> None:
        given = b",".join(value for name, value in scope["headers"] if name == b"content-type")
        if b";" in given:
            try:
                plain = _plain(given.decode("latin-1"), scope["path"])
            except Refusal as refusal:
                await send_refusal(refusal, scope, send)
                return
            others = [header for header in scope["headers"] if header[0] != b"content-type"]
            scope = scope | {"headers": [*others, (b"content-type", plain.encode())]}
        await application(scope, receive, send)

    return checked


def _plain(content_type: str, path: str) -> str:
    """With no parameter but the boundary. The club reads everything as UTF-8."""
    try:
        kind, parameters = parse_header_parameters(content_type)
    except MALFORMED:
        raise Refusal("bad_message", cause="its Content-Type is malformed") from None
    boundary = parameters.get("boundary", "")
    if not (kind + boundary).isascii() or set(kind + boundary) & set('";\\'):
        raise Refusal("bad_message", cause="its Content-Type is malformed")
    if kind in FORMS and not path.startswith("/api/"):
        with suppress(*MALFORMED):
            if codecs.lookup(parameters.get("charset", "utf-8")).name not in ("utf-8", "ascii"):
                raise Refusal("bad_message", cause="a form must be sent in UTF-8")
    return f'{kind}; boundary="{boundary}"' if boundary else kind


class BadInputMiddleware(MiddlewareMixin):
    def process_request(self, request: HttpRequest) -> HttpResponse | None:
        # PostgreSQL takes no NUL in text, and a cookie can spell one as \000.
        request.COOKIES = {name: text for name, text in request.COOKIES.items() if "\0" not in text}
        cause = _fault_in(request)
        return _refused(request, cause) if cause else None


def _refused(request: HttpRequest, cause: str) -> HttpResponse:
    headers = [(name.encode(), text.encode("latin-1")) for name, text in request.headers.items()]
    return refusal_response(Refusal("bad_message", cause=cause), request.path, headers)


def _fault_in(request: HttpRequest) -> str:
    try:
        request.accepts("text/html")
    except MALFORMED:
        return "its Accept header is malformed"
    if request.method == "POST" and request.content_type == "multipart/form-data":
        try:
            # The body is kept first, or the API could not read it after the form.
            request.body, request.POST  # noqa: B018
        except (MultiPartParserError, *MALFORMED):
            # A program may send JSON under any type. A page that needs the form now has none.
            request.POST = QueryDict()
            return "" if request.path.startswith("/api/") else "its form is malformed"
    # Other views check what they look up. The staff's searches and notes take any text but this.
    if request.path.startswith("/admin/"):
        fields = [*request.GET.lists(), *request.POST.lists()]
        if "\0" in request.path or any("\0" in "".join([name, *texts]) for name, texts in fields):
            return "it holds a NUL character (%00)"
    return ""
