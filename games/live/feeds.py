"""Keeps open pages current over their sockets, with one read for all who are looking.

A feed says what each page should show, as plain values. Only what differs from the last time is
sent, and equal values are rendered once for each language and time zone.
"""

import asyncio
import logging
import time
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from typing import Any, ClassVar, Generic, NamedTuple, Self, TypeVar

from django.http import HttpRequest
from django.template import Context, Engine
from django.utils import timezone, translation

from accounts.club import club_settings
from games.engine.broadcast import News
from games.engine.encoding import as_json
from games.live.consumers import ClubSocket
from games.live.hub import hub
from games.refusals import Refusal
from games.rules.events import Json
from games.socket_database import off_loop

Values = Mapping[str, Any]

# js/live-regions.js puts the page's own token in its place.
TOKEN_TO_FILL = "pushed"
RETRY_SECONDS = 2
# Sockets are sent to a few at a time, or a crowd would hold up a move.
AT_A_TIME = 20
BREATH_SECONDS = 0.004

logger = logging.getLogger(__name__)


class View(NamedTuple):
    """What one page should show now.

    Values are compared with `==`, so they must be plain data that is never changed afterwards. A
    model would be compared by its key alone.
    """

    regions: Mapping[str, Values] = {}
    """By template. It sees only its values, and renders elements with `data-live` and an id."""
    messages: Mapping[str, Json] = {}
    """By `type`."""


class PageSocket(ClubSocket):
    """Sends news, and ignores what the client sends."""

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        if self in hub.sockets:
            await self.strike()


S = TypeVar("S", bound=PageSocket)


class Feed(Generic[S]):
    """The open pages of one thing in this process. It runs for as long as there are any."""

    gather_seconds = 0.1
    rest_seconds = 0.6
    """The least time between two looks, as a list that never rests cannot be read."""
    look_every: float = 30
    """Some changes are announced by nobody, and Redis may lose the others."""
    _running: ClassVar[dict[tuple[type, str], Any]] = {}

    def __init__(self, key: str) -> None:
        self.key = key
        self.shown: dict[S, View] = {}
        """The sockets, each with what it was last sent."""
        self._stirred: set[S] = set()
        self._wanted = asyncio.Event()

    @classmethod
    def join(cls, socket: S, key: str = "") -> Self:
        """Sends the socket its whole view soon, and then each change. It must be in the hub."""
        if (cls, key) not in cls._running:
            cls._running[cls, key] = cls(key)
            hub.spawn(cls._running[cls, key]._run())
        feed: Self = cls._running[cls, key]
        feed.shown[socket] = View()
        feed.stir([socket])
        return feed

    def hear(self, news: News) -> None:
        """Gets all the news, on the event loop. It calls `stir` for what concerns its pages."""
        raise NotImplementedError

    def look(self, sockets: Sequence[S]) -> Mapping[S, View]:
        """Runs on a thread. Its number of queries must not depend on the number of sockets."""
        raise NotImplementedError

    def as_text(self, kind: str, message: Json) -> str:
        return as_json({"type": kind, **message})

    def stir(self, sockets: Iterable[S] | None = None) -> None:
        """Asks for a look for these sockets, or for all."""
        self._stirred.update(self.shown if sockets is None else sockets)
        if self._stirred:
            self._wanted.set()

    async def _run(self) -> None:
        hub.listeners.add(self.hear)
        due = time.monotonic() + self.look_every
        try:
            while self.shown:
                with suppress(TimeoutError):
                    await asyncio.wait_for(self._wanted.wait(), due - time.monotonic())
                await asyncio.sleep(self.gather_seconds)
                if time.monotonic() >= due or len(self._stirred) >= len(self.shown):
                    due = time.monotonic() + self.look_every
                    self.stir()
                await self._tell_stirred()
                await asyncio.sleep(self.rest_seconds)
                self.shown = {s: view for s, view in self.shown.items() if s in hub.sockets}
        finally:
            hub.listeners.discard(self.hear)
            del self._running[type(self), self.key]

    async def _tell_stirred(self) -> None:
        before = {s: self.shown[s] for s in self._stirred & hub.sockets if s in self.shown}
        self._stirred = set()
        self._wanted.clear()
        try:
            changes = await off_loop(self._changes, before) if before else []
        except Exception as error:
            if not isinstance(error, Refusal):  # A refusal means that the database is unreachable.
                logger.exception("Open pages could not be brought up to date")
            await asyncio.sleep(RETRY_SECONDS)
            self.stir(before)
            return
        for number, (socket, view, texts) in enumerate(changes, 1):
            self.shown[socket] = view
            for text in texts:
                if socket in hub.sockets:
                    await socket.send(text)
            if number % AT_A_TIME == 0:
                await asyncio.sleep(BREATH_SECONDS)

    def _changes(self, before: Mapping[S, View]) -> list[tuple[S, View, list[str]]]:
        changes, renderer = [], _Renderer()
        for socket, view in self.look(list(before)).items():
            old = before[socket]
            texts = [
                self.as_text(kind, message)
                for kind, message in view.messages.items()
                if old.messages.get(kind) != message
            ]
            if html := "".join(
                renderer.html(template, values, socket)
                for template, values in view.regions.items()
                if old.regions.get(template) != values
            ):
                texts.append(renderer.message(html))
            if texts:
                changes.append((socket, view, texts))
        return changes


class _Renderer:
    """Lasts for one look."""

    def __init__(self) -> None:
        self._rendered = defaultdict[object, list[tuple[Values, str]]](list)
        self._messages: dict[str, str] = {}

    def html(self, template: str, values: Values, reader: ClubSocket) -> str:
        alike = self._rendered[template, reader.language, reader.zone]
        for earlier, html in alike:
            if earlier == values:
                return html
        user = {"time_zone_known": reader.zone is not None}
        context = Context({"user": user, "csrf_token": TOKEN_TO_FILL, **values})
        vars(context)["request"] = HttpRequest()  # For {% querystring %}.
        zone = reader.zone or club_settings().zone
        with translation.override(reader.language), timezone.override(zone):
            html = Engine.get_default().get_template(template).render(context)
        alike.append((values, html))
        return html

    def message(self, html: str) -> str:
        if html not in self._messages:
            self._messages[html] = as_json({"type": "regions", "html": html})
        return self._messages[html]
