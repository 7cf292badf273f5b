from typing import Any

from django.core.exceptions import RequestDataTooBig
from django.http import HttpRequest
from ninja.parser import Parser

from games.live.messages import read_object
from games.refusals import Refusal


class SmallJsonParser(Parser):
    """Holds a request's body to the same limits as a socket's message."""

    def parse_body(self, request: HttpRequest) -> dict[str, Any]:
        try:
            return read_object(request.body)
        except RequestDataTooBig:
            raise Refusal("too_large") from None
