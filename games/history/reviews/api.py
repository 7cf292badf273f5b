"""The review of one's own decisions in a finished match, and trying one again."""

from typing import Any, Literal

from django.http import HttpRequest
from pydantic import BaseModel, StrictInt

from games.access.caller import caller_of, member_of
from games.access.matches import visible_match
from games.history.reviews import asking
from games.history.reviews.payloads import review_payload
from games.refusals import Refusal
from games.rules.events import Json
from games.serving.answers import MATCH, or_refusal, shown
from games.serving.bodies import Body
from games.serving.router import router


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
    reason: str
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
    summary: str | None
    costliest: list[Lesson]
    best: Lesson | None
    setbacks: list[Setback]


class TryAgain(Body):
    step: StrictInt


@router.post("/matches/{match_id}/review", response=or_refusal(Review))
def ask_for_review(request: HttpRequest, match_id: str) -> Json:
    """Queues a review of your decisions in a finished match. Asking again does no more work."""
    match = visible_match(match_id, caller_of(request))
    return review_payload(asking.ask_for_review(match, member_of(request)), match)


@router.get("/matches/{match_id}/review", response=or_refusal(Review))
def get_review(request: HttpRequest, match_id: str) -> Json:
    """The review that you asked for, or its progress."""
    match = visible_match(match_id, caller_of(request))
    if (review := member_of(request).reviews.filter(match=match).first()) is None:
        raise Refusal("no_review")
    return review_payload(review, match)


@router.post("/matches/{match_id}/try-again", response=MATCH)
def try_again(request: HttpRequest, match_id: str, body: TryAgain) -> Json:
    """Answers with a new match against bots, from your position at that step."""
    match = visible_match(match_id, caller_of(request))
    return shown(request, asking.try_again(match, member_of(request), body.step))
