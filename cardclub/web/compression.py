"""Compresses the answers whose length gives no secret away.

Somebody who sees an answer's length, and can put text beside a secret in it again and again, can
guess the secret a letter at a time (BREACH). Django's random padding only slows that down.
"""

from django.http import HttpRequest, HttpResponseBase
from django.middleware.gzip import GZipMiddleware
from django.utils.cache import patch_cache_control

# A route that is not listed goes out as it is. Add none that shows a token or a code, or a secret
# beside text that somebody who does not know it can keep changing and have fetched. A replay shows
# a seat's own cards, but holds no names and no chat.
COMPRESSED = frozenset(
    {
        "home",
        "match",
        "history",
        "profile",
        "members",
        "points",
        "leaderboard",
        "tournaments",
        "tournament",
        "daily",
        "review",
        "review-lessons",
        "record",
        "shuffle-check",
        "rules",
        "rules-index",
        "api:openapi-json",
        "api:openapi-view",
        "api:my_matches",
        "api:list_matches",
        "api:leaderboard",
        "api:get_record",
        "api:get_replay",
    }
)


class CompressionMiddleware(GZipMiddleware):
    def process_response(
        self, request: HttpRequest, response: HttpResponseBase
    ) -> HttpResponseBase:
        route = request.resolver_match.view_name if request.resolver_match else ""
        listed = request.method in ("GET", "HEAD") and route in COMPRESSED
        if not listed or response.streaming or _another_can_cause(request):
            patch_cache_control(response, no_transform=True)  # Or a proxy would compress it.
            return response
        return super().process_response(request, response)


def _another_can_cause(request: HttpRequest) -> bool:
    """A table's page holds a hand, and lists hold private addresses, beside others' text.

    Another site can ask for a page, and another member can make a page refresh its live regions.
    A table in play is fetched only when its player opens it.
    """
    site = request.headers.get("Sec-Fetch-Site", "none")
    return "X-Live-Regions" in request.headers or site not in ("none", "same-origin")
