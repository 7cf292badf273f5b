"""What a client may send on a match's socket, parsed once."""

from typing import Annotated, Any, Literal

from pydantic import BaseModel, Field, StrictInt, ValidationError
from pydantic_core import from_json

from games.refusals import Refusal

# Room for the longest line of chat, in emoji that a program has escaped.
LONGEST_MESSAGE = 8192

Count = Annotated[StrictInt, Field(ge=0, lt=2**31)]


class MoveMessage(BaseModel):
    type: Literal["move"] = "move"
    move: str
    step: Count
    key: Annotated[str, Field(min_length=1)]


class SeenMessage(BaseModel):
    revision: Count
    chat: bool = False


class SyncMessage(BaseModel):
    pass


Message = MoveMessage | SeenMessage | SyncMessage
_TYPES: dict[str, type[Message]] = {"move": MoveMessage, "seen": SeenMessage, "sync": SyncMessage}


def read_object(text: str | bytes) -> dict[str, Any]:
    if len(text) > LONGEST_MESSAGE:
        raise Refusal("too_large")
    try:
        sent = from_json(text)
    except ValueError:
        raise Refusal("bad_message", cause="it is not JSON") from None
    if not isinstance(sent, dict):
        raise Refusal("bad_message", cause="it is not a JSON object")
    return sent


def parse(sent: dict[str, Any]) -> Message:
    kind = sent.get("type", "move")
    if not isinstance(kind, str) or kind not in _TYPES:
        raise Refusal("bad_message", cause=f"type must be one of {', '.join(_TYPES)}")
    try:
        return _TYPES[kind].model_validate(sent)
    except ValidationError as error:
        first = error.errors()[0]
        raise Refusal("bad_message", cause=f"{first['loc'][0]}: {first['msg']}") from None
