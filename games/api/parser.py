from typing import Any

from django.http import HttpRequest
from ninja.parser import Parser

from games.client_json import read_object


class SmallJsonParser(Parser):
    """Holds a request's body to the same limits as a socket's message."""

    def parse_body(self, request: HttpRequest) -> dict[str, Any]:
        return read_object(request.body)
