"""Opening a table and filling it."""

from functools import partial
from typing import Any

from django.http import HttpRequest
from ninja import Field
from pydantic import StrictInt

from games.actions import challenges, invitations, tables
from games.actions.promised_seed import take_promised_seed
from games.api.answers import MATCH, shown
from games.api.bodies import Body
from games.api.callers import member_of
from games.api.routes import router
from games.engine.caller import caller_of
from games.engine.reading import read_table
from games.engine.setup import Setup
from games.models import Pace, Visibility
from games.rules import GAMES
from games.rules.events import Json


class Joining(Body):
    entropy: str = Field("", description="Up to 64 letters and digits, mixed into every shuffle.")


class NewTable(Joining):
    game: str = Field(examples=list(GAMES))
    seats: StrictInt = Field(examples=[3])
    options: dict[str, Any] | None = Field(None, examples=[{}])
    pace: str | None = Field(None, examples=Pace.values)
    turn_seconds: StrictInt | None = Field(None, examples=[45])
    visibility: str = Field(Visibility.PUBLIC.value, examples=Visibility.values)
    rated: bool = False
    remind_only: bool = False
    invitees: list[str] = Field([], description="Names. Their seats are kept until they answer.")


class NewBot(Body):
    bot: str = "plain"
    speed: str = ""


class Invitee(Body):
    name: str


NO_ENTROPY = Joining(entropy="")
PLAIN_BOT = NewBot()


@router.post("/matches", response=MATCH)
def open_table(request: HttpRequest, table: NewTable) -> Json:
    setup = Setup(
        game=table.game,
        seats=table.seats,
        options=table.options or {},
        pace=table.pace or Pace.LIVE,
        turn_seconds=table.turn_seconds,
        visibility=table.visibility,
        rated=table.rated,
        remind_only=table.remind_only,
        practice_clock=table.turn_seconds is not None,
    )
    host = member_of(request)
    opening = partial(tables.open_table, host, setup, entropy=table.entropy, with_orders=False)
    if not table.invitees:
        return shown(request, opening())
    match_id = challenges.open_for(host, table.invitees, lambda: opening().id)
    return shown(request, read_table(match_id).table)


@router.post("/matches/{match_id}/join", response=MATCH)
def join(request: HttpRequest, match_id: str, joining: Joining = NO_ENTROPY) -> Json:
    """The match starts when its last seat is taken."""
    table = tables.join(match_id, member_of(request), joining.entropy, with_orders=False)
    return shown(request, table)


@router.post("/matches/{match_id}/leave", response=MATCH)
def leave_table(request: HttpRequest, match_id: str) -> Json:
    """Before the start only. To resign, send the move `leave`."""
    return shown(request, tables.leave_table(match_id, member_of(request)))


@router.post("/matches/{match_id}/bots", response=MATCH)
def add_bot(request: HttpRequest, match_id: str, bot: NewBot = PLAIN_BOT) -> Json:
    return shown(request, tables.add_bot(match_id, member_of(request), bot.bot, bot.speed))


@router.post("/matches/{match_id}/start", response=MATCH)
def start_with_those_present(request: HttpRequest, match_id: str) -> Json:
    return shown(request, tables.start_now(match_id, member_of(request)))


@router.post("/matches/{match_id}/invitations", response=MATCH)
def invite(request: HttpRequest, match_id: str, invitee: Invitee) -> Json:
    return shown(request, invitations.invite(match_id, member_of(request), invitee.name))


@router.post("/matches/{match_id}/rematch", response=MATCH)
def rematch(request: HttpRequest, match_id: str, joining: Joining = NO_ENTROPY) -> Json:
    """Opens the rematch or joins it, and answers with the new match."""
    seed = take_promised_seed(request)
    # The table page's Rematch button comes here too, without a token.
    by_page = not caller_of(request).token_id
    table = invitations.rematch(
        match_id, member_of(request), joining.entropy, seed, with_orders=by_page
    )
    return shown(request, table)
