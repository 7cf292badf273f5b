"""What the header of every page shows."""

from functools import cache

from django.conf import settings
from django.http import HttpRequest

from accounts.models import Member
from games.queries.turns import waiting_ids


def header(request: HttpRequest) -> dict[str, object]:
    # A template calls it only where it is used, so a page without the header makes no query.
    @cache
    def turn_count() -> int:
        member = getattr(request, "user", None)
        return len(waiting_ids(member.pk)) if isinstance(member, Member) else 0

    return {"club_name": settings.CLUB_NAME, "turn_count": turn_count}
