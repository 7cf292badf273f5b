"""Clients that ask the club for what an evening's pages and their scripts ask for."""

import asyncio
import gzip
import html
import json
import re
import time
from contextlib import suppress
from itertools import count, cycle
from random import Random, random, uniform
from urllib.parse import urljoin

import orjson
from websockets.exceptions import ConnectionClosed

from tests.bench.pages import AS_A_BROWSER
from tests.bench.tables import dial

# As in the scripts.
RESULT_SECONDS = 9
TURN_COUNT_SECONDS = 30
SEEN_SECONDS = 10
SCREEN_SECONDS = 1.5
SHARE_TO_SET_OFF_IN = 0.7

THINKING_SECONDS = (2, 6)
NAMED_FILE = re.compile(r'(?<!data-href=)["\s](/static/[^"#\s]+)')
IMPORT = re.compile(r'(?:from|^import) "(\.[^"]+)"', re.MULTILINE)


class Browser:
    """One kept connection, and a cache of static files."""

    def __init__(self, port, member=None):
        self.port, self.member, self.cached = port, member, set()
        self._turn, self._streams, self._used = asyncio.Lock(), None, 0
        self.cookie = member["cookie"] if member else ""

    async def fetch(self, path, body=None):
        headers = AS_A_BROWSER | {"Host": f"localhost:{self.port}", "Accept-Encoding": "gzip"}
        sent = b"" if body is None else json.dumps(body).encode()
        if sent:
            headers |= {"Authorization": f"Bearer {self.member['token']}"}
        headers |= {"Cookie": self.cookie, "Content-Length": len(sent)}
        lines = [f"{'POST' if sent else 'GET'} {path} HTTP/1.1"]
        lines += [f"{name}: {value}" for name, value in headers.items()]
        async with self._turn:
            # The club closes a connection that has been idle for a minute.
            if self._streams is None or time.time() - self._used > 45:
                self._streams = await asyncio.open_connection("127.0.0.1", self.port)
            (reader, writer), self._streams = self._streams, None
            writer.write("\r\n".join([*lines, "", ""]).encode() + sent)
            head = (await reader.readuntil(b"\r\n\r\n")).decode().lower()
            answer = await reader.readexactly(int(re.search(r"content-length: (\d+)", head)[1]))
            self._streams, self._used = (reader, writer), time.time()
        assert head.startswith("http/1.1 2"), (path, head, answer[:300])
        return (gzip.decompress(answer) if "content-encoding: gzip" in head else answer).decode(
            errors="replace"
        )

    async def fetch_files(self, page):
        """The files that the page names, with their imports, unless they are in the cache."""
        wanted = NAMED_FILE.findall(page)
        for path in wanted:
            if path not in self.cached:
                self.cached.add(path)
                text = await self.fetch(path)
                wanted += [urljoin(path, each) for each in IMPORT.findall(text)]

    def socket(self, path):
        return dial(f"ws://127.0.0.1:{self.port}{path}", Cookie=self.cookie)


class Evening:
    """What its players share, and what they have measured."""

    def __init__(self, port, tournament_id, match_seconds):
        self.port, self.id, self.match_seconds = port, tournament_id, match_seconds
        self.arrived = self.at_standings = 0
        self.ends, self.last_moves = {}, {}
        self.break_ends = None
        self.lags, self.waits, self.spares = [], [], []

    async def screen(self):
        browser, version = Browser(self.port), ""
        while True:
            scene = await browser.fetch(f"/screen/scene/?tournament={self.id}&version={version}")
            version = orjson.loads(scene)["version"]
            await asyncio.sleep(SCREEN_SECONDS)

    async def chat(self, players, seconds):
        for number, player in enumerate(cycle(players)):
            await asyncio.sleep(seconds)
            path = f"/api/v1/tournaments/{self.id}/chat"
            await player.browser.fetch(path, {"text": f"Well played, table {number}"})
            await player.browser.fetch(path)


