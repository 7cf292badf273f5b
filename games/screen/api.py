"""The API's routes for pairing and unpairing a screen."""

from datetime import datetime

from django.http import HttpRequest
from ninja import Status
from pydantic import BaseModel

from games.access.caller import caller_of, member_of
from games.rules.events import Json
from games.screen import pairing
from games.serving.answers import NOTHING, or_refusal
from games.serving.bodies import Body
from games.serving.router import router
from games.tournaments.listing import visible_tournament


class ScreenCode(Body):
    code: str
    tournament: str = ""


class PairedScreen(BaseModel):
    id: int
    paired_at: datetime


class PairedScreens(BaseModel):
    screens: list[PairedScreen]


@router.get("/me/screens", response=or_refusal(PairedScreens))
def list_screens(request: HttpRequest) -> Json:
    screens = member_of(request).screens.order_by("pk")
    return {"screens": list(screens.values(*PairedScreen.model_fields))}


@router.post("/me/screens", response=or_refusal(PairedScreen))
def pair_screen(request: HttpRequest, asked: ScreenCode) -> Json:
    """Pairs the screen that shows `code`. With a `tournament`'s id, the screen shows that."""
    chosen = asked.tournament and visible_tournament(asked.tournament, caller_of(request)).pk
    screen = pairing.pair(request, asked.code, chosen)
    return {"id": screen.pk, "paired_at": screen.paired_at}


@router.delete("/me/screens/{screen_id}", response=NOTHING)
def unpair_screen(request: HttpRequest, screen_id: int) -> Status[None]:
    pairing.unpair(member_of(request), screen_id)
    return Status(204, None)
