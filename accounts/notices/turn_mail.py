"""Turn mail is bundled: one letter until the member's next visit, or one digest a day."""

from datetime import datetime, time, timedelta

from django.db.models import Max, QuerySet
from django.utils import timezone

from accounts.models import Member, Notice
from accounts.notices import attempts
from accounts.notices.deadlines import is_expired, is_overdue, soonest_first, waiting_turns
from accounts.notices.kinds import TURN, words_for
from accounts.quiet_hours import DAY, readings

DIGEST_WITHOUT_QUIET_HOURS = time(8)
# A table with no clock can wait for ever, but its turn is not in the digest for ever.
IN_DIGEST_FOR = timedelta(days=14)


def digest_time(member: Member) -> time:
    has_quiet_hours = member.quiet_from != member.quiet_until
    return member.quiet_until if has_quiet_hours else DIGEST_WITHOUT_QUIET_HOURS


def next_digest(member: Member, after: datetime) -> datetime:
    today = after.astimezone(member.zone).date()
    times = (max(readings(day, digest_time(member), member.zone)) for day in (today, today + DAY))
    return next(moment for moment in times if moment > after)


def gather(notice: Notice) -> list[Notice]:
    """The turns to mail now, soonest deadline first. Empty if this one is put off or closed."""
    member, now = notice.member, timezone.now()
    if member.away_until and member.is_away(now):
        attempts.postpone(notice, member.away_until)
        return []
    if member.daily_digest:
        last_mailed = _turns(member).aggregate(last=Max("sent_at"))["last"] or notice.send_at
        due = next_digest(member, after=max(notice.send_at, last_mailed))
        if now < due:
            attempts.postpone(notice, due)
            return []
    elif member.turn_mailed_at or notice.sent_at:
        attempts.close(notice, Notice.State.BUNDLED)
        return []
    if not _is_writable(notice):
        return [notice]
    waiting = _turns(member).filter(state=Notice.State.WAITING, send_at__lte=now)
    turns = [notice] + [
        turn
        for turn in waiting.exclude(pk=notice.pk).order_by("pk")
        if _is_writable(turn) and not is_overdue(turn, now) and not is_expired(turn, now)
    ]
    return soonest_first(turns)


def to_list(turns: list[Notice]) -> list[Notice]:
    """`turns` and, except in a digest, the member's other waiting turns.

    No further turn mail is sent until they visit.
    """
    member, topics = turns[0].member, {turn.topic for turn in turns}
    if member.daily_digest:
        return turns
    return soonest_first(
        turns + [turn for turn in waiting_turns(member) if turn.topic not in topics]
    )


def record_mailed(turns: list[Notice]) -> None:
    member, now = turns[0].member, timezone.now()
    for turn in turns:
        if member.daily_digest and now - turn.send_at < IN_DIGEST_FOR:
            # It stays in each digest until it is played or looked at, which withdraws it.
            attempts.record_sent_until_repeated(turn, next_digest(member, after=now))
        else:
            attempts.record_sent(turn)
    Member.objects.filter(pk=member.pk).update(turn_mailed_at=now)


def _turns(member: Member) -> QuerySet[Notice]:
    return member.notices.filter(channel="mail", kind=TURN)


def _is_writable(turn: Notice) -> bool:
    """Whether the turn can be rendered. A broken one is sent alone, so it fails no bundle."""
    try:
        words_for(turn)
    except (KeyError, TypeError, ValueError):
        return False
    return True
