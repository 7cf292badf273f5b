"""A tournament whose next step fails: it rests between tries, and its organiser is told."""

from datetime import timedelta

from django.db import transaction
from django.db.models import F, QuerySet
from django.utils import timezone
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from accounts.models import Notice
from accounts.notices import outbox
from accounts.notices.kinds import Words, notice_kind
from games.engine import broadcast
from games.models import Tournament

REST = timedelta(minutes=1)
KIND = "tournament_stuck"


def stuck_tournaments() -> QuerySet[Tournament]:
    going = [Tournament.Status.PLANNED, Tournament.Status.RUNNING]
    return Tournament.objects.filter(status__in=going).exclude(stuck_since=None)


def is_resting(tournament: Tournament) -> bool:
    return bool(tournament.stuck_since and tournament.due_at and tournament.due_at > timezone.now())


@transaction.atomic
def note_failure(tournament_id: str) -> None:
    """Writes past `changing`, as that may be what fails."""
    now = timezone.now()
    row = Tournament.objects.filter(pk=tournament_id, ended_at=None)
    row.update(due_at=now + REST)
    if row.filter(stuck_since=None).update(stuck_since=now, revision=F("revision") + 1):
        tournament = row.get()
        outbox.queue(
            tournament.organiser_id,
            KIND,
            key=f"{_topic(tournament)}:{tournament.revision}",
            topic=_topic(tournament),
            url=tournament.get_absolute_url(),
            params={"name": tournament.name},
        )
        transaction.on_commit(lambda: broadcast.announce({"tournament": tournament_id}))


def note_success(tournament: Tournament) -> None:
    if tournament.stuck_since:
        tournament.stuck_since = None
        outbox.withdraw(tournament.organiser_id, _topic(tournament))


@notice_kind(KIND, _("A tournament that you organise cannot go on"))
def _stuck(notice: Notice) -> Words:
    sentences = [
        gettext("The club has met a fault, and tries again every minute. No result is lost."),
        gettext("If it lasts, tell the person who runs the club."),
    ]
    title = gettext("%(name)s cannot go on") % notice.params
    return Words(title, sentences, gettext("Have a look"))


def _topic(tournament: Tournament) -> str:
    return f"{KIND}:{tournament.pk}"
