"""What the header of every page shows."""

import json
from functools import cache, partial

from django.http import HttpRequest

from accounts.club import club_settings
from accounts.invitations import may_sign_up
from accounts.links import club_reach
from accounts.models import Member
from games.lobby.turns import waiting_ids
from games.tables.pages.play_now import play_now_offer
from games.tournaments.payloads import evenings_payload


def header(request: HttpRequest) -> dict[str, object]:
    # A template calls it only where it is used, so a page without the header makes no query.
    @cache
    def turn_count() -> int:
        member = getattr(request, "user", None)
        return len(waiting_ids(member.pk)) if isinstance(member, Member) else 0

    def evenings_at_hand() -> str:
        evenings = evenings_payload(request)
        return json.dumps(evenings) if evenings else ""

    club, reach = club_settings(), club_reach()
    return {
        "club": club,
        "club_name": club.name,
        "club_url": reach.url,
        "club_reach": reach,
        "turn_count": turn_count,
        "evenings_at_hand": evenings_at_hand,
        "may_sign_up": partial(may_sign_up, request),
        "play_now": partial(play_now_offer, request),
    }
