"""The worker's part of a review. Reviews run round-robin in short slices, and yield to play."""

import logging
import time
from datetime import timedelta

from django.db import InterfaceError, OperationalError
from django.db.models import QuerySet
from django.utils import timezone

from games.bots.judging.lessons import judge_each, without_spare_views
from games.catalog import CATALOG
from games.engine.records import moments
from games.models import Match, Pace, Review

SLICE_SECONDS = 0.4
LATE = timedelta(seconds=0.5)

logger = logging.getLogger(__name__)


def queued() -> QuerySet[Review]:
    return Review.objects.exclude(queued_at=None).order_by("queued_at")


def live_play_is_late() -> bool:
    """Whether a clock or a bot at a live table is waiting for the worker."""
    return Match.objects.filter(pace=Pace.LIVE, due_at__lte=timezone.now() - LATE).exists()


def work() -> bool:
    """Judges for one slice, or one decision if live play is late. Returns whether to continue."""
    review = queued().first()
    if review is None:
        return False
    try:
        _judge_some(review, 0 if live_play_is_late() else SLICE_SECONDS)
    except (OperationalError, InterfaceError):
        raise
    except Exception:
        logger.exception("%s cannot be worked out", review)
        Review.objects.filter(pk=review.pk).update(queued_at=None, failed=True)
    return queued().exists() and not live_play_is_late()


def _judge_some(review: Review, seconds: float) -> None:
    match, seat = review.match, review.seat
    teacher = CATALOG[match.game].teacher
    assert teacher, "no review is queued for a game without one"
    moves = list(match.moves.defer("events"))
    played = list(moments(match, moves))
    unchosen = {move.step for move in moves if move.missed or move.ordered or move.stand_in}
    decisions = teacher.position.decisions(played, seat, unchosen)
    done, judged, stop_at = review.done, review.judged, time.monotonic() + seconds
    left = decisions[done:]
    for each in judge_each(match.rules, teacher.position, match.options, played, seat, left):
        done += 1
        judged += [each] if each else []
        if time.monotonic() >= stop_at:
            break
    # An update and not a save, which would bring back the review of a member who has just left.
    Review.objects.filter(pk=review.pk, done=review.done).update(
        decisions=len(decisions),
        done=done,
        judged=without_spare_views(judged),
        queued_at=timezone.now() if done < len(decisions) else None,
    )
