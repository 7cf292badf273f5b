"""The JSON that a client sends, held to the same limits on a socket and over the API."""

from typing import Annotated, Any

from pydantic import Field, StrictInt
from pydantic_core import from_json

from games.refusals import Refusal

# Room for the longest line of chat, in emoji that a program has escaped.
LONGEST_MESSAGE = 8192

Count = Annotated[StrictInt, Field(ge=0, lt=2**31)]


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
