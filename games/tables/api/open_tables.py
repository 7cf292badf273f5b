"""Opening a table and filling it."""

from functools import partial
from typing import Any

from django.http import HttpRequest
from ninja import Field
from pydantic import StrictBool, StrictInt

from games.access.caller import caller_of, member_of
from games.engine.reading import read_table
from games.engine.setup import Setup
from games.models import Pace, Visibility
from games.rules import GAMES
from games.rules.events import Json
from games.serving.answers import MATCH, shown
from games.serving.bodies import Body
from games.serving.router import router
from games.tables import calls, challenges, invitations, level_terms, open_tables, play_on, terms
from games.tables.shared_seats import check_may_join


class Joining(Body):
    entropy: str = Field("", description="Up to 64 letters and digits, mixed into every shuffle.")


class NewTable(Joining):
    game: str = Field(examples=list(GAMES))
    seats: StrictInt | None = Field(
        None, examples=[3], description="Left out, the table takes whoever comes until you start."
    )
    options: dict[str, Any] | None = Field(None, examples=[{}])
    pace: str | None = Field(None, examples=Pace.values)
    turn_seconds: StrictInt | None = Field(None, examples=[45])
    visibility: str = Field(Visibility.PUBLIC.value, examples=Visibility.values)
    rated: bool = False
    remind_only: bool = False
    host_starts: bool = Field(False, description="A full table waits for `POST /start`.")
    call_url: str = Field("", description="A link to the players' own call.")
    invitees: list[str] = Field([], description="Names. Their seats are kept until they answer.")


class PlayingOn(Joining):
    game: str = Field("", description="The same game if left out.", examples=list(GAMES))
    wait: bool = Field(False, description="The table has room for more, and waits for its host.")


class NewBot(Body):
    bot: str = "plain"
    speed: str = ""


class SeatHelp(Body):
    head_start: StrictInt | None = Field(None, examples=[2])
    hints: StrictBool | None = None


class Terms(Body):
    seats: StrictInt | None = Field(None, examples=[5])
    host_starts: StrictBool | None = None
    to_the_end: StrictBool | None = None
    options: dict[str, Any] | None = Field(None, examples=[{}])
    pace: str | None = Field(None, examples=Pace.values)
    turn_seconds: StrictInt | None = Field(None, examples=[45])
    remind_only: StrictBool | None = None
    visibility: str | None = Field(None, examples=Visibility.values)
    rated: StrictBool | None = None


class Call(Body):
    call_url: str = Field(description="A web address, or an empty string for none.")


class Invitee(Body):
    name: str


NO_ENTROPY = Joining(entropy="")
AS_BEFORE = PlayingOn(entropy="", game="", wait=False)
PLAIN_BOT = NewBot()


@router.post("/matches", response=MATCH)
def open_table(request: HttpRequest, table: NewTable) -> Json:
    most = GAMES[table.game].seats[-1] if table.game in GAMES else 0
    setup = Setup(
        game=table.game,
        seats=most if table.seats is None else table.seats,
        options=table.options or {},
        pace=table.pace or Pace.LIVE,
        turn_seconds=table.turn_seconds,
        visibility=table.visibility,
        rated=table.rated,
        remind_only=table.remind_only,
        host_starts=table.host_starts or table.seats is None,
        practice_clock=table.turn_seconds is not None,
        call_url=calls.checked_call_url(table.call_url),
    )
    host = member_of(request)
    opening = partial(open_tables.open_table, host, setup, entropy=table.entropy, with_orders=False)
    if not table.invitees:
        return shown(request, opening())
    match_id = challenges.open_for(host, table.invitees, lambda: opening().id)
    return shown(request, read_table(match_id).table)


@router.post("/matches/{match_id}/join", response=MATCH)
def join(request: HttpRequest, match_id: str, joining: Joining = NO_ENTROPY) -> Json:
    """The match starts when its last seat is taken, unless it waits for its host."""
    check_may_join(match_id, caller_of(request))
    table = open_tables.join(match_id, member_of(request), joining.entropy, with_orders=False)
    return shown(request, table)


@router.post("/matches/{match_id}/leave", response=MATCH)
def leave_table(request: HttpRequest, match_id: str) -> Json:
    """Leaves a table before its match starts. To resign, send the move `leave`."""
    return shown(request, open_tables.leave_table(match_id, member_of(request)))


@router.post("/matches/{match_id}/bots", response=MATCH)
def add_bot(request: HttpRequest, match_id: str, bot: NewBot = PLAIN_BOT) -> Json:
    return shown(request, open_tables.add_bot(match_id, member_of(request), bot.bot, bot.speed))


@router.put("/matches/{match_id}/seats/{seat}/help", response=MATCH)
def set_help(request: HttpRequest, match_id: str, seat: int, given: SeatHelp) -> Json:
    """The host of an open friendly table gives a seat a head start or hints."""
    table = level_terms.set_help(match_id, member_of(request), seat, **given.model_dump())
    return shown(request, table)


@router.put("/matches/{match_id}/terms", response=MATCH)
def change_terms(request: HttpRequest, match_id: str, wanted: Terms) -> Json:
    """The host of an open table changes its terms. What is left out stays as it is."""
    table = terms.change_terms(match_id, member_of(request), **wanted.model_dump(exclude_none=True))
    return shown(request, table)


@router.put("/matches/{match_id}/call", response=MATCH)
def set_call(request: HttpRequest, match_id: str, call: Call) -> Json:
    """The host gives the table a link to the players' own call."""
    return shown(request, calls.set_call(match_id, member_of(request), call.call_url))


@router.post("/matches/{match_id}/start", response=MATCH)
def start_with_those_present(request: HttpRequest, match_id: str) -> Json:
    return shown(request, open_tables.start_now(match_id, member_of(request)))


@router.post("/matches/{match_id}/invitations", response=MATCH)
def invite(request: HttpRequest, match_id: str, invitee: Invitee) -> Json:
    return shown(request, invitations.invite(match_id, member_of(request), invitee.name))


@router.post("/matches/{match_id}/rematch", response=MATCH)
def rematch(request: HttpRequest, match_id: str, joining: Joining = NO_ENTROPY) -> Json:
    """Opens the rematch or joins it, and answers with the new match."""
    table = play_on.rematch(match_id, member_of(request), joining.entropy, with_orders=False)
    return shown(request, table)


@router.post("/matches/{match_id}/play-on", response=MATCH)
def next_of_the_night(request: HttpRequest, match_id: str, wish: PlayingOn = AS_BEFORE) -> Json:
    """Opens the night's next table or joins it, and answers with the new match."""
    return shown(request, play_on.play_on(match_id, member_of(request), **wish.model_dump()))
