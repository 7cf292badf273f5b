"""The review of one's own decisions in a finished match, and trying one again."""

from typing import Any, Literal

from django.http import HttpRequest
from pydantic import BaseModel, StrictInt

from games.actions import reviews
from games.api.answers import MATCH, or_refusal, shown
from games.api.bodies import Body
from games.api.callers import member_of
from games.api.routes import router
from games.engine.caller import caller_of
from games.queries.access import visible_match
from games.queries.reviews import review_payload
from games.refusals import Refusal
from games.rules.events import Json


class Weighed(BaseModel):
    move: str
    words: str
    odds: float
    odds_words: str


class Lesson(BaseModel):
    step: int
    deal: int | None
    view: dict[str, Any]
    goal: str
    made: Weighed
    other: Weighed
    error: float
    went_well: bool | None


class Setback(BaseModel):
    deal: int
    cause: Literal["mistake", "bad_luck", "long_odds"]
    step: int
    goal: str
    odds: float
    odds_words: str


class Review(BaseModel):
    match: str
    seat: int
    status: Literal["working", "done", "failed"]
    decisions: int | None
    done: int
    costliest: list[Lesson]
    best: Lesson | None
    setbacks: list[Setback]


class TryAgain(Body):
    step: StrictInt


@router.post("/matches/{match_id}/review", response=or_refusal(Review))
def ask_for_review(request: HttpRequest, match_id: str) -> Json:
    """Has your decisions in a finished match judged. Asking again does no more work."""
    match = visible_match(match_id, caller_of(request))
    return review_payload(reviews.ask_for_review(match, member_of(request)), match.game)


@router.get("/matches/{match_id}/review", response=or_refusal(Review))
def get_review(request: HttpRequest, match_id: str) -> Json:
    """The review that you asked for, or how far it has come."""
    match = visible_match(match_id, caller_of(request))
    if (review := member_of(request).reviews.filter(match=match).first()) is None:
        raise Refusal("no_review")
    return review_payload(review, match.game)


@router.post("/matches/{match_id}/try-again", response=MATCH)
def try_again(request: HttpRequest, match_id: str, body: TryAgain) -> Json:
    """Answers with a new match against bots, from your position at that step."""
    match = visible_match(match_id, caller_of(request))
    return shown(request, reviews.try_again(match, member_of(request), body.step))
