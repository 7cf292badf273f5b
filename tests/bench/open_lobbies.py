"""Open lobbies that do what js/lobby/lobby.js does. Orders and answers are lines of JSON."""

import asyncio
import json
import re
import sys
import time
import urllib.request
from collections import defaultdict

import orjson

from tests.bench.tables import PATIENCE, dial
from tests.support.club import DIRECT


class Lobby:
    def __init__(self, port, cookie, seen):
        self.port, self.cookie, self.seen = port, cookie, seen
        self.stamp, self.shown, self.is_current = "", set(), asyncio.Event()

    def fetch(self, **headers):
        address = f"http://127.0.0.1:{self.port}/"
        request = urllib.request.Request(address, headers={"Cookie": self.cookie, **headers})
        with DIRECT.open(request) as answer:
            html = answer.read().decode()
        self.stamp = re.search(r'id="own-stamp"[^>]*>(\w*)<', html)[1]
        self.show(html)

    def show(self, html):
        for match_id in set(re.findall(r'id="match-(\w+)"', html)) - self.shown:
            self.shown.add(match_id)
            self.seen[match_id].append(time.monotonic())

    async def listen(self):
        address = f"ws://127.0.0.1:{self.port}/ws/lobby/?page=1&lines=club"
        async with dial(address, Cookie=self.cookie) as socket:
            async for text in socket:
                message = orjson.loads(text)
                assert message["type"] != "refused", message
                if message["type"] == "regions":
                    self.show(message["html"])
                    self.is_current.set()
                elif message["type"] == "own" and message["stamp"] != self.stamp:
                    await asyncio.to_thread(self.fetch, **{"X-Live-Regions": "1"})


async def order():
    return json.loads(await asyncio.to_thread(sys.stdin.readline))


def answer(value):
    print(json.dumps(value), flush=True)


async def main():
    club, seen = await order(), defaultdict(list)
    lobbies = [Lobby(club["port"], cookie, seen) for cookie in club["cookies"]]
    for lobby in lobbies:
        lobby.fetch()
    answer("loaded")
    await order()
    # All at once, as after a restart.
    began, listening = time.monotonic(), [asyncio.create_task(each.listen()) for each in lobbies]
    async with asyncio.timeout(PATIENCE):
        for lobby in lobbies:
            await lobby.is_current.wait()
    answer(time.monotonic() - began)
    await order()
    for task in listening:
        if task.done():
            raise AssertionError("A lobby lost its socket.") from task.exception()
        task.cancel()
    await asyncio.wait(listening)
    answer(seen)


if __name__ == "__main__":
    asyncio.run(main())
