"""What all requests' bodies have in common."""

from difflib import get_close_matches
from typing import Annotated, Any

from django.http import HttpRequest
from ninja.parser import Parser
from pydantic import BaseModel, Field, StrictInt, model_validator
from pydantic_core import from_json

from games.refusals import Refusal


class Body(BaseModel):
    """Unknown keys are ignored, but a misspelt `visibility` must not open a public table."""

    @model_validator(mode="before")
    @classmethod
    def _refuse_misspelt_keys(cls, given: Any) -> Any:
        if isinstance(given, dict):
            missing = cls.model_fields.keys() - given.keys()
            for key in sorted(given.keys() - cls.model_fields.keys()):
                if meant := get_close_matches(key[:40].lower(), missing, n=1, cutoff=0.8):
                    raise Refusal("bad_message", cause=f"{key[:40]!a} should be {meant[0]!a}")
        return given


class SmallJsonParser(Parser):
    """Applies the limits of a socket's message to a request's body."""

    def parse_body(self, request: HttpRequest) -> dict[str, Any]:
        return read_object(request.body)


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


LARGEST = 2**31 - 1
