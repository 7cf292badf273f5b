"""The API's response schemas. docs/programmers/api.md explains the fields."""

from typing import Any, Literal

from django.http import HttpRequest
from pydantic import BaseModel

from games.access.caller import caller_of
from games.engine.payloads import match_payload
from games.engine.table import Table
from games.rules.events import Json

StatusName = Literal["open", "playing", "finished", "cancelled"]
REFUSALS = frozenset({400, 401, 403, 404, 409, 413, 429, 503})


class Refused(BaseModel):
    code: str
    detail: str


class SeatSummary(BaseModel):
    name: str | None
    bot: str | None
    place: int | None


class Summary(BaseModel):
    id: str
    game: str
    options: dict[str, Any]
    size: int
    pace: str
    turn_seconds: int
    remind_only: bool
    visibility: str
    rated: bool
    commitment: str
    status: StatusName
    step: int


class Listed(Summary):
    seats: list[SeatSummary]
    created_at: int
    ended_at: int | None


class Listing(BaseModel):
    matches: list[Listed]
    next_page: int | None


class Seat(SeatSummary):
    face: str | None
    guest: bool
    link_made: bool
    head_start: int
    hints: bool
    speed: str | None
    missed: int
    stand_in: bool
    stood_in: bool
    left: Literal["resigned", "forfeited", "suspended", "removed"] | None
    away_until: int | None
    wants_cancel: bool
    rating: int | None
    rating_change: int | None


class Wait(BaseModel):
    kind: str
    seats: list[int]
    since: int
    next_seat: int | None


class Clock(BaseModel):
    seat: int | None
    started: int
    due: int
    resumes: int | None


class Action(BaseModel):
    action: str
    seat: int | None
    allowed_from: int | None


class Mine(BaseModel):
    queued: str | None
    ask: str
    ask_always: bool
    challenge_held: bool
    last_swap: bool
    locked_until: int | None
    last_chance: bool
    place: int | None
    seen: int
    chat_seen: int


class Match(Summary):
    revision: int
    practice: bool
    tried_from: str | None
    host_starts: bool
    anybody_starts_at: int | None
    you: int | None
    cover: str | None
    legal: list[str]
    actions: list[Action]
    view: dict[str, Any] | None
    seats: list[Seat]
    wait: Wait | None
    paused_until: int | None
    waits_until: int | None
    clocks: list[Clock]
    mine: Mine | None
    rematch: str | None
    call_url: str | None
    now: int


class EveningAtHand(BaseModel):
    id: str
    member: int
    name: str
    checked_in: bool


class Me(BaseModel):
    name: str
    face: str
    turns: list[str]
    evenings: list[EveningAtHand]


class Hint(BaseModel):
    move: str
    reason: str
    step: int


class ChatLine(BaseModel):
    revision: int
    at: int
    seat: int | None
    name: str
    text: str


class Chat(BaseModel):
    chat: list[ChatLine]


class Frame(BaseModel):
    step: int
    at: int
    missed: bool
    stand_in: bool
    events: list[dict[str, Any]]
    view: dict[str, Any]
    wait: Wait | None


class Replay(BaseModel):
    frames: list[Frame]
    next: int | None
    steps: int


def or_refusal(answer: object, status: int = 200) -> dict[object, object]:
    return {status: answer, REFUSALS: Refused}


MATCH = or_refusal(Match)


def shown(request: HttpRequest, table: Table) -> Json:
    return match_payload(table, caller_of(request).member_id, covered="covered" in request.GET)


NOTHING = or_refusal(None, 204)
