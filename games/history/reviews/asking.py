"""Asking for a review of one's own decisions, and trying one of them again."""

from random import SystemRandom

from django.db import transaction
from django.utils import timezone

from accounts.models import Member
from games.bots.judging.position import sights
from games.catalog import CATALOG
from games.catalog.entry import Teacher
from games.engine.creating import Occupant, create_match
from games.engine.reading import read_table
from games.engine.records import moments
from games.engine.setup import Setup
from games.engine.table import Table
from games.models import Match, Opening, Review, Status, Visibility
from games.models.match import new_match_id
from games.refusals import Refusal

MOST_WAITING = 5


@transaction.atomic
def ask_for_review(match: Match, member: Member) -> Review:
    """Queues a review, unless it is queued or done. The member must be allowed to see `match`."""
    _teacher(match)
    seat = _own_seat(match, member)
    _lock(member)
    review = Review.objects.filter(match=match, member=member).first()
    if review and not review.failed:
        return review
    if member.reviews.exclude(queued_at=None).count() >= MOST_WAITING:
        raise Refusal("too_many_reviews", most=MOST_WAITING)
    queued = {"seat": seat, "queued_at": timezone.now(), "failed": False}
    return Review.objects.update_or_create(match=match, member=member, defaults=queued)[0]


def try_again(match: Match, member: Member, step: int) -> Table:
    """A match against bots from the member's position at this step, with new unseen cards.

    A match that still waits for its first move is reused, so that a double tap makes only one.
    """
    teacher, seat = _teacher(match), _own_seat(match, member)
    played = list(moments(match))
    if all(step != decision.step for decision in teacher.position.decisions(played, seat, ())):
        raise Refusal("no_decision")
    (sight,) = sights(match.rules, match.options, played, seat, [step])
    position = teacher.position(sight)
    state = position.dealt_afresh(SystemRandom())
    sitters = [
        Occupant(member.pk)
        if each.number == seat
        else Occupant(None, "", each.bot or "plain", each.speed)
        for each in match.seats.all()
    ]
    setup = Setup(match.game, match.size, match.options, visibility=Visibility.PRIVATE)
    with transaction.atomic():
        _lock(member)
        untouched = member.seats.filter(
            ended_at=None, match__tried_from=match.pk, match__opening__step=step, match__step=0
        )
        if waiting := untouched.first():
            return read_table(waiting.match_id).table
        # Created before the match, which reads it on starting. The foreign key is deferred.
        opening = Opening.objects.create(
            match_id=new_match_id(),
            step=step,
            state=match.rules.dump(state),
            events=position.events_so_far(state),
        )
        return create_match(setup, sitters, host_id=member.pk, id=opening.pk, tried_from=match.pk)


def _teacher(match: Match) -> Teacher:
    if match.status != Status.FINISHED:
        raise Refusal("not_finished")
    if match.tried_from:
        raise Refusal("tried_again")
    if (teacher := CATALOG[match.game].teacher) is None:
        raise Refusal("no_decision")
    return teacher


def _own_seat(match: Match, member: Member) -> int:
    for seat in match.seats.all():
        if seat.member_id == member.pk:
            return seat.number
    raise Refusal("not_seated")


def _lock(member: Member) -> None:
    if not Member.objects.lock(member.pk)[member.pk].is_active:
        raise Refusal("signed_out")
