"""A night: the matches that the same people play in a row, and its running score."""

from collections import defaultdict
from collections.abc import Iterable
from datetime import timedelta
from typing import NamedTuple

from django.db.models import QuerySet
from django.utils import timezone

from accounts.models import Member
from games.engine.table import Table
from games.models import Match, Pace, Seat, Status
from games.results.standings import standings

LONGEST_BREAK = timedelta(hours=6)


class NightLine(NamedTuple):
    place: int
    member_id: int
    name: str
    face: str | None
    points: float
    played: int
    firsts: int


def makes_a_night(match: Match | Table, people: int) -> bool:
    """Whether Play on follows it. After any other match, each player chooses a rematch."""
    return people > 1 and match.pace == Pace.LIVE and not match.rated and match.host_id is not None


def goes_on(match: Match) -> bool:
    """Whether the night that has come as far as this match can take more."""
    if not match.night or match.rated or match.pace != Pace.LIVE:
        return False
    return match.ended_at is None or timezone.now() - match.ended_at < LONGEST_BREAK


def night_after(table: Table) -> str:
    """The night of the match that follows this one, or "" for none."""
    lately = Match.objects.filter(pk=table.id, ended_at__gt=timezone.now() - LONGEST_BREAK)
    goes = makes_a_night(table, len(table.members)) and lately.exists()
    return (table.night or table.id) if goes else ""


def table_after(match: Match | Table) -> Match | None:
    """The latest table that its night has come to since, or else its rematch."""
    if not match.rematch_id:
        return None
    standing = Match.objects.exclude(status=Status.CANCELLED)
    if match.night:
        since = Match.objects.filter(pk=match.id).values("created_at")
        later = standing.filter(night=match.night, created_at__gt=since).order_by("created_at")
        if latest := later.last():
            return latest
    return standing.filter(pk=match.rematch_id).first()


def night_standings(match_id: str) -> list[NightLine]:
    """The score of the match's night, best first, up to that match and with it once it is finished.

    It is empty for a match that is part of no night. It counts private matches too, so it is only
    for those who sit at the match, and for their screen.
    """
    match = Match.objects.filter(pk=match_id).only("night", "created_at").first()
    if match is None or not match.night:
        return []
    so_far = Match.objects.filter(night=match.night, created_at__lte=match.created_at)
    return scores_of(so_far).get(match.night, [])


def scores_of(matches: QuerySet[Match]) -> dict[str, list[NightLine]]:
    """By night, the score of those of its matches that are given."""
    seats = Seat.objects.filter(match__in=matches.filter(status=Status.FINISHED).values("pk"))
    nights: dict[str, dict[str, list[Seat]]] = defaultdict(lambda: defaultdict(list))
    for seat in seats.select_related("member", "match").defer(
        "match__snapshot", "match__seat_states"
    ):
        nights[seat.match.night][seat.match_id].append(seat)
    return {night: _lines(tables.values()) for night, tables in nights.items()}


def _lines(tables: Iterable[list[Seat]]) -> list[NightLine]:
    members: dict[int, Member] = {}
    results = []
    for seats in tables:
        members |= {seat.member.pk: seat.member for seat in seats if seat.member}
        # As in a tournament, a seat that the stand-in mostly played counts as a bot's.
        results.append([(None if s.stood_in else s.member_id, s.place or 0) for s in seats])
    return [
        NightLine(
            total.place,
            total.player,
            members[total.player].display_name,
            members[total.player].face,
            round(float(total.points), 1),
            total.played,
            total.firsts,
        )
        for total in standings(members, results)
    ]
