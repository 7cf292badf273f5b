"""How late timed events reach a player: on an idle club, and under 10,000 deadlines at once."""

import asyncio
import json
import time
from collections import defaultdict
from statistics import median

from django.db import transaction

from games.models import Match, Seat
from games.models.match import new_match_id, new_seed
from tests.bench.tables import dial
from tests.support.matches import table_of

EACH = 12
BACKLOGS = (2_500, 10_000)


def next_prompt(match_id):
    table = table_of(match_id)
    return [table.step, table.timing.next_prompt]


def make_backlog(model_id, count, members):
    """Copies of one correspondence match, each with its own seed, all past their deadline."""
    model = Match._base_manager.get(pk=model_id)
    model.timing["clocks"][0]["due"] = (model.due_at.timestamp()) - 2 * model.turn_seconds
    fields = {f.attname: getattr(model, f.attname) for f in Match._meta.concrete_fields}
    fields |= {"due_at": model.created_at, "size": 4, "rematch_of_id": f"backlog{count}"}
    matches = [Match(**fields | {"id": new_match_id(), "seed": new_seed()}) for _ in range(count)]
    with transaction.atomic():
        Match.objects.bulk_create(matches, 1000)
        Seat.objects.bulk_create(
            [
                Seat(match=match, number=seat, member_id=members[(4 * n + seat) % len(members)])
                for n, match in enumerate(matches)
                for seat in range(4)
            ],
            1000,
        )


def unhandled(count):
    return Match.objects.filter(rematch_of_id=f"backlog{count}", step=0).count()


class Watched:
    """A match whose members move at once on their turn, and never answer a hold."""

    def __init__(self, ours, game, humans, bots, **setup):
        self.ours, self.members = ours, ours.members(humans)
        (self.id,) = ours.matches(game, [self.members], bots=bots, **setup)

    async def lateness(self):
        """Yields each timed event's kind, and the seconds from its due time to its arrival."""
        address = f"{self.ours.addresses[0]}/ws/matches/{self.id}/"
        async with dial(address, Cookie=f"sessionid={self.members[0]['session']}") as socket:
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
    club, members, holds, seconds = ours.club, ours.members(203)[3:], [], {}  # Three play live.
    (model_id,) = ours.matches("stop-the-bus", [members[:4]], pace="correspondence")

    async def watch_holds():
        async for _, late in Watched(ours, "bluffstopp", 3, 0, options={"deals": 20}).lateness():
            holds.append(late * 1000)

    for count in BACKLOGS:
        club.call(make_backlog, model_id=model_id, count=count, members=[m["id"] for m in members])
        began, watching = time.monotonic(), asyncio.create_task(watch_holds())
        while await asyncio.to_thread(club.call, unhandled, count=count):
            assert time.monotonic() - began < 900, "The backlog was not handled."
            await asyncio.sleep(0.5)
        seconds[count] = time.monotonic() - began
        assert not watching.done(), watching.exception() or "The live match ended early."
        watching.cancel()
    few, many = BACKLOGS
    return {
        "backlog_seconds": seconds,
        "backlog_each_ratio": (seconds[many] / many) / (seconds[few] / few),
        "backlog_holds": len(holds),
        "backlog_hold_most_late_ms": max(holds),
    }
