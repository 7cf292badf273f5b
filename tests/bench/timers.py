"""How late timed events reach a player: on an idle club, and under a backlog of deadlines."""

import asyncio
import json
import subprocess
import time
from collections import defaultdict
from statistics import median

from tests.bench.servers import OurClub
from tests.bench.staging import backlog_by_step, make_backlog
from tests.bench.tables import dial
from tests.support.club import Club
from tests.support.matches import table_of

EACH = 12


def next_prompt(match_id):
    table = table_of(match_id)
    return [table.step, table.timing.next_prompt]


class Watched:
    """A match whose members move at once on their turn, and never answer a hold."""

    def __init__(self, ours, game, humans, bots, **setup):
        self.ours, self.members = ours, ours.members(humans)
        (self.id,) = ours.matches(game, [self.members], bots=bots, **setup)

    async def lateness(self):
        """Yields each timed event's kind, and the seconds from its due time to its arrival."""
        address = f"{self.ours.addresses[0]}/ws/matches/{self.id}/"
        async with dial(address, Cookie=self.members[0]["cookie"]) as socket:
            kind, step, due = None, None, None
            async for text in socket:
                arrived, match = time.time(), json.loads(text)
                if match["type"] != "match":
                    continue
                if due and match["step"] == step + 1:
                    yield kind, arrived - due
                if match["status"] != "playing":
                    return
                wait, due = match["wait"], None
                humans = [seat for seat in wait["seats"] if seat < len(self.members)]
                if humans and wait["kind"] != "hold":
                    await asyncio.to_thread(self._move, humans[0])
                elif match["clocks"] and wait["kind"] in ("hold", "count"):
                    kind, step, due = wait["kind"], match["step"], match["clocks"][0]["due"] / 1000
                else:
                    kind, (step, due) = "bot", self.ours.club.call(next_prompt, match_id=self.id)

    def _move(self, seat):
        club, path = self.ours.club, f"/api/v1/matches/{self.id}"
        headers = {"Authorization": f"Bearer {self.members[seat]['token']}"}
        _, match = club.request("GET", path, headers=headers)
        move = {"move": match["legal"][0], "step": match["step"], "key": f"k{match['step']}"}
        club.request("POST", f"{path}/moves", move, headers=headers)


async def timers(ours, options):
    late = defaultdict(list)

    async def collect(kinds, *table, **setup):
        while min(len(late[kind]) for kind in kinds) < EACH:
            async for kind, seconds in Watched(ours, *table, **setup).lateness():
                late[kind].append(seconds * 1000)
                if min(len(late[kind]) for kind in kinds) >= EACH:
                    break

    await asyncio.gather(
        collect(["hold"], "bluffstopp", 3, 0, options={"deals": 20}),
        collect(["count", "bot"], "stress", 1, 1),
    )
    return {
        "timers_late_ms": {
            kind: {"median": median(each), "most": max(each)} for kind, each in late.items()
        }
    }


async def backlog(ours, options):
    """With one worker, and with two workers. Each has a new club."""
    seconds, holds = {}, {}
    seconds["one"], holds["one"] = await _work_off(ours, options.deadlines)
    ours.club.stop()
    with (
        Club(ours.club.folder / "second") as club,
        subprocess.Popen([*club.command, "worker"], env=club.env) as second,
    ):
        try:
            seconds["two"], holds["two"] = await _work_off(OurClub(club), options.deadlines)
        finally:
            second.terminate()
    return {
        "backlog_seconds": seconds,
        "backlog_two_workers_ratio": seconds["two"] / seconds["one"],
        "backlog_holds": {name: len(each) for name, each in holds.items()},
        "backlog_hold_most_late_ms": {name: max(each, default=0) for name, each in holds.items()},
    }


async def _work_off(ours, count):
    """The seconds that it takes, and how late each hold at a live table ended meanwhile."""
    club, members, holds = ours.club, ours.members(203)[3:], []  # Three play live.
    (model_id,) = ours.matches("stop-the-bus", [members[:4]], pace="correspondence")

    async def watch_holds():
        async for _, late in Watched(ours, "bluffstopp", 3, 0, options={"deals": 20}).lateness():
            holds.append(late * 1000)

    club.call(make_backlog, model_id=model_id, count=count, members=[m["id"] for m in members])
    began, watching = time.monotonic(), asyncio.create_task(watch_holds())
    while (steps := await asyncio.to_thread(club.call, backlog_by_step))[0]:
        assert time.monotonic() - began < 900, "The backlog was not handled."
        await asyncio.sleep(0.5)
    seconds = time.monotonic() - began
    assert steps == [0, count, 0], "A turn was missed twice."
    assert not watching.done(), watching.exception() or "The live match ended early."
    watching.cancel()
    return seconds, holds
