"""Deletes guests who have not come back."""

from datetime import timedelta

from django.db import transaction
from django.db.models import Exists, OuterRef, QuerySet
from django.db.models.functions import Coalesce
from django.utils import timezone

from accounts.membership import delete_member
from accounts.models import Member
from games.models import Seat

# templates/accounts/guest_terms.html tells guests of this.
KEPT_UNSEEN = timedelta(days=30)


def delete_unseen_guests() -> None:
    for pk in list(_unseen().values_list("pk", flat=True)):
        with transaction.atomic():
            guest = Member.objects.lock(pk)[pk]
            # Asked again under the lock, as they may just have sat down or kept their account.
            if _unseen().filter(pk=pk).exists():
                delete_member(guest)


def _unseen() -> QuerySet[Member]:
    playing = Exists(Seat.objects.filter(member=OuterRef("pk"), ended_at=None))
    guests = Member.objects.alias(seen=Coalesce("last_seen_at", "joined_at"))
    return guests.filter(
        ~playing, is_guest=True, deleted_at=None, seen__lt=timezone.now() - KEPT_UNSEEN
    )
