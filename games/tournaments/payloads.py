"""What the API and a tournament's socket say of it. Neither holds a card."""

from datetime import datetime
from typing import NamedTuple

from django.db.models import Count, Q

from games.models import Fixture, Seat, Tournament
from games.rules import GAMES
from games.rules.events import Json
from games.tournaments.overview import Overview
from games.tournaments.rounds import time_limit
from games.wording.durations import DAY


def tournament_payload(tournament: Tournament, member_id: int | None) -> Json:
    overview, evening = Overview(tournament), tournament.is_evening
    entrant = overview.entrants.get(member_id or 0)
    return {
        "id": tournament.pk,
        "name": tournament.name,
        "kind": tournament.kind,
        "status": tournament.status,
        "paused": tournament.paused,
        "organiser": tournament.organiser.display_name,
        "game": tournament.games[0],
        "games": tournament.games,
        "options": tournament.options[tournament.games[0]],
        "table_size": tournament.table_size,
        "planned_rounds": tournament.round_count,
        "final": tournament.final,
        "turn_seconds": tournament.turn_seconds,
        "break_seconds": tournament.gap_seconds if evening else None,
        "round_days": None if evening else tournament.gap_seconds / DAY,
        "round_seconds": tournament.round_seconds,
        "weekly": tournament.weekly,
        "visibility": tournament.visibility,
        "rated": tournament.rated,
        "starts_at": as_milliseconds(tournament.starts_at),
        "next_round_at": as_milliseconds(overview.start_of(len(overview.rounds) + 1)),
        "rounds": [
            {
                "number": each.number,
                "game": each.game,
                "final": each.is_final,
                "started_at": as_milliseconds(each.started_at),
                "ended_at": as_milliseconds(each.ended_at),
                "matches": [table.match_id for table in overview.tables[each.number]],
            }
            for each in overview.rounds
        ],
        "standings": [
            {
                "name": overview.member(line.player).display_name,
                "place": line.place,
                "points": float(line.points),
                "played": line.played,
                "firsts": line.firsts,
            }
            for line in overview.standings
        ],
        "you": entrant
        and {
            "state": entrant.state,
            "checked_in": evening and member_id in overview.present,
            "matches": [
                table.match_id
                for table in overview.all_tables
                if table.is_going and any(seat.member_id == member_id for seat in table.seats)
            ],
        },
    }


class Glance(NamedTuple):
    """Enough to tell every open page whether to redraw, and where its member should be."""

    shared: Json
    tables: dict[int | None, str]
    """By member, the match that they are playing in an evening."""
    going: set[str]


def glance(tournament_id: str) -> Glance:
    tournament = Tournament.objects.get(pk=tournament_id)
    fixtures = Fixture.objects.filter(round__tournament=tournament)
    ended = fixtures.aggregate(count=Count("pk", filter=Q(match__ended_at__isnull=False)))["count"]
    seats = Seat.objects.filter(match__fixture__in=fixtures.filter(counts=True), ended_at=None)
    sitting = list(seats.exclude(member=None).values_list("member", "match"))
    last = tournament.rounds.last()
    shared = {
        "type": "tournament",
        "version": f"{tournament.revision}.{ended}",
        "status": tournament.status,
        "round": last.number if last else 0,
        "game": GAMES[last.game].name if last else "",
        "next_round_at": None if tournament.paused else as_milliseconds(tournament.next_round_at),
        "time_limit_at": as_milliseconds(time_limit(tournament, last) if last else None),
    }
    tables: dict[int | None, str] = dict(sitting) if tournament.is_evening else {}
    return Glance(shared, tables, {match_id for _, match_id in sitting})


def as_milliseconds(moment: datetime | None) -> int | None:
    return int(moment.timestamp() * 1000) if moment else None
