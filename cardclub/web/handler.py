"""Django's ASGI handler, which here runs a request's middleware and view in one thread call."""

from io import BytesIO
from typing import IO, Any

from asgiref.sync import sync_to_async
from django.core.exceptions import TooManyFieldsSent
from django.core.handlers.asgi import ASGIHandler
from django.http import HttpRequest, HttpResponseBase

from cardclub.web.bad_input import MALFORMED, bad_request
from games.access.caller import request_of


class OneThreadHandler(ASGIHandler):
    """Django would switch threads for each hook of each middleware, some twenty times a request.

    Every view here is synchronous, so those switches gain nothing.
    """

    def load_middleware(self, is_async: bool = False) -> None:
        super().load_middleware(is_async=False)

    async def handle(self, scope: Any, receive: Any, send: Any) -> None:
        """A static file is sent from the event loop, as a thread costs more than the file."""
        if scope["path"].startswith("/static/"):
            request, refusal = self.create_request({**scope, "root_path": ""}, BytesIO())
            await self.send_response(refusal or self.get_response(request), send)
        else:
            await super().handle(scope, receive, send)

    async def get_response_async(self, request: HttpRequest) -> HttpResponseBase:
        return await sync_to_async(self.get_response)(request)

    def create_request(self, scope: Any, body_file: IO[bytes]) -> Any:
        """Django parses Content-Type here, before any middleware, and would answer with a 500."""
        try:
            return super().create_request(scope, body_file)
        except MALFORMED:
            return None, bad_request(request_of(scope), "its Content-Type is malformed")
        except TooManyFieldsSent:  # A charset makes Django parse the query string too.
            return None, bad_request(request_of(scope), "its address has too many parameters")
