"""Setting up a tournament, entering it, and reading its standings."""

from datetime import datetime
from typing import Any

from django.http import HttpRequest
from django.utils import timezone
from ninja import Field
from pydantic import BaseModel, StrictInt

from games.access.api_auth import ANYBODY, OPTIONAL_SIGN_IN
from games.access.caller import caller_of, member_of
from games.models import Tournament, Visibility
from games.rules import GAMES
from games.rules.events import Json
from games.serving.answers import or_refusal
from games.serving.bodies import Body
from games.serving.router import router
from games.tournaments import entering, gathering, organising
from games.tournaments.listing import visible_tournament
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
    remind_only: bool = Field(False, description="A friendly evening has no clock.")
    description: str | None = None
    call_url: str | None = Field(None, description="The link to the players' own call.")


class Invitations(Body):
    names: list[str] = Field(min_length=1, max_length=entering.MOST_ENTRANTS, examples=[["Bo"]])
    enter: bool = Field(False, description="Signs them up, in place of asking them.")


class PlayerHelp(Body):
    name: str = Field(examples=["Bo"])
    size: StrictInt = Field(0, description="Of the head start: 0 for none, up to 4.")
    hints: bool = False


class WeeklySeries(BaseModel):
    id: str
    weekday: int
    hour: str
    time_zone: str


class Person(BaseModel):
    name: str
    state: str
    notice: str | None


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
    removed: bool


class LaterRound(BaseModel):
    number: int
    opponents: list[str | None]


class NextRound(Body):
    round: StrictInt | None = Field(None, description="The number of the round to start.")


class OwnEntry(BaseModel):
    state: str
    checked_in: bool
    in_final: bool | None
    later_rounds: list[LaterRound]
    matches: list[str]


class TournamentAnswer(BaseModel):
    id: str
    name: str
    description: str
    call_url: str | None
    kind: str
    status: str
    paused: bool
    stuck: bool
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
    remind_only: bool
    weekly: bool
    series: WeeklySeries | None
    following: str | None
    people: list[Person] | None
    visibility: str
    rated: bool
    starts_at: int | None
    next_round_at: int | None
    rounds: list[TournamentRound]
    standings: list[Standing]
    you: OwnEntry | None


TOURNAMENT = or_refusal(TournamentAnswer)
WHICHEVER_IS_NEXT = NextRound(round=None)


@router.post("/tournaments", response=TOURNAMENT)
def create_tournament(request: HttpRequest, new: NewTournament) -> Json:
    """Creates a tournament. You become its organiser, but are not entered in it."""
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
        no_clock=new.remind_only,
        description=new.description or "",
        call_url=new.call_url or "",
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
    """Enters you. A latecomer plays from the next round. At an evening, check in as well."""
    return _shown(request, entering.join(_seen(request, tournament_id), member_of(request)))


@router.post("/tournaments/{tournament_id}/leave", response=TOURNAMENT)
def leave_tournament(request: HttpRequest, tournament_id: str) -> Json:
    return _shown(request, entering.leave(_seen(request, tournament_id), member_of(request)))


@router.post("/tournaments/{tournament_id}/check-in", response=TOURNAMENT)
def check_in(request: HttpRequest, tournament_id: str) -> Json:
    """Check-in opens an hour before an evening's `starts_at`, or at once if it has none."""
    return _shown(request, entering.check_in(_seen(request, tournament_id), member_of(request)))


@router.post("/tournaments/{tournament_id}/start", response=TOURNAMENT)
def start_tournament(request: HttpRequest, tournament_id: str) -> Json:
    """Starts the tournament now. Only its organiser and staff may."""
    return _shown(request, organising.start(_seen(request, tournament_id), member_of(request)))


@router.post("/tournaments/{tournament_id}/next-round", response=TOURNAMENT)
def start_next_round(
    request: HttpRequest, tournament_id: str, asked: NextRound = WHICHEVER_IS_NEXT
) -> Json:
    """Starts the next round now, unless it has begun. Only its organiser and staff may."""
    seen, member = _seen(request, tournament_id), member_of(request)
    return _shown(request, organising.skip_break(seen, member, asked.round))


@router.post("/tournaments/{tournament_id}/invitations", response=TOURNAMENT)
def invite_to_tournament(request: HttpRequest, tournament_id: str, asked: Invitations) -> Json:
    """The organiser invites members by name: all of them, or with a refusal none."""
    seen, members = _seen(request, tournament_id), gathering.members_named(asked.names)
    return _shown(request, gathering.invite(seen, member_of(request), members, enter=asked.enter))


@router.put("/tournaments/{tournament_id}/help", response=TOURNAMENT)
def help_in_tournament(request: HttpRequest, tournament_id: str, given: PlayerHelp) -> Json:
    """The organiser of a friendly tournament gives a player a head start or hints."""
    seen, (member,) = _seen(request, tournament_id), gathering.members_named([given.name])
    return _shown(
        request,
        gathering.give_help(seen, member_of(request), member, size=given.size, hints=given.hints),
    )


def _seen(request: HttpRequest, tournament_id: str) -> str:
    return visible_tournament(tournament_id, caller_of(request)).pk


def _shown(request: HttpRequest, tournament: Tournament) -> Json:
    return tournament_payload(tournament, request.user)
