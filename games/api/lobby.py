"""What the lobby offers: its news, "Play anyone", saved house rules and the points' tables."""

from typing import Any

from django.http import HttpRequest
from ninja import Field, Status
from pydantic import BaseModel, StrictInt

from accounts.blocks import blocked_ids
from games.actions import announcements, play_anyone, setups
from games.api.answers import MATCH, or_refusal, shown
from games.api.bodies import Body
from games.api.callers import ANYBODY, OPTIONAL_SIGN_IN, member_of
from games.api.routes import router
from games.api.tables import PLAIN_BOT, Joining, NewBot
from games.engine.caller import caller_of
from games.models import Pace
from games.queries import club_news, lobby, scores
from games.queries.paging import page_of
from games.queries.payloads import milliseconds
from games.refusals import Refusal
from games.rules import GAMES
from games.rules.events import Json

PAGE = 50
NOTHING = or_refusal(None, 204)


class Wish(Joining):
    game: str = Field(examples=list(GAMES))
    pace: str = Field(Pace.LIVE.value, examples=Pace.values)


class Pinning(Body):
    text: str = Field(description="Markdown: emphasis, links and lists.")
    days: StrictInt | None = Field(None, ge=1, le=365)
    notify: bool = False
    post: bool = False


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


class Waiting(BaseModel):
    game: str
    pace: str
    waiting: int


class Win(BaseModel):
    match: str
    game: str
    name: str
    ended_at: int


class Lobby(BaseModel):
    announcement: str | None
    play_anyone: list[Waiting]
    results: list[Win]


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


@router.get("/lobby", response=or_refusal(Lobby))
def get_lobby(request: HttpRequest) -> Json:
    member = member_of(request)
    kept_apart, pinned = blocked_ids(member.pk), club_news.announcement()
    return {
        "announcement": pinned and pinned.text,
        "play_anyone": [
            {"game": wish.game.key, "pace": wish.pace, "waiting": wish.waiting}
            for wish in lobby.wishes(member, kept_apart)
        ],
        "results": [
            {"match": match, "game": game, "name": name, "ended_at": milliseconds(at.timestamp())}
            for match, game, name, at in club_news.recent_wins(caller_of(request), kept_apart)
        ],
    }


@router.post("/play-anyone", response=MATCH)
def seek(request: HttpRequest, wish: Wish) -> Json:
    """Seats you with others who want the same. The match starts when there are enough."""
    table = play_anyone.play_anyone(
        member_of(request), wish.game, wish.pace, wish.entropy, with_orders=False
    )
    return shown(request, table)


@router.post("/matches/{match_id}/fill", response=MATCH)
def fill_with_bots(request: HttpRequest, match_id: str, bot: NewBot = PLAIN_BOT) -> Json:
    """Gives every free seat to a bot, and so starts the match."""
    table = play_anyone.fill_with_bots(match_id, member_of(request), bot.bot, bot.speed)
    return shown(request, table)


@router.put("/announcement", response=NOTHING)
def pin(request: HttpRequest, pinning: Pinning) -> Status[None]:
    """For staff. `notify` sends it to the members, and `post` to the club's channel."""
    _check_staff(request)
    announcements.pin(**pinning.model_dump())
    return Status(204, None)


@router.delete("/announcement", response=NOTHING)
def unpin(request: HttpRequest) -> Status[None]:
    _check_staff(request)
    announcements.unpin()
    return Status(204, None)


@router.get("/me/house-rules", response=or_refusal(AllSavedRules))
def list_house_rules(request: HttpRequest) -> Json:
    return {"house_rules": list(member_of(request).house_rules.values(*SavedRules.model_fields))}


@router.post("/me/house-rules", response=or_refusal(SavedRules))
def save_house_rules(request: HttpRequest, rules: NamedRules) -> Json:
    """Replaces your rules of that name for the game."""
    saved = setups.save_house_rules(member_of(request), rules.game, rules.name, rules.options)
    return {name: getattr(saved, name) for name in SavedRules.model_fields}


@router.delete("/me/house-rules/{rules_id}", response=NOTHING)
def delete_house_rules(request: HttpRequest, rules_id: int) -> Status[None]:
    setups.delete_house_rules(member_of(request), rules_id)
    return Status(204, None)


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


def _check_staff(request: HttpRequest) -> None:
    if not member_of(request).is_staff:
        raise Refusal("not_staff")
