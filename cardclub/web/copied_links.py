"""Redirects a link that was copied together with the punctuation of its sentence."""

from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.urls import is_valid_path
from django.utils.deprecation import MiddlewareMixin
from django.utils.encoding import escape_uri_path
from django.utils.http import escape_leading_slashes

# None of the club's addresses ends in one of these, unless it ends in a member's name.
NOT_IN_A_NAME = ',)]>!?;:*"’”»… \xa0\u202f'
PUNCTUATION = NOT_IN_A_NAME + ".'"
TYPED_PARAMETERS = {"member", "opponent", "invite", "with", "q"}


class CopiedLinkMiddleware(MiddlewareMixin):
    def process_request(self, request: HttpRequest) -> HttpResponse | None:
        if not _is_link(request):
            return None
        query = request.META.get("QUERY_STRING", "")
        tidied = _tidy_path(request.path), _tidy_query(query)
        return None if tidied == (request.path, query) else _redirect(*tidied)

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        """Only the view knows whether the dot of /members/Bo./ is a part of the name."""
        path = request.path.removesuffix("/")
        if response.status_code == 404 and _is_link(request) and path.endswith((*PUNCTUATION,)):
            shorter = path[:-1].removesuffix("/") + "/"
            return _redirect(shorter, request.META.get("QUERY_STRING", ""))
        return response


def _is_link(request: HttpRequest) -> bool:
    return request.method in ("GET", "HEAD") and not request.path.startswith("/api/")


def _tidy_path(path: str) -> str:
    bare = path.rstrip(PUNCTUATION)
    found = bare != path and is_valid_path(f"{bare}/")
    is_name = found and "name" in found.kwargs
    return path.rstrip(NOT_IN_A_NAME) + "/" if is_name else bare


def _tidy_query(query: str) -> str:
    """A form escapes what was typed in it, but for the dot, which may end a name or a search."""
    last_key = query.rpartition("&")[2].partition("=")[0]
    bare = query.rstrip(".,)]!?;:")
    ending = query.removeprefix(bare)
    dots = ending.removesuffix(ending.lstrip("."))
    return bare + dots if last_key in TYPED_PARAMETERS else bare


def _redirect(path: str, query: str) -> HttpResponse:
    address = escape_leading_slashes(escape_uri_path(path))
    return HttpResponseRedirect(f"{address}?{query}" if query else address)
