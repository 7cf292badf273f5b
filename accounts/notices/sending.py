"""Empty the outbox: one sender at a time for each channel, and for a few seconds at a time."""

import logging
import time
from collections.abc import Callable, Iterator
from contextlib import closing
from datetime import timedelta
from functools import cache, partial
from typing import Protocol, TypeVar

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from accounts.models import ClubPost, Member, Notice, NtfyDay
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


class Sender(Protocol):
    """What a run keeps between rows, such as a connection."""

    def close(self) -> None: ...


S = TypeVar("S", bound=Sender)
R = TypeVar("R", Notice, ClubPost)


def send_due(channel: str) -> None:
    sift = partial(_skip_unused, channel)
    run(_notices(channel), CHANNELS[channel], _handle, lock=channel, sift=sift)


def run(
    rows: QuerySet[R],
    new_sender: type[S],
    handle: Callable[[S, R], None],
    *,
    lock: str,
    sift: Callable[[list[int]], list[int]] = list,
) -> None:
    """Handle those of `rows` that are due. Returns at once if another worker has the lock."""
    if not _due(rows).exists():
        return
    ends = time.monotonic() + RUN_SECONDS
    with single_flight(f"notices:{lock}") as alone, closing(new_sender()) as sender:
        if not alone:
            return
        for notice in _in_turn(rows, sift):
            try:
                handle(sender, notice)
            except Exception as fault:
                # One broken notice must not block the others.
                logger.exception("Notice %s could not be handled", notice)
                _set_aside(notice, fault)
            if time.monotonic() >= ends:
                break


def prune() -> None:
    long_ago = timezone.now() - KEPT_FOR
    Notice.objects.filter(created_at__lt=long_ago, send_at__lt=long_ago).delete()
    ClubPost.objects.filter(created_at__lt=long_ago, send_at__lt=long_ago).delete()
    NtfyDay.objects.filter(day__lt=long_ago.date()).delete()


def _notices(channel: str) -> QuerySet[Notice]:
    return Notice.objects.filter(channel=channel).select_related("member")


def _due(rows: QuerySet[R]) -> QuerySet[R]:
    return rows.filter(state=Notice.State.WAITING, next_try_at__lte=timezone.now())


def _in_turn(rows: QuerySet[R], sift: Callable[[list[int]], list[int]]) -> Iterator[R]:
    """Yields the due rows. Each is read just before it is sent, as a move may have withdrawn it."""
    # First attempts go before retries, which are the likelier to be slow.
    order = ("attempts", "send_at", "pk")
    while batch := list(_due(rows).order_by(*order).values_list("pk", flat=True)[:BATCH]):
        for pk in sift(batch):
            yield from _due(rows).filter(pk=pk)


def _skip_unused(channel: str, batch: list[int]) -> list[int]:
    """Closes in bulk the notices whose members do not use this channel, and returns the rest.

    Most members use one channel at most. Rows that a move has locked are left, to avoid a deadlock.
    """
    unsent = _due(_notices(channel)).filter(pk__in=batch, sent_at=None)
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


def _set_aside(notice: attempts.Row, fault: Exception) -> None:
    claimed = notice.next_try_at > timezone.now()
    if claimed or attempts.claim(notice):
        attempts.record_failure(notice, attempts.DeliveryError(type(fault).__name__))
