"""What the header of every page shows."""

from functools import cache, partial

from django.conf import settings
from django.http import HttpRequest

from accounts.club import club_settings
from accounts.invitations import may_sign_up
from accounts.models import Member
from games.pages.way_in import play_now_offer
from games.queries.turns import waiting_ids


def header(request: HttpRequest) -> dict[str, object]:
    # A template calls it only where it is used, so a page without the header makes no query.
    @cache
    def turn_count() -> int:
        member = getattr(request, "user", None)
        return len(waiting_ids(member.pk)) if isinstance(member, Member) else 0

    club = club_settings()
    return {
        "club": club,
        "club_name": club.name,
        "club_url": settings.CLUB_URL,
        "turn_count": turn_count,
        "may_sign_up": partial(may_sign_up, request),
        "play_now": partial(play_now_offer, request),
    }
