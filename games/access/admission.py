"""The link of a table or a tournament admits to a club that is by invitation.

A private one's address is its secret. Lists show or have shown the address of the others, so
their links carry a key.
"""

from datetime import timedelta

from django.db.models import Q
from django.http import HttpRequest
from django.utils import timezone
from django.utils.crypto import constant_time_compare, salted_hmac

from accounts import invitations
from games.models import Match, Status, Tournament

# Somebody may be halfway through signing up when the last seat is taken.
ADMITS_AFTER_START = timedelta(minutes=15)


def key_of(match_id: str) -> str:
    return salted_hmac(__name__, match_id, algorithm="sha256").hexdigest()[:16]


def has_key(request: HttpRequest, match_id: str) -> bool:
    return constant_time_compare(request.GET.get("key", ""), key_of(match_id))


def link_admits(table_id: str) -> bool:
    """Whether the link of this match or tournament still lets a newcomer in."""
    just_filled = Q(status=Status.PLAYING, started_at__gt=timezone.now() - ADMITS_AFTER_START)
    match = Match.objects.filter(Q(status=Status.OPEN) | just_filled, pk=table_id)
    tournament = Tournament.objects.filter(pk=table_id, ended_at=None)
    return match.exists() or tournament.exists()


def withdraw_lapsed_admission(request: HttpRequest) -> None:
    """The gate calls this before every page, so sign-up need know nothing of tables."""
    table_id = invitations.admitting_table(request)
    if table_id and not link_admits(table_id):
        invitations.withdraw_admission(request)
