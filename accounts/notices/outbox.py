"""Queueing, changing and counting notices. Nothing here sends, or waits for a sender."""

import json
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass
from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import Count, Exists, F, Func, JSONField, Min, Q, Value
from django.db.models.functions import Greatest
from django.dispatch import receiver
from django.utils import timezone

from accounts.models import ClubPost, Member, Notice
from accounts.notices.channels import CHANNELS, uses
from accounts.notices.kinds import REMINDER, TEST, TURN, wants
from accounts.prepared import prepared
from accounts.signals import away_changed

State = Notice.State

# A correspondence move queues two or three notices, and withdraws as many.
_QUEUE = """
    INSERT INTO accounts_notice (member_id, channel, kind, key, topic, url, params, created_at,
        send_at, next_try_at, expires_at, state, attempts, error, devices_reached)
    SELECT %(member_id)s, unnest(%(channels)s::text[]), %(kind)s, %(key)s, %(topic)s, %(url)s,
        %(params)s::jsonb, %(now)s, %(send_at)s, %(send_at)s, %(expires_at)s::timestamptz,
        'waiting', 0, '', '[]'
    ON CONFLICT DO NOTHING
"""
_WITHDRAW = """
    UPDATE accounts_notice SET state = 'withdrawn'
    WHERE member_id = %(member_id)s AND topic = %(topic)s AND state = 'waiting'
    AND coalesce(kind = ANY(%(kinds)s::text[]), true)
"""
_VISIT = """
    UPDATE accounts_member SET turn_mailed_at = NULL, turn_posted_at = NULL
    WHERE id = %(id)s AND coalesce(turn_mailed_at, turn_posted_at) IS NOT NULL
"""
_PROGRESS = """
    SELECT sent_at, state, member_id, channel, kind FROM accounts_notice WHERE key = %(key)s
"""


def queue(
    member_id: int,
    kind: str,
    *,
    key: str,
    topic: str,
    url: str,
    params: Mapping[str, object],
    send_at: datetime | None = None,
    expires_at: datetime | None = None,
) -> None:
    """Add a notice with one INSERT, unless `key` has been queued before."""
    now = timezone.now()
    values = {
        "member_id": member_id,
        "channels": list(CHANNELS),
        "kind": str(kind),
        "key": key,
        "topic": topic,
        "url": url,
        "params": json.dumps(dict(params)),
        "now": now,
        "send_at": send_at or now,
        "expires_at": expires_at,
    }
    prepared(_QUEUE, values)


def withdraw(member_id: int, topic: str, kinds: Iterable[str] | None = None) -> None:
    """Withdraws a member's unsent notices on a topic. Their keys cannot be queued again."""
    names = None if kinds is None else list(map(str, kinds))
    prepared(_WITHDRAW, {"member_id": member_id, "topic": topic, "kinds": names})


def amend(key: str, *, params: Mapping[str, object], send_at: datetime | None = None) -> None:
    """Change a notice that is still waiting. Params that are not given stay as they are."""
    merged = Func(
        F("params"), Value(dict(params), JSONField()), template="%(expressions)s", arg_joiner="||"
    )
    times = {"send_at": send_at, "next_try_at": send_at} if send_at else {}
    Notice.objects.filter(key=key, state=State.WAITING).update(params=merged, **times)


@transaction.atomic
def reconsider(member_id: int) -> None:
    """Makes a member's postponed notices due again, after their hours or choices have changed."""
    held_back = Notice.objects.filter(member_id=member_id, state=State.WAITING, attempts=0)
    # Rows that a move has locked are skipped, to avoid a deadlock.
    free = held_back.filter(next_try_at__gt=F("send_at")).select_for_update(skip_locked=True)
    Notice.objects.filter(pk__in=free.values("pk")).update(
        next_try_at=Greatest("send_at", Value(timezone.now()))
    )


@receiver(away_changed)
def _release_turn_mail(member: Member, **_: object) -> None:
    reconsider(member.pk)


def is_unsent(key: str) -> bool:
    """Whether the member relies on this notice, and no channel has delivered it."""
    rows = prepared(_PROGRESS, {"key": key})
    return not any(sent_at for sent_at, *_ in rows) and any(
        state in (State.EXPIRED, State.FAILED)
        or (state == State.WAITING and uses(Member.objects.get(pk=member_id), channel, kind))
        for _, state, member_id, channel, kind in rows
    )


def can_reach(member: Member, kinds: Collection[str] = (TURN, REMINDER)) -> bool:
    """Whether a notice of one of these kinds would arrive: by default, word of a turn."""
    ways = [
        Exists(channel.destinations(member))
        for name, channel in CHANNELS.items()
        if any(wants(member, name, kind) for kind in kinds)
    ]
    return bool(ways) and Member.objects.filter(Q(*ways, _connector=Q.OR), pk=member.pk).exists()


def note_visit(member_id: int) -> None:
    """Records a visit, after which the next turn may again be sent by mail and chat app."""
    prepared(_VISIT, {"id": member_id})


@dataclass(frozen=True)
class Backlog:
    unsent: int
    """Notices that are over a minute late, or are being retried."""
    failed: int
    """Notices of the last week that were tried and never delivered."""
    oldest_unsent: datetime | None
    last_error: str
    host_fault: str
    """Why the mail server refuses the club's mail, until it accepts one again."""


def backlog() -> Backlog:
    now = timezone.now()
    late = Q(next_try_at__lt=now - timedelta(minutes=1)) | ~Q(error="")
    lately = Q(created_at__gt=now - timedelta(days=7)) & ~Q(error="")
    unsent, failed, oldest = 0, 0, []
    errors: list[tuple[datetime, str]] = []
    # A test that fails is the member's to put right.
    for rows in (Notice.objects.exclude(kind=TEST), ClubPost.objects.all()):
        waiting = rows.filter(late, state=State.WAITING).aggregate(
            count=Count("pk"), oldest=Min("send_at")
        )
        unsent += waiting["count"]
        oldest.append(waiting["oldest"])
        failed += rows.filter(lately, state__in=[State.FAILED, State.EXPIRED]).count()
        errors += rows.filter(lately).order_by("-pk").values_list("created_at", "error")[:1]
    refused = Notice.objects.filter(lately, host_fault=True).order_by("-pk").first()
    return Backlog(
        unsent=unsent,
        failed=failed,
        oldest_unsent=min(filter(None, oldest), default=None),
        last_error=max(errors)[1] if errors else "",
        host_fault=refused.error if refused else "",
    )
