"""What a client may send on a match's socket, parsed once."""

from typing import Annotated, Any, Literal

from pydantic import BaseModel, Field, ValidationError

from games.refusals import Refusal
from games.serving.bodies import Count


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


def parse(sent: dict[str, Any]) -> Message:
    kind = sent.get("type", "move")
    if not isinstance(kind, str) or kind not in _TYPES:
        raise Refusal("bad_message", cause=f"type must be one of {', '.join(_TYPES)}")
    try:
        return _TYPES[kind].model_validate(sent)
    except ValidationError as error:
        first = error.errors()[0]
        raise Refusal("bad_message", cause=f"{first['loc'][0]}: {first['msg']}") from None
