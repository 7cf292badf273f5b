"""Which routes are open to those who are not full members. Pages, the API and sockets ask here.

A route that is not listed is refused to guests, and in a closed club to visitors. A listed route
still decides for itself what it shows: `access.py` does that for matches.

A page is listed by its name, or its address if it has none. An API route is listed by its method
and path, and a socket by its `route`.
"""

from accounts.club import club_settings
from games.engine.caller import Caller
from games.refusals import Refusal

# Even in a closed club. These show nothing of its members, or only what a link leads to.
FOR_ANYBODY = {
    "home",
    "rules",
    "rules-index",
    "play-now",
    "set_language",
    "javascript-catalog",
    "manifest",
    "service-worker",
    "healthz",
    "healthz-full",
    "unsubscribe",
    "notice-progress",
    "match",
    "table-qr",
    "table-join",
    "review",
    "record",
    "shuffle-check",
    "GET /matches/*",
    "GET /matches/*/record",
    "GET /matches/*/replay",
    "match socket",
    "tournament",
    "tournament-screen",
    "tournament-qr",
    "tournament-calendar",
    "GET /tournaments/*",
    "tournament socket",
}

# Visitors and guests alike, unless the club is closed.
FOR_ONLOOKERS = {
    "tournaments",
    "history",
    "profile",
    "/leaderboards/",
    "leaderboard",
    "points",
    "GET /leaderboard",
    "play-anyone",
    "POST /play-anyone",
    "GET /matches",
    "lobby socket",
}

# In any club.
FOR_GUESTS = {
    "next-turn",
    "new-table",
    "play-bot",
    "review-lessons",
    "try-again",
    "table-leave",
    "table-start",
    "table-fill",
    "table-add-bot",
    "table-remove-bot",
    "table-decline",
    "settings",
    "set-sounds",
    "detect-time-zone",
    "away-time",
    "notice-settings",
    "push-subscription",
    "push-off",
    "keep-account",
    "other-device",
    "devices",
    "add-passkey",
    "my-data",
    "delete-account",
    "block",
    "unblock",
    "blocked-members",
    "report-member",
    "tournament-take-part",
    "POST /tournaments/*/join",
    "POST /tournaments/*/leave",
    "POST /tournaments/*/check-in",
    "GET /me",
    "GET /me/matches",
    "POST /matches",
    "POST /matches/*/join",
    "POST /matches/*/leave",
    "POST /matches/*/bots",
    "POST /matches/*/start",
    "POST /matches/*/fill",
    "POST /matches/*/rematch",
    "POST /matches/*/moves",
    "PUT /matches/*/queued",
    "DELETE /matches/*/queued",
    "PUT /matches/*/standing-order",
    "POST /matches/*/seats/*/time",
    "POST /matches/*/seats/*/move",
    "PUT /matches/*/pause",
    "DELETE /matches/*/pause",
    "DELETE /matches/*/seats/*",
    "PUT /matches/*/cancel",
    "DELETE /matches/*/cancel",
    "GET /matches/*/hint",
    "GET /matches/*/review",
    "POST /matches/*/review",
    "POST /matches/*/try-again",
    "GET /matches/*/chat",
    "POST /matches/*/chat",
    "POST /matches/*/chat/*/report",
    "lobby socket",
}


def check_route(route: str, caller: Caller) -> None:
    """Raises Refusal."""
    if caller.is_member or route in FOR_ANYBODY:
        return
    closed = club_settings().closed
    if not caller.is_guest:
        if closed:
            raise Refusal("signed_out")
    elif route not in FOR_GUESTS and (closed or route not in FOR_ONLOOKERS):
        raise Refusal("members_only")
