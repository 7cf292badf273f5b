"""The state transitions of a notice while it is being sent.

Each step is one UPDATE of one row, committed at once. No row is locked while a mail server or a
push service is being waited for, so a move that withdraws or amends a notice never waits either.
The steps are conditional instead: they do not overwrite what a move did in the meantime.
"""

import logging
import time
from datetime import datetime, timedelta
from typing import Any

from django.db import InterfaceError, OperationalError, connection, transaction
from django.db.models import F, QuerySet
from django.utils import timezone

from accounts.models import ClubPost, Notice

logger = logging.getLogger(__name__)
State = Notice.State
Row = Notice | ClubPost

# If the worker dies in mid-attempt, the notice is due again after this long.
LEASE = timedelta(minutes=1)
FIRST_RETRY = timedelta(seconds=10)
SLOWEST_RETRY = timedelta(minutes=15)
LONGEST_RETRY_AFTER = timedelta(hours=1)
# About three days of retries.
MOST_ATTEMPTS = 300
RECONNECT_SECONDS = 0.2


class DeliveryError(Exception):
    """A notice was not delivered. The message is shown to staff, so it holds no secret."""

    def __init__(
        self,
        why: str,
        *,
        final: bool = False,
        wait: timedelta = timedelta(),
        host_fault: bool = False,
    ) -> None:
        super().__init__(why)
        self.final = final
        self.wait = wait
        self.host_fault = host_fault


def postpone(notice: Row, until: datetime) -> None:
    _unchanged(notice).update(next_try_at=until)


def close(notice: Row, state: str) -> None:
    """Closes a notice without sending it. One that was delivered earlier still counts as sent."""
    _unchanged(notice).update(state=State.SENT if notice.sent_at else state)


def claim(notice: Row) -> bool:
    """Leases the notice for an attempt. False if it was withdrawn or postponed after being read."""
    lease_ends = timezone.now() + LEASE
    if not _unchanged(notice).update(attempts=F("attempts") + 1, next_try_at=lease_ends):
        return False
    notice.attempts += 1
    notice.next_try_at = lease_ends
    notice.refresh_from_db(fields=["params"])
    return True


def record_sent(notice: Row) -> None:
    _insist(notice, state=State.SENT, sent_at=timezone.now(), error="")


def record_sent_until_repeated(notice: Row, again_at: datetime) -> None:
    _insist(notice, sent_at=timezone.now(), attempts=0, error="")
    postpone(notice, again_at)


def record_device_reached(notice: Notice, device_id: int) -> None:
    notice.devices_reached.append(device_id)
    notice.sent_at = timezone.now()
    _insist(notice, devices_reached=notice.devices_reached, sent_at=notice.sent_at)


def record_failure(notice: Row, error: DeliveryError) -> None:
    why = "".join(letter if letter.isprintable() else " " for letter in str(error))[:300]
    logger.warning("Notice %s was not sent at attempt %d: %s", notice, notice.attempts, why)
    _row(notice).update(error=why, host_fault=error.host_fault)
    if error.final or notice.attempts >= MOST_ATTEMPTS:
        close(notice, State.FAILED)
    else:
        postpone(notice, timezone.now() + max(error.wait, back_off(notice.attempts)))


@transaction.atomic
def forget_host_faults() -> None:
    """Clears every `host_fault` mark. Call it once the mail server has accepted a mail."""
    # Rows that a move has locked are skipped, to avoid a deadlock.
    marked = Notice.objects.filter(host_fault=True).select_for_update(skip_locked=True)
    Notice.objects.filter(pk__in=marked.values("pk")).update(host_fault=False)


def back_off(attempts: int) -> timedelta:
    return min(FIRST_RETRY * (1 << min(max(attempts - 1, 0), 10)), SLOWEST_RETRY)


def _insist(notice: Row, **fields: object) -> None:
    """Retries the update until the database answers, or a sent notice would be sent again."""
    while True:
        try:
            _row(notice).update(**fields)
            return
        except (OperationalError, InterfaceError):
            if connection.connection:
                # Else it would go back to the pool, still holding the sender's lock.
                connection.connection.close()
            connection.close()
            time.sleep(RECONNECT_SECONDS)


def _row(notice: Row) -> QuerySet[Any]:
    return type(notice).objects.filter(pk=notice.pk)


def _unchanged(notice: Row) -> QuerySet[Any]:
    return _row(notice).filter(state=State.WAITING, next_try_at=notice.next_try_at)
