"""Looking at one match."""

from typing import Any

from django.http import HttpRequest
from ninja import Query

from games.api import answers
from games.api.callers import ANYBODY, OPTIONAL_SIGN_IN, member_of
from games.api.routes import router
from games.catalog import CATALOG
from games.engine.bots import hint_for
from games.engine.caller import caller_of
from games.engine.log import chat_lines
from games.engine.reading import visible_table
from games.queries.access import visible_match
from games.queries.frames import frames_of
from games.queries.payloads import chat_payload
from games.queries.records import record_of
from games.rules.events import Json

PUBLIC: dict[str, Any] = {"auth": ANYBODY, "openapi_extra": OPTIONAL_SIGN_IN}
LARGEST = 2**31 - 1


@router.get("/matches/{match_id}", response=answers.MATCH, **PUBLIC)
def get_match(request: HttpRequest, match_id: str) -> Json:
    return answers.shown(request, visible_table(match_id, caller_of(request).member_id))


@router.get("/matches/{match_id}/record", response=answers.or_refusal(dict[str, Any]), **PUBLIC)
def get_record(request: HttpRequest, match_id: str) -> Json:
    """Of a finished match: what `cardclub verify` reads."""
    return record_of(visible_match(match_id, caller_of(request)))


@router.get("/matches/{match_id}/replay", response=answers.or_refusal(answers.Replay), **PUBLIC)
def get_replay(
    request: HttpRequest,
    match_id: str,
    eyes: str | None = None,
    start: int = Query(0, ge=0, le=LARGEST),  # type: ignore[type-arg]
) -> Json:
    """`eyes` is a seat's number, `all` or `none`. Others' cards are shown once it is finished."""
    caller = caller_of(request)
    return frames_of(visible_match(match_id, caller), caller.member_id, eyes, start)


@router.get("/matches/{match_id}/chat", response=answers.or_refusal(answers.Chat))
def get_chat(request: HttpRequest, match_id: str, before: int = LARGEST) -> Json:
    member_id = member_of(request).pk
    table = visible_table(match_id, member_id)
    return {"chat": chat_payload(table, table.seated(member_id), chat_lines(table, before=before))}


@router.get("/matches/{match_id}/hint", response=answers.or_refusal(answers.Hint))
def get_hint(request: HttpRequest, match_id: str) -> Json:
    """The sharp bot's move, when all the other seats are bots."""
    member_id = member_of(request).pk
    table = visible_table(match_id, member_id)
    choice = hint_for(table, member_id)
    return {"move": choice.move, "reason": CATALOG[table.game].explain(choice), "step": table.step}