class Player:
    def __init__(self, evening, member, has_files):
        self.evening, self.browser = evening, Browser(evening.port, member)
        self.has_files, self.been_at, self.has_come = has_files, None, False
        self.query = ""

    async def attend(self):
        match = None
        while True:
            async with asyncio.TaskGroup() as self.page:
                self._tasks = []
                self._begin(self._count_turns())
                match = await (self._table(match) if match else self._standings())
                for task in self._tasks:
                    task.cancel()

    def _begin(self, work):
        self._tasks.append(self.page.create_task(work))

    async def _load(self, path):
        page = await self.browser.fetch(path)
        if not self.has_files:
            await self.browser.fetch_files(page)
        self.evening.arrived += not self.has_come
        self.has_come = True
        return page

    async def _count_turns(self):
        while True:
            await asyncio.sleep(TURN_COUNT_SECONDS)
            await self.browser.fetch("/api/v1/me")

    async def _listen(self, path, hear=lambda message: None):
        async with self.browser.socket(path) as socket:
            async for text in socket:
                hear(orjson.loads(text))
        raise AssertionError(f"The club closed {path}.")

    def _lead_on(self, news, onward):
        """Sets `onward` to the player's next table, as `leadOn` does."""
        match = news["match"] or news["coming"]
        if news["next_round_at"] and news["round"]:
            self.evening.break_ends = news["next_round_at"] / 1000
        if match in (None, self.been_at):
            return
        self.been_at, self.query = match, "?ahead" if news["coming"] else ""
        spare = (news["next_round_at"] - news["now"]) / 1000 if news["coming"] else 0
        wait = random() * spare * SHARE_TO_SET_OFF_IN
        asyncio.get_running_loop().call_later(wait, onward.put_nowait, match)

    async def _standings(self):
        evening, onward = self.evening, asyncio.Queue()
        page = await self._load(f"/tournaments/{evening.id}/")
        query = html.unescape(re.search(r'data-query="([^"]*)"', page)[1])
        ended, shown = 0, None

        def hear(message):
            nonlocal ended, shown
            if message["type"] == "tournament":
                ended = int(message["version"].partition(".")[2])
                self._lead_on(message, onward)
            elif message["type"] == "regions":
                if shown is not None:
                    ends = list(evening.ends.values())[shown:ended]
                    evening.lags += [time.time() - each for each in ends]
                shown = ended

        self._begin(self._listen(f"/ws/tournaments/{evening.id}/?{query}", hear))
        self._begin(self._listen(f"/ws/lobby/?lines={evening.id}"))
        evening.at_standings += 1
        match = await onward.get()
        evening.at_standings -= 1
        return match

    async def _table(self, match_id):
        """Returns the next table, or None to go to the standings."""
        evening, onward = self.evening, asyncio.Queue()
        await self._load(f"/matches/{match_id}/{self.query}")

        def hear(message):
            if message["type"] == "tournament":
                self._lead_on(message, onward)

        self._begin(self._listen(f"/ws/tournaments/{evening.id}/", hear))
        self._begin(self._play(match_id, onward))
        return await onward.get() or (self.been_at if self.been_at != match_id else None)

    async def _play(self, match_id, onward):
        evening, seen_at, keys, first = self.evening, 0, count(), True
        lasts = Random(match_id).uniform(*evening.match_seconds)
        stop_at = evening.last_moves.setdefault(match_id, time.time() + lasts)

        async def move(match):
            is_over = time.time() > stop_at
            await asyncio.sleep(0 if is_over else uniform(*THINKING_SECONDS))
            sent = {"move": "leave" if is_over else match["legal"][0], "step": match["step"]}
            with suppress(ConnectionClosed):
                await socket.send(json.dumps(sent | {"key": f"{match['you']}-{next(keys)}"}))

        async with self.browser.socket(f"/ws/matches/{match_id}/") as socket:
            async for text in socket:
                match = orjson.loads(text)
                if match["type"] != "match":
                    continue
                if first and evening.break_ends:
                    assert match["you"] is not None and match["view"], match
                    evening.waits.append(time.time() - evening.break_ends)
                    starts = [
                        each["due"] / 1000 - match["turn_seconds"] for each in match["clocks"]
                    ]
                    evening.spares += [each - time.time() for each in starts]
                first = False
                if time.time() > seen_at + SEEN_SECONDS or match["status"] != "playing":
                    seen_at = time.time()
                    await socket.send(json.dumps({"type": "seen", "revision": match["revision"]}))
                if match["status"] != "playing":
                    break
                if match["you"] in match["wait"]["seats"]:
                    self._begin(move(match))
            evening.ends.setdefault(match_id, time.time())
            await self.browser.fetch("/api/v1/me")
            await asyncio.sleep(RESULT_SECONDS)
        onward.put_nowait(None)
