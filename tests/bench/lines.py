"""Stress between equal players, of whom one has a round trip that is 160 ms longer."""

import asyncio
import time
from collections import Counter
from itertools import count
from math import sqrt
from random import uniform

import orjson

from games.engine.creating import Occupant, create_match
from games.engine.setup import Setup
from games.models import Match
from games.models.match import new_seed
from tests.bench.switched_off import webs_without
from tests.bench.tables import dial
from tests.support.slow_line import slow_line

DIFFERENCE = 0.16
SECONDS_A_CARD = 0.8
# No match begins after this long, and those that have begun are played out.
SECONDS = 180
UNLEVELLED_ONE_IN = 5


def make_races(pairs):
    """One deal at two tables, for the slow line to have each side of it."""
    seed, tables = new_seed(), []
    for pair in pairs:
        sitters = [Occupant(member["id"]) for member in pair]
        setup = Setup("stress", 2, remind_only=True)
        tables.append(create_match(setup, sitters, host_id=pair[0]["id"], seed=seed))
        # The cards are dealt, and the club gives no two matches the same seed.
        Match.objects.filter(pk=tables[-1].id).update(seed=new_seed())
    assert tables[0].state == tables[1].state
    return [table.id for table in tables]


class Racer:
    """Plays as the page does: its own cards count as played at once, and refills come later."""

    def __init__(self, socket):
        self.socket, self.match, self.sent, self.keys = socket, None, {}, count()
        self.news, self.collisions = asyncio.Event(), Counter()

    async def race(self):
        playing = asyncio.create_task(self._play())
        async for text in self.socket:
            message = orjson.loads(text)
            if message["type"] == "match":
                self.match = message
                events = [event for entry in message["log"] for event in entry["events"]]
                self.collisions.update(e["seat"] for e in events if e["code"] == "collision")
                if message["status"] != "playing":
                    break
            self.sent.pop(message.get("key"), None)
            self.news.set()
        playing.cancel()
        assert self.match["status"] == "finished"

    async def _play(self):
        await self.news.wait()
        await asyncio.sleep(2)
        await self._send("ready")
        while True:
            while not self._fitting():
                self.news.clear()
                await self.news.wait()
            await asyncio.sleep(SECONDS_A_CARD * uniform(0.75, 1.25))
            if plays := self._fitting():
                card, top = plays[0]
                self.sent[await self._send(f"play {card} on {top}")] = card, top

    async def _send(self, move):
        key = f"{self.match['you']}-{next(self.keys)}"
        message = {"move": move, "step": self.match["step"], "key": key}
        await self.socket.send(orjson.dumps(message).decode())
        return key

    def _fitting(self):
        view = self.match["view"]
        work = [card for card in view["seats"][self.match["you"]]["work"] if card]
        tops = [pile["top"] for pile in view["centre"] if pile["top"]]
        for card, top in self.sent.values():
            if card in work and top in tops:
                work.remove(card)
                tops[tops.index(top)] = card
        return [(c, top) for c in work for top in tops if c[0] in view["neighbours"][top[0]]]


async def _race(match_id, members, ports, slow):
    """Whether the seat `slow` won, and how many contested cards it won and lost."""

    async def play(seat):
        address = f"ws://127.0.0.1:{ports[seat == slow]}/ws/matches/{match_id}/"
        async with dial(address, Cookie=members[seat]["cookie"]) as socket:
            await (racer := Racer(socket)).race()
        return racer

    racer, _ = await asyncio.gather(play(0), play(1))
    won = racer.match["seats"][slow]["place"] == 1
    return won, racer.collisions[1 - slow], racer.collisions[slow]


def _share(parts):
    """In percent, with half of its 95% interval. `parts` are (won, of) for independent deals."""
    total = sum(of for _, of in parts)
    share = sum(won for won, _ in parts) / total
    error = sqrt(sum((won - share * of) ** 2 for won, of in parts)) / total
    return {"percent": 100 * share, "plus_or_minus": 196 * error, "of": total}


def _figures(deals):
    return {
        "wins": _share([(a[0] + b[0], 2) for a, b in deals]),
        "contested_cards": _share([(a[1] + b[1], sum(a[1:] + b[1:])) for a, b in deals]),
    }


async def lines(ours, options):
    side_by_side, club = options.races // 2, ours.club
    members, results = ours.members(4 * side_by_side), {"levelled": [], "unlevelled": []}

    async def play_deals(place, ports):
        kind = "levelled" if place % UNLEVELLED_ONE_IN else "unlevelled"
        pairs = [members[at : at + 2] for at in (4 * place, 4 * place + 2)]
        await asyncio.sleep(15 * place / side_by_side)
        while time.monotonic() < stop_at:
            ids = await asyncio.to_thread(club.call, make_races, pairs=pairs)
            both = [_race(ids[slow], pairs[slow], ports[kind], slow) for slow in (0, 1)]
            results[kind].append(await asyncio.gather(*both))

    with webs_without(club, ["levelling"]) as webs:
        async with (
            slow_line(club.port, DIFFERENCE) as levelled,
            slow_line(webs["levelling"], DIFFERENCE) as unlevelled,
        ):
            ports = {
                "levelled": (club.port, levelled),
                "unlevelled": (webs["levelling"], unlevelled),
            }
            stop_at = time.monotonic() + SECONDS
            await asyncio.gather(*(play_deals(place, ports) for place in range(side_by_side)))
    return {"slow_line": {kind: _figures(deals) for kind, deals in results.items()}}
