"""Looking at one match."""

from django.http import HttpRequest

from games.access.api_auth import PUBLIC
from games.access.caller import caller_of, member_of
from games.catalog import CATALOG
from games.engine.bots import hint_for
from games.engine.log import chat_lines
from games.engine.payloads import chat_payload
from games.engine.reading import read_table
from games.rules.events import Json
from games.serving import answers
from games.serving.bodies import LARGEST
from games.serving.router import router


@router.get("/matches/{match_id}", response=answers.MATCH, **PUBLIC)
def get_match(request: HttpRequest, match_id: str) -> Json:
    return answers.shown(request, read_table(match_id, caller_of(request)).table)


@router.get("/matches/{match_id}/chat", response=answers.or_refusal(answers.Chat))
def get_chat(request: HttpRequest, match_id: str, before: int = LARGEST) -> Json:
    member_id = member_of(request).pk
    table = read_table(match_id, caller_of(request)).table
    return {"chat": chat_payload(table, table.seated(member_id), chat_lines(table, before=before))}


@router.get("/matches/{match_id}/hint", response=answers.or_refusal(answers.Hint))
def get_hint(request: HttpRequest, match_id: str) -> Json:
    """The sharp bot's move, against bots alone or for a seat that has hints."""
    member_id = member_of(request).pk
    table = read_table(match_id, caller_of(request)).table
    choice = hint_for(table, member_id)
    return {"move": choice.move, "reason": CATALOG[table.game].explain(choice), "step": table.step}
