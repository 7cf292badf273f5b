"""What the header of every page shows."""

from functools import cache

from django.http import HttpRequest

from accounts.club import club_settings
from accounts.models import Member
from games.queries.turns import waiting_ids


def header(request: HttpRequest) -> dict[str, object]:
    # A template calls it only where it is used, so a page without the header makes no query.
    @cache
    def turn_count() -> int:
        member = getattr(request, "user", None)
        return len(waiting_ids(member.pk)) if isinstance(member, Member) else 0

    club = club_settings()
    return {"club": club, "club_name": club.name, "turn_count": turn_count}
