"""Parsing a device's response to a WebAuthn challenge."""

from typing import Annotated, Literal

from django.db import Error
from django.forms import Form
from pydantic import BaseModel, Field, ValidationError

Base64 = Annotated[str, Field(pattern="^[A-Za-z0-9_=-]*$")]


class _Response(BaseModel):
    clientDataJSON: Base64
    attestationObject: Base64 | None = None
    authenticatorData: Base64 | None = None
    signature: Base64 | None = None
    userHandle: Base64 | None = None


class _Answer(BaseModel):
    """The parts that are checked. allauth stores an answer whole, so the rest is dropped."""

    id: Base64
    rawId: Base64
    type: Literal["public-key"] = "public-key"
    response: _Response


def read_answer(sent: str) -> dict[str, object]:
    """The data for allauth's forms, which refuse the empty credential of a malformed answer."""
    try:
        credential = _Answer.model_validate_json(sent).model_dump(exclude_none=True)
    except ValidationError:
        credential = {}
    return {"credential": credential, "passwordless": True}


def is_accepted(answer: Form) -> bool:
    try:
        return answer.is_valid()
    except Error:
        raise
    except Exception:
        # The parts hold JSON and CBOR. fido2 does not validate them, so a malformed one can raise
        # nearly anything, from IndexError to RecursionError.
        return False
