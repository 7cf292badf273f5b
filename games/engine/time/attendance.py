"""Who has a socket open at a hosted table. Web processes note it in Redis at each heartbeat."""

from collections.abc import Iterable

from django.core.cache import caches

from games.engine.table import Table

# Three heartbeats, so that a reload or a late heartbeat makes nobody absent.
LASTS_SECONDS = 15
TO_ARRIVE_SECONDS = 3


def note_present(seated: Iterable[tuple[str, int]]) -> None:
    """Marks members as connected. `seated` has pairs of a match's id and a member's."""
    caches["redis"].set_many({_key(*pair): True for pair in seated}, LASTS_SECONDS)


def is_kept(table: Table) -> bool:
    return table.is_hosted and table.rules.has_turns and len(table.members) > 1


def keeping_others_waiting(table: Table, now: float) -> list[int]:
    """The members' seats, except the host's, whose turn has lasted a few seconds."""
    if not is_kept(table) or not table.timing.wait.startswith("turn:"):
        return []
    return [
        clock.seat
        for clock in table.timing.clocks
        if clock.seat is not None
        and table.seats[clock.seat].member_id != table.host_id
        and now - clock.running_since >= TO_ARRIVE_SECONDS
    ]


def absent_seats(table: Table, now: float) -> list[int]:
    keys = {
        seat: _key(table.id, table.members[seat]) for seat in keeping_others_waiting(table, now)
    }
    if not keys:
        return []
    host = _key(table.id, table.host_id)
    present = caches["redis"].get_many([host, *keys.values()])
    # If the host's key is missing too, Redis may be down or have lost its keys.
    return [seat for seat, key in keys.items() if host in present and key not in present]


def _key(match_id: str, member_id: int | None) -> str:
    return f"at-table:{match_id}:{member_id}"
