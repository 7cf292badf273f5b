"""The API's routes for a match's record and replay, and the leaderboard."""

from typing import Any

from django.http import HttpRequest
from ninja import Query
from pydantic import BaseModel

from games.access.api_auth import ANYBODY, OPTIONAL_SIGN_IN, PUBLIC
from games.access.caller import caller_of
from games.access.matches import visible_match
from games.engine.records import record_of
from games.history import scores
from games.history.frames import frames_of
from games.history.nights import night_of
from games.lists.paging import page_of
from games.rules.events import Json
from games.serving import answers
from games.serving.answers import or_refusal
from games.serving.bodies import LARGEST
from games.serving.router import router


@router.get("/matches/{match_id}/record", response=answers.or_refusal(dict[str, Any]), **PUBLIC)
def get_record(request: HttpRequest, match_id: str) -> Json:
    """The record of a finished match, which `cardclub verify` reads."""
    return record_of(visible_match(match_id, caller_of(request)))


@router.get("/matches/{match_id}/replay", response=answers.or_refusal(answers.Replay), **PUBLIC)
def get_replay(
    request: HttpRequest,
    match_id: str,
    eyes: str | None = None,
    start: int = Query(0, ge=0, le=LARGEST),  # type: ignore[type-arg]
) -> Json:
    """The match step by step. `eyes` chooses whose cards show: a seat's number, `all` or `none`.

    Other seats' cards are shown only once the match is finished.
    """
    caller = caller_of(request)
    return frames_of(visible_match(match_id, caller), caller.member_id, eyes, start)


class NightPlayer(BaseModel):
    place: int
    name: str
    points: float
    played: int
    firsts: int


class Night(BaseModel):
    matches: list[str]
    standings: list[NightPlayer]


@router.get("/matches/{match_id}/night", response=or_refusal(Night), **PUBLIC)
def get_night(request: HttpRequest, match_id: str) -> Json:
    """The finished matches of a match's night that the caller may see, and their score."""
    caller = caller_of(request)
    matches, score = night_of(caller, visible_match(match_id, caller))
    return {"matches": [row.id for row in matches], "standings": [line._asdict() for line in score]}


PAGE = 50


class Scorer(BaseModel):
    name: str
    place: int
    points: float
    played: int
    firsts: int


class Leaderboard(BaseModel):
    period: str
    standings: list[Scorer]
    next_page: int | None


@router.get(
    "/leaderboard", response=or_refusal(Leaderboard), auth=ANYBODY, openapi_extra=OPTIONAL_SIGN_IN
)
def leaderboard(request: HttpRequest, period: str = "month", game: str = "", page: int = 1) -> Json:
    """Tournament-style points. `period` is `month`, `year`, or one such as 2027-03 or 2027."""
    span = scores.Period.named(period)
    found = page_of(scores.standings(caller_of(request), span, game), page, PAGE)
    figures = ("place", "points", "played", "firsts")
    return {
        "period": span.key,
        "standings": [
            {"name": score.member.name, **{name: getattr(score, name) for name in figures}}
            for score in found
        ],
        "next_page": found.next_page_number() if found.has_next() else None,
    }
