"""Which routes are open to those who are not full members. Pages, the API and sockets ask here.

A route that is not listed is refused to guests, and in a closed club to visitors. A listed route
still decides for itself what it shows: `matches.py` does that for matches.

A page is listed by its name, or its address if it has none. An API route is listed by its method
and path, and a socket by its `route`.
"""

from accounts.club import club_settings
from games.access.caller import Caller
from games.refusals import Refusal

# These routes are open even in a closed club. They show nothing of its members, or only what a link
# leads to.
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
    "table-next",
    "night",
    "review",
    "record",
    "shuffle-check",
    "GET /matches/*",
    "GET /matches/*/night",
    "GET /matches/*/record",
    "GET /matches/*/replay",
    "match socket",
    "tournament",
    "screen",
    "screen-scene",
    "screen socket",
    "tournament-screen",
    "tournament-qr",
    "tournament-calendar",
    "GET /tournaments/*",
    "tournament socket",
}

# These routes are open to visitors and guests, unless the club is closed.
FOR_ONLOOKERS = {
    "tournaments",
    "history",
    "profile",
    "block",
    "unblock",
    "report-member",
    "/leaderboards/",
    "leaderboard",
    "points",
    "GET /leaderboard",
    "play-anyone",
    "POST /play-anyone",
    "GET /matches",
    "lobby socket",
}

# These routes are open to guests, even in a closed club.
FOR_GUESTS = {
    "next-turn",
    "lobby-answer",
    "new-table",
    "play-bot",
    "play-next-bot",
    "review-lessons",
    "try-again",
    "table-beside",
    "table-players-here",
    "table-leave",
    "table-start",
    "table-help",
    "table-terms",
    "table-fill",
    "table-add-bot",
    "table-remove-bot",
    "table-remove-player",
    "table-decline",
    "table-play-on",
    "table-sit-out",
    "table-game",
    "table-call",
    "guest-links",
    "settings",
    "set-sounds",
    "set-read-aloud",
    "set-confirm-challenges",
    "set-text-size",
    "detect-time-zone",
    "account-settings",
    "away-time",
    "notice-settings",
    "push-subscription",
    "push-off",
    "keep-account",
    "other-device",
    "devices",
    "dismiss-alerts",
    "reject-alerts",
    "add-passkey",
    "my-data",
    "delete-account",
    "blocked-members",
    "tournament-take-part",
    "POST /tournaments/*/join",
    "POST /tournaments/*/leave",
    "POST /tournaments/*/check-in",
    "screen-pair",
    "GET /me/screens",
    "POST /me/screens",
    "DELETE /me/screens/*",
    "GET /me",
    "GET /me/matches",
    "POST /matches",
    "POST /matches/*/join",
    "POST /matches/*/leave",
    "POST /matches/*/bots",
    "POST /matches/*/start",
    "PUT /matches/*/seats/*/help",
    "PUT /matches/*/terms",
    "POST /matches/*/fill",
    "POST /matches/*/rematch",
    "POST /matches/*/play-on",
    "PUT /matches/*/call",
    "POST /matches/*/moves",
    "PUT /matches/*/queued",
    "DELETE /matches/*/queued",
    "PUT /matches/*/standing-order",
    "POST /matches/*/seats/*/time",
    "POST /matches/*/seats/*/nudge",
    "POST /matches/*/seats/*/move",
    "POST /matches/*/seats/*/sign-in-link",
    "PUT /matches/*/pause",
    "DELETE /matches/*/pause",
    "PUT /matches/*/stand-in",
    "DELETE /matches/*/stand-in",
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
    """Raises Refusal unless the route is open to the caller."""
    if caller.is_member or route in FOR_ANYBODY:
        return
    closed = club_settings().closed
    if not caller.is_guest:
        if closed:
            raise Refusal("signed_out")
    elif route not in FOR_GUESTS and (closed or route not in FOR_ONLOOKERS):
        raise Refusal("members_only")
