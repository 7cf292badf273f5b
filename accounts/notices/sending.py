"""Empty the outbox: one sender at a time for each channel, and for a few seconds at a time."""

import logging
import time
from collections.abc import Callable, Iterator
from contextlib import closing
from datetime import timedelta
from functools import cache
from typing import TypeVar

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from accounts.models import ClubPost, Member, Notice
from accounts.notices import attempts
from accounts.notices.channels import CHANNELS, uses
from accounts.notices.channels.base import Channel
from accounts.notices.deadlines import is_expired, is_overdue, is_unsettled
from accounts.single_flight import single_flight

logger = logging.getLogger(__name__)

RUN_SECONDS = 5.0
BATCH = 500
OVERDUE_RECHECK = timedelta(seconds=5)
# Longer than the longest turn with all of a year's away time in it.
KEPT_FOR = timedelta(days=60)


C = TypeVar("C", bound=Channel)


def send_due(channel: str) -> None:
    work_through(channel, CHANNELS[channel], _handle, lock=channel, sift=_skip_unused)


def work_through(
    channel: str,
    new_sender: type[C],
    handle: Callable[[C, Notice], None],
    *,
    lock: str,
    sift: Callable[[str, list[int]], list[int]] = lambda channel, batch: batch,
) -> None:
    """Handle what is due by one channel. Returns at once if another worker has the lock."""
    if not _due(channel).exists():
        return
    ends = time.monotonic() + RUN_SECONDS
    with single_flight(f"notices:{lock}") as alone, closing(new_sender()) as sender:
        if not alone:
            return
        for notice in _in_turn(channel, sift):
            try:
                handle(sender, notice)
            except Exception as fault:
                # One broken notice must not stand in front of all the others.
                logger.exception("Notice %s could not be handled", notice)
                _set_aside(notice, fault)
            if time.monotonic() >= ends:
                break


def prune() -> None:
    long_ago = timezone.now() - KEPT_FOR
    Notice.objects.filter(created_at__lt=long_ago, send_at__lt=long_ago).delete()
    ClubPost.objects.filter(created_at__lt=long_ago, send_at__lt=long_ago).delete()


def _due(channel: str) -> QuerySet[Notice]:
    return Notice.objects.filter(
        channel=channel, state=Notice.State.WAITING, next_try_at__lte=timezone.now()
    )


def _in_turn(channel: str, sift: Callable[[str, list[int]], list[int]]) -> Iterator[Notice]:
    """Sorts once a batch, but reads each notice at its turn, as a move may have withdrawn it."""
    # First attempts go before retries, which are the likelier to be slow.
    order = ("attempts", "send_at", "pk")
    while batch := list(_due(channel).order_by(*order).values_list("pk", flat=True)[:BATCH]):
        for pk in sift(channel, batch):
            yield from _due(channel).filter(pk=pk).select_related("member")


def _skip_unused(channel: str, batch: list[int]) -> list[int]:
    """Most members use one channel at most, so most notices can be closed together.

    Returns the rest. Rows that a move holds are among those, so that the two can never deadlock.
    """
    unsent = _due(channel).filter(pk__in=batch, sent_at=None)
    rows = list(unsent.values_list("pk", "member_id", "kind"))
    members = Member.objects.in_bulk({member_id for _, member_id, _ in rows})
    is_used = cache(lambda member_id, kind: uses(members[member_id], channel, kind))
    unused = [pk for pk, member_id, kind in rows if not is_used(member_id, kind)]
    with transaction.atomic():
        free = unsent.filter(pk__in=unused).select_for_update(skip_locked=True)
        skipped = set(free.values_list("pk", flat=True))
        Notice.objects.filter(pk__in=skipped).update(state=Notice.State.SKIPPED)
    return [pk for pk in batch if pk not in skipped]


def _handle(sender: Channel, notice: Notice) -> None:
    now = timezone.now()
    if not uses(notice.member, notice.channel, notice.kind):
        attempts.close(notice, Notice.State.SKIPPED)
    elif is_expired(notice, now):
        attempts.close(notice, Notice.State.EXPIRED)
    elif is_overdue(notice, now) or is_unsettled(notice):
        attempts.postpone(notice, now + OVERDUE_RECHECK)
    else:
        sender.send(notice)


def _set_aside(notice: Notice, fault: Exception) -> None:
    claimed = notice.next_try_at > timezone.now()
    if claimed or attempts.claim(notice):
        attempts.record_failure(notice, attempts.DeliveryError(type(fault).__name__))
