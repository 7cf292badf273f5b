"""Setting up a tournament, entering it, and reading its standings."""

from datetime import datetime
from typing import Any

from django.http import HttpRequest
from django.utils import timezone
from ninja import Field
from pydantic import BaseModel, StrictInt

from games.api.answers import or_refusal
from games.api.bodies import Body
from games.api.callers import ANYBODY, OPTIONAL_SIGN_IN, member_of
from games.api.routes import router
from games.engine.caller import caller_of
from games.models import Tournament, Visibility
from games.queries.tournaments import visible_tournament
from games.rules import GAMES
from games.rules.events import Json
from games.tournaments import entering, organising
from games.tournaments.payloads import tournament_payload
from games.tournaments.plan import Plan
from games.wording.durations import DAY


class NewTournament(Body):
    name: str = Field(examples=["Friday cards"])
    kind: str = Field(examples=Tournament.Kind.values)
    game: str = Field(examples=list(GAMES))
    table_size: StrictInt = Field(examples=[4])
    rounds: StrictInt = Field(examples=[3])
    options: dict[str, Any] | None = Field(None, examples=[{}])
    turn_seconds: StrictInt | None = None
    starts_at: datetime | None = Field(None, description="ISO 8601, or milliseconds since 1970.")
    visibility: str = Field(Visibility.PUBLIC.value, examples=Visibility.values)
    rated: bool = False
    final: bool = Field(False, description="One more round, for the leaders alone.")
    break_seconds: StrictInt | None = Field(None, description="An evening's, from 5.")
    round_seconds: StrictInt | None = Field(None, description="An evening's limit for a round.")
    weekly: bool = False
    round_days: float | None = Field(None, gt=0, le=1000, description="A league's.")


class TournamentRound(BaseModel):
    number: int
    game: str
    final: bool
    started_at: int
    ended_at: int | None
    matches: list[str]


class Standing(BaseModel):
    name: str
    place: int
    points: float
    played: int
    firsts: int


class Entry(BaseModel):
    state: str
    checked_in: bool
    matches: list[str]


class TournamentAnswer(BaseModel):
    id: str
    name: str
    kind: str
    status: str
    paused: bool
    organiser: str
    game: str
    games: list[str]
    options: dict[str, Any]
    table_size: int
    planned_rounds: int
    final: bool
    turn_seconds: int | None
    break_seconds: int | None
    round_days: float | None
    round_seconds: int | None
    weekly: bool
    visibility: str
    rated: bool
    starts_at: int | None
    next_round_at: int | None
    rounds: list[TournamentRound]
    standings: list[Standing]
    you: Entry | None


TOURNAMENT = or_refusal(TournamentAnswer)


@router.post("/tournaments", response=TOURNAMENT)
def create_tournament(request: HttpRequest, new: NewTournament) -> Json:
    """The caller organises it, and is not entered."""
    member, starts_at = member_of(request), new.starts_at
    if starts_at and timezone.is_naive(starts_at):
        starts_at = starts_at.replace(tzinfo=member.zone)
    league_gap = None if new.round_days is None else round(new.round_days * DAY)
    plan = Plan(
        name=new.name,
        kind=new.kind,
        games=[new.game],
        options={new.game: new.options or {}},
        table_size=new.table_size,
        round_count=new.rounds,
        final=new.final,
        turn_seconds=new.turn_seconds,
        gap_seconds=league_gap if new.kind == Tournament.Kind.LEAGUE else new.break_seconds,
        round_seconds=new.round_seconds,
        starts_at=starts_at,
        visibility=new.visibility,
        rated=new.rated,
        weekly=new.weekly,
    )
    return _shown(request, organising.create(member, plan))


@router.get(
    "/tournaments/{tournament_id}",
    response=TOURNAMENT,
    auth=ANYBODY,
    openapi_extra=OPTIONAL_SIGN_IN,
)
def read_tournament(request: HttpRequest, tournament_id: str) -> Json:
    return _shown(request, visible_tournament(tournament_id, caller_of(request)))


@router.post("/tournaments/{tournament_id}/join", response=TOURNAMENT)
def join_tournament(request: HttpRequest, tournament_id: str) -> Json:
    """A latecomer plays from the next round. At an evening, check in as well."""
    return _shown(request, entering.join(_seen(request, tournament_id), member_of(request)))


@router.post("/tournaments/{tournament_id}/leave", response=TOURNAMENT)
def leave_tournament(request: HttpRequest, tournament_id: str) -> Json:
    return _shown(request, entering.leave(_seen(request, tournament_id), member_of(request)))


@router.post("/tournaments/{tournament_id}/check-in", response=TOURNAMENT)
def check_in(request: HttpRequest, tournament_id: str) -> Json:
    """Opens an hour before an evening's `starts_at`, or at once if it has none."""
    return _shown(request, entering.check_in(_seen(request, tournament_id), member_of(request)))


@router.post("/tournaments/{tournament_id}/start", response=TOURNAMENT)
def start_tournament(request: HttpRequest, tournament_id: str) -> Json:
    """For the organiser and staff."""
    return _shown(request, organising.start(_seen(request, tournament_id), member_of(request)))


def _seen(request: HttpRequest, tournament_id: str) -> str:
    return visible_tournament(tournament_id, caller_of(request)).pk


def _shown(request: HttpRequest, tournament: Tournament) -> Json:
    return tournament_payload(tournament, caller_of(request).member_id)
