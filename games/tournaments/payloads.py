"""A tournament's payloads for the API and for its socket. Neither holds a card."""

from datetime import datetime
from typing import Any, NamedTuple

from django.db.models import Count, QuerySet
from django.http import HttpRequest

from accounts.compiled import compiled_for_any
from accounts.models import Member
from accounts.sign_in.people import people_of
from games.access.caller import caller_of
from games.access.matches import hidden_for
from games.models import Entrant, Fixture, Round, Seat, Tournament
from games.rules import GAMES
from games.rules.events import Json
from games.tournaments.draw import later_opponents
from games.tournaments.gathering import answers
from games.tournaments.listing import evenings_at_hand, following_for
from games.tournaments.overview import Overview
from games.tournaments.rounds import time_limit
from games.wording.durations import DAY


def tournament_payload(tournament: Tournament, viewer: object) -> Json:
    member_id = viewer.pk if isinstance(viewer, Member) else None
    series, runs_it = tournament.series, tournament.is_run_by(viewer)
    overview, evening = Overview(tournament), tournament.is_evening
    entrant = overview.entrants.get(member_id or 0)
    return {
        "id": tournament.pk,
        "name": tournament.name,
        "description": tournament.description,
        "call_url": call_url_for(tournament, entrant, runs_it) or None,
        "kind": tournament.kind,
        "status": tournament.status,
        "paused": tournament.paused,
        "stuck": tournament.stuck_since is not None,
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
        "remind_only": tournament.no_clock,
        "weekly": tournament.weekly,
        "series": series
        and {
            "id": series.pk,
            "weekday": series.weekday,
            "hour": series.hour.isoformat("minutes"),
            "time_zone": series.time_zone,
        },
        "following": (after := following_for(tournament, viewer)) and after.pk,
        "people": [
            {"name": each.member.display_name, "state": each.state, "notice": each.notice}
            for each in answers(tournament)
        ]
        if runs_it
        else None,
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
                "removed": line.player in overview.removed,
            }
            for line in overview.standings
        ],
        "you": entrant
        and {
            "state": entrant.state,
            "checked_in": evening and member_id in overview.present,
            "in_final": overview.in_final(member_id),
            "later_rounds": [
                {
                    "number": number,
                    "opponents": [pk and overview.member(pk).display_name for pk in table],
                }
                for number, table in later_opponents(overview, member_id).items()
            ],
            "matches": [
                table.match_id
                for _, table in overview.going
                if any(seat.member_id == member_id for seat in table.seats)
            ],
        },
    }


def call_url_for(tournament: Tournament, entrant: Entrant | None, runs_it: bool) -> str:
    """The link to the call, for those who run it, play in it or are invited to it."""
    is_in = entrant and entrant.state in (Entrant.State.ENTERED, Entrant.State.INVITED)
    return tournament.call_url if runs_it or is_in else ""


def evenings_payload(request: HttpRequest) -> list[Json]:
    """The evenings that a page should check in to and follow, for each person on its device."""
    caller = caller_of(request)
    found = evenings_at_hand([caller.member_id or 0, *caller.beside])
    names = {each.member.pk: each.member.name for each in people_of(request)} if found else {}
    return [
        {"id": pk, "member": member_id, "name": names[member_id], "checked_in": checked_in}
        for member_id, pk, rated, checked_in in found
        # Two on one device cannot share a rated table.
        if member_id in names and (member_id == caller.member_id or not rated)
    ]


class Glance(NamedTuple):
    """How far a tournament has come, and where its members sit."""

    shared: Json
    tables: dict[int | None, str]
    """By member, the match that they are playing in an evening."""
    going: set[str]
    opens: float | None
    """When the last round begins, if it has been dealt ahead."""

    def of(self, member_id: int | None) -> Json:
        table = self.tables.get(member_id)
        match, coming = (None, table) if self.opens else (table, None)
        return {**self.shared, "match": match, "coming": coming}


def glance(tournament: Tournament) -> Glance:
    ended = matches_ended(tournament.pk)
    # The round comes first, so that no seat of one that is dealt meanwhile is taken to have begun.
    latest = _latest_rounds(tournament.pk)
    sitting = _sitting(tournament.pk, latest[0].number if latest else 0)
    opens, next_at = None, None if tournament.paused else tournament.next_round_at
    if latest and hidden_for(latest[0].started_at.timestamp()):
        next_at = latest.pop(0).started_at
        opens = next_at.timestamp()
    last = latest[0] if latest else None
    shared = {
        "version": f"{tournament.revision}.{ended}",
        "status": tournament.status,
        "round": last.number if last else 0,
        "game": GAMES[last.game].name if last else "",
        "next_round_at": as_milliseconds(next_at),
        "time_limit_at": as_milliseconds(time_limit(tournament, last) if last else None),
    }
    tables: dict[int | None, str] = dict(sitting) if tournament.is_evening else {}
    return Glance(shared, tables, {match_id for _, match_id in sitting}, opens)


def matches_ended(tournament_id: str) -> int:
    return sum(count for (count,) in _ended(tournament_id))


@compiled_for_any
def _ended(tournament_id: str) -> QuerySet[Fixture, Any]:
    ended = Fixture.objects.filter(round__tournament=tournament_id, match__ended_at__isnull=False)
    return ended.order_by().values("round").annotate(count=Count("pk")).values_list("count")


@compiled_for_any
def _latest_rounds(tournament_id: str) -> QuerySet[Round]:
    return Round.objects.filter(tournament=tournament_id).defer("totals").reverse()[:2]


@compiled_for_any
def _sitting(tournament_id: str, up_to: int) -> QuerySet[Seat, Any]:
    counted = Fixture.objects.filter(
        round__tournament=tournament_id, counts=True, round__ended_at=None, round__number__lte=up_to
    )
    seats = Seat.objects.filter(match__fixture__in=counted, ended_at=None)
    return seats.exclude(member=None).values_list("member", "match")


def as_milliseconds(moment: datetime | None) -> int | None:
    return int(moment.timestamp() * 1000) if moment else None
