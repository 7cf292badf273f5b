"""Which notices a table queues, and for when. Their words are in words.py."""

from collections.abc import Iterable

from accounts.models import Member, Notice
from accounts.notices import outbox
from accounts.quiet_hours import quiet_span
from games.engine.change import Change
from games.engine.notices.words import TableNotice
from games.engine.reading import read_table, running_seats
from games.engine.table import Table
from games.engine.time import outages
from games.engine.time.timing import Clock, as_datetime
from games.models import Pace
from games.rules.events import Json
from games.wording.durations import HOUR

TURN_NOTICE_WAIT = 120
# This gives the page of a member who is at the table time to report that they have looked.
WAIT_TO_BE_SEEN = 5


def topic_of(match_id: str) -> str:
    return f"match:{match_id}"


def is_owed_time(topic: str) -> bool:
    return outages.is_owed_time(topic.removeprefix("match:"))


def tell(
    change: Change,
    member_id: int,
    kind: TableNotice,
    *,
    key: str = "",
    send_at: float | None = None,
    expires_at: float | None = None,
    **params: object,
) -> None:
    table = change.table
    change.write(
        outbox.queue,
        member_id,
        kind,
        key=key or f"{kind}:{table.id}:{member_id}:{change.revision}",
        topic=topic_of(table.id),
        url=f"/matches/{table.id}/",
        params=_about(table, member_id) | params,
        send_at=as_datetime(send_at or change.now),
        expires_at=as_datetime(expires_at) if expires_at else None,
    )


def withdraw(change: Change, member_id: int, kinds: Iterable[TableNotice]) -> None:
    change.write(outbox.withdraw, member_id, topic_of(change.table.id), kinds)


def match_started(change: Change, starter_id: int | None) -> None:
    table = change.table
    missed_it = change.now + table.misses_to_forfeit * table.size * table.turn_seconds
    for member_id in set(table.members.values()) - {starter_id}:
        send_at = change.now + WAIT_TO_BE_SEEN
        tell(change, member_id, TableNotice.MATCH_STARTED, send_at=send_at, expires_at=missed_it)


def match_waits(change: Change, until: float) -> None:
    table = change.table
    for seat in table.stand_ins:
        # It would say that the stand-in plays on.
        withdraw(change, table.members[seat], [TableNotice.TURN_MISSED])
        tell(
            change,
            table.members[seat],
            TableNotice.MATCH_WAITS,
            send_at=change.now + TURN_NOTICE_WAIT,
            until=as_datetime(until).isoformat(),
        )


def clock_started(change: Change, seat: int, clock: Clock) -> None:
    table = change.table
    tell(
        change,
        table.members[seat],
        TableNotice.YOUR_TURN,
        key=_turn_key(table, clock),
        send_at=change.now + min(TURN_NOTICE_WAIT, table.turn_seconds / 10),
        **_about_clock(table, seat, clock),
    )
    _remind(change, seat, clock, _reminder_time(change, seat, clock))


def clock_moved(change: Change, seat: int, clock: Clock, *, keep_reminder: bool = False) -> None:
    table = change.table
    member_id = table.members[seat]
    params = _about(table, member_id) | _about_clock(table, seat, clock)
    change.write(outbox.amend, _turn_key(table, clock), params=params)
    if clock.is_stopped(change.now):
        withdraw(change, member_id, [TableNotice.NUDGED])
    at = _reminder_time(change, seat, clock)
    if at > change.now and not keep_reminder and int(at) != int(clock.remind_at or 0):
        withdraw(change, member_id, [TableNotice.REMINDER])
        _remind(change, seat, clock, at)
    else:
        send_at = as_datetime(at) if at <= change.now < (clock.remind_at or 0) else None
        change.write(outbox.amend, reminder_key(table, clock), params=params, send_at=send_at)


def clock_stopped(change: Change, seat: int) -> None:
    about_the_turn = [TableNotice.YOUR_TURN, TableNotice.REMINDER, TableNotice.NUDGED]
    withdraw(change, change.table.members[seat], about_the_turn)


def nudged(change: Change, seat: int, clock: Clock, by: int) -> None:
    """The key names the turn, so that a turn brings one notice, whoever nudges and how often."""
    table = change.table
    tell(
        change,
        table.members[seat],
        TableNotice.NUDGED,
        key=f"nudge:{table.id}:{seat}:{clock.revision}",
        by=table.seats[by].name,
        # No player may ring another's phone in their quiet hours.
        urgent=False,
    )


def waiting_turns(member: Member) -> list[Notice]:
    """What a turn notice would say now, for each correspondence clock of the member's."""
    awaiting = running_seats(member.pk).filter(
        match__pace=Pace.CORRESPONDENCE, match__awaited__contains=[member.pk]
    )
    turns = []
    for match_id, seat in awaiting.values_list("match_id", "number"):
        table = read_table(match_id).table
        if table.by_correspondence and (clock := table.timing.clock_of(seat)):
            params = _about(table, member.pk) | _about_clock(table, seat, clock)
            topic, url = topic_of(match_id), f"/matches/{match_id}/"
            turns.append(Notice(kind=TableNotice.YOUR_TURN, topic=topic, url=url, params=params))
    return turns


def reminder_key(table: Table, clock: Clock) -> str:
    return f"reminder:{table.id}:{clock.seat}:{clock.revision}:{clock.reminders}"


def _turn_key(table: Table, clock: Clock) -> str:
    return f"turn:{table.id}:{clock.seat}:{clock.revision}"


def _remind(change: Change, seat: int, clock: Clock, at: float) -> None:
    table = change.table
    clock.remind_at, clock.reminders = at, clock.reminders + 1
    tell(
        change,
        table.members[seat],
        TableNotice.REMINDER,
        key=reminder_key(table, clock),
        send_at=at,
        **_about_clock(table, seat, clock),
    )


def _reminder_time(change: Change, seat: int, clock: Clock) -> float:
    at = max(clock.due - clock.seconds / 4, clock.running_since)
    return at if _is_urgent(change.table) else waking_reminder(change.sleeper(seat), clock, at)


def _is_urgent(table: Table) -> bool:
    return table.pace == Pace.LIVE or table.turn_seconds < HOUR


def _about(table: Table, member_id: int) -> Json:
    return {
        "game": table.rules.name,
        "players": [s.name for s in table.seats if s.name and s.member_id != member_id],
        "bots": sum(bool(seat.bot) for seat in table.seats),
        "urgent": _is_urgent(table),
    }


def _about_clock(table: Table, seat: int, clock: Clock) -> Json:
    wait = table.running_wait()
    hold = wait.kind == "hold"
    last_miss = table.seats[seat].state.missed + 1 >= table.misses_allowed
    costs_seat = clock.expires and last_miss and not hold
    return {
        "deadline": as_datetime(clock.due).isoformat(),
        "hold": hold,
        "moves_next": hold and wait.next_seat == seat and not wait.last_card,
        "times_out": clock.expires,
        "forfeits": costs_seat and not table.is_friendly,
        "calls_stand_in": costs_seat and table.is_friendly,
    }


def waking_reminder(member: Member, clock: Clock, at: float) -> float:
    """Moves a reminder out of the member's quiet hours.

    It comes an hour before they begin, or at their end if the clock started later than that.
    """
    span = quiet_span(member, as_datetime(at))
    if span is None:
        return at
    evening = span[0].timestamp() - HOUR
    return evening if evening > clock.running_since else span[1].timestamp()
