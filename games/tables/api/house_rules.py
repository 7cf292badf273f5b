"""The API's routes for a member's saved house rules."""

from typing import Any

from django.http import HttpRequest
from ninja import Field, Status
from pydantic import BaseModel

from accounts.name_order import alphabetical
from games.access.caller import member_of
from games.rules import GAMES
from games.rules.events import Json
from games.serving.answers import NOTHING, or_refusal
from games.serving.bodies import Body
from games.serving.router import router
from games.tables import setups


class NamedRules(Body):
    game: str = Field(examples=list(GAMES))
    name: str
    options: dict[str, Any]


class SavedRules(BaseModel):
    id: int
    game: str
    name: str
    options: dict[str, Any]


class AllSavedRules(BaseModel):
    house_rules: list[SavedRules]


@router.get("/me/house-rules", response=or_refusal(AllSavedRules))
def list_house_rules(request: HttpRequest) -> Json:
    saved = member_of(request).house_rules.order_by("game", alphabetical())
    return {"house_rules": list(saved.values(*SavedRules.model_fields))}


@router.post("/me/house-rules", response=or_refusal(SavedRules))
def save_house_rules(request: HttpRequest, rules: NamedRules) -> Json:
    """Replaces your rules of that name for the game."""
    saved = setups.save_house_rules(member_of(request), rules.game, rules.name, rules.options)
    return {name: getattr(saved, name) for name in SavedRules.model_fields}


@router.delete("/me/house-rules/{rules_id}", response=NOTHING)
def delete_house_rules(request: HttpRequest, rules_id: int) -> Status[None]:
    setups.delete_house_rules(member_of(request), rules_id)
    return Status(204, None)
