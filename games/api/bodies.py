"""What all requests' bodies have in common."""

from difflib import get_close_matches
from typing import Any

from django.http import HttpRequest
from ninja.parser import Parser
from pydantic import BaseModel, model_validator

from games.client_json import read_object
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
