"""Middleware that answers 400, with the cause, where Django or PostgreSQL would raise an error."""

import codecs

from django.http import HttpRequest, HttpResponse, QueryDict
from django.http.multipartparser import MultiPartParserError
from django.utils.deprecation import MiddlewareMixin

from cardclub.web.early_refusals import refusal_response
from games.refusals import Refusal

FORMS = ("application/x-www-form-urlencoded", "multipart/form-data")
# The exceptions that Python's parser of header parameters raises.
MALFORMED = (ValueError, TypeError, LookupError)


class BadInputMiddleware(MiddlewareMixin):
    def process_request(self, request: HttpRequest) -> HttpResponse | None:
        # PostgreSQL takes no NUL in text, and a cookie can spell one as \000.
        request.COOKIES = {name: text for name, text in request.COOKIES.items() if "\0" not in text}
        cause = _fault_in(request)
        return bad_request(request, cause) if cause else None


def bad_request(request: HttpRequest, cause: str) -> HttpResponse:
    return refusal_response(Refusal("bad_message", cause=cause), request)


def _fault_in(request: HttpRequest) -> str:
    try:
        request.accepts("text/html")
    except MALFORMED:
        return "its Accept header is malformed"
    if request.encoding:
        is_form = request.content_type in FORMS and not request.path.startswith("/api/")
        if is_form and codecs.lookup(request.encoding).name not in ("utf-8", "ascii"):
            return "a form must be sent in UTF-8"
        request.encoding = "utf-8"  # Django would refuse another spelling, such as "utf8".
    if request.method == "POST" and request.content_type == "multipart/form-data":
        try:
            # Reading the body first caches it, so that the API can read it after the form.
            request.body, request.POST  # noqa: B018
        except (MultiPartParserError, *MALFORMED):
            # The API reads the body as JSON whatever its Content-Type says.
            request.POST = QueryDict()
            return "" if request.path.startswith("/api/") else "its form is malformed"
    # Other views validate their input. The staff's searches and notes take any text without NUL.
    if request.path.startswith("/admin/"):
        fields = [*request.GET.lists(), *request.POST.lists()]
        if "\0" in request.path or any("\0" in "".join([name, *texts]) for name, texts in fields):
            return "it holds a NUL character (%00)"
    return ""
