"""Pages and moves while a crowd has the lobby open, and the lobby as its lists grow."""

import asyncio
import json
import os
import sys
import time
from collections import defaultdict
from functools import partial
from itertools import count
from pathlib import Path
from random import Random
from statistics import median, quantiles
from subprocess import PIPE

from django.utils import timezone

from accounts.models import Block, Member
from tests.bench.pages import fetch
from tests.bench.staging import analyse
from tests.support.tables import table

LOBBIES = 300
HOSTS = 10
CHANGE_EVERY = 2
CHANGES_BETWEEN_LINES = 5
# The crowd's turns are long enough for everything that a page or the club does every 30 s.
TURNS = [("empty", 12), ("crowd", 32), ("empty", 12)]
LOADS = 30
ZONES = ["Europe/Stockholm", "Europe/London", "America/Lima"]


def vary(member_ids):
    """Four languages, three zones, and a block for one member in ten."""
    for n, pk in enumerate(member_ids):
        Member.objects.filter(pk=pk).update(
            language=["en", "sv", "nl", "fr"][n % 4],
            time_zone=ZONES[n % 3],
            time_zone_known=True,
            last_seen_at=timezone.now(),
        )
    others = member_ids[HOSTS:]
    for blocker, blocked in zip(others[::20], others[1::20], strict=False):
        Block.objects.create(blocker_id=blocker, blocked_id=blocked)


def open_tables(host_ids):
    for host in Member.objects.filter(pk__in=host_ids):
        table(host, pace="correspondence")


def cpu_seconds(pid):
    fields = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


def cookies_of(member):
    return dict([member["cookie"].split("=")])


class Scene:
    def __init__(self, ours, members):
        self.ours, self.hosts, self.chance = ours, members[:HOSTS], Random(1)
        self.opened_at, self.tables = {}, []

    async def call(self, member, path, body=None):
        headers = {"Authorization": f"Bearer {member['token']}"}
        ask = partial(self.ours.club.request, "POST", f"/api/v1{path}", body, headers=headers)
        status, answer = await asyncio.to_thread(ask)
        assert status in (200, 201), answer
        return answer

    async def keep_changing(self, until):
        """A table opens, and at the next change it ends. Now and then somebody says something."""
        began = time.monotonic()
        for change in count():
            await asyncio.sleep(began + change * CHANGE_EVERY - time.monotonic())
            host, now = self.hosts[change // 2 % HOSTS], time.monotonic()
            if change % 2:
                await self.call(host, f"/matches/{list(self.opened_at)[-1]}/leave")
            elif now > until - CHANGE_EVERY:
                return
            else:
                made = await self.call(host, "/matches", {"game": "stop-the-bus", "seats": 4})
                self.opened_at[made["id"]] = now
            if change % CHANGES_BETWEEN_LINES == 0:
                await self.call(host, "/chat", {"text": f"Anybody for a game? {change}"})

    async def keep_timing(self, until, times, reader):
        """A page and a move in turn, at random moments."""
        cookies, port = cookies_of(reader), self.ours.club.port
        while time.monotonic() < until:
            await asyncio.sleep(self.chance.uniform(0.02, 0.12))
            times["page"].append(await asyncio.to_thread(fetch, port, "/history/", cookies))
            await asyncio.sleep(self.chance.uniform(0.02, 0.12))
            playing = next(each for each in self.tables if not each.over)
            times["move"].append(await playing.move() * 1000)


async def tell(crowd, order):
    crowd.stdin.write(f"{json.dumps(order)}\n".encode())
    return json.loads(await crowd.stdout.readline())


async def in_a_crowd(ours):
    club, everybody = ours.club, ours.members(LOBBIES + 41)
    reader, members = everybody[40], everybody[41:]
    club.call(vary, [each["id"] for each in members])
    scene, times, figures = Scene(ours, members), defaultdict(lambda: defaultdict(list)), {}
    scene.tables = [await each.open() for each in ours.tables(10, tokens=5, stop_on=12)]
    crowd = await asyncio.create_subprocess_exec(
        sys.executable, "-m", "tests.bench.open_lobbies", stdin=PIPE, stdout=PIPE, limit=2**24
    )
    await tell(crowd, {"port": club.port, "cookies": [each["cookie"] for each in members]})
    busy = defaultdict(list)
    for turn, seconds in TURNS:
        if turn == "crowd":
            figures["lobbies_back_s"] = await tell(crowd, "connect")
            scene.opened_at.clear()
        began, used = time.monotonic(), cpu_seconds(club.pid("web"))
        until = began + seconds
        await asyncio.gather(
            scene.keep_changing(until), scene.keep_timing(until, times[turn], reader)
        )
        busy[turn].append((cpu_seconds(club.pid("web")) - used) / (time.monotonic() - began))
        if turn == "crowd":
            seen = await tell(crowd, "close")
            late = [max(seen[pk]) - at for pk, at in scene.opened_at.items()]
            assert all(len(seen[pk]) == LOBBIES for pk in scene.opened_at), "A page missed a table."
            figures["lobby_change_s"] = {"median": median(late), "worst": max(late)}
    crowd.stdin.close()
    await crowd.wait()
    await asyncio.gather(*(each.close() for each in scene.tables))
    figures["lobbies_web_busy"] = {turn: median(each) for turn, each in busy.items()}
    for what in ("page", "move"):
        empty, crowded = (quantiles(times[turn][what], n=10) for turn in ("empty", "crowd"))
        figures[f"lobbies_{what}"] = {
            "empty_ms": [empty[4], empty[8]],
            "crowd_ms": [crowded[4], crowded[8]],
            "median_ratio": crowded[4] / empty[4],
            "p90_ratio": crowded[8] / empty[8],
        }
    return figures


def size_of(club, member):
    return len(club.request("GET", "/", headers={"Cookie": member["cookie"]})[1].encode())


def time_ratio(club, one, other):
    """The median ratio between two pages that are loaded in turn, each a member and a path."""
    pages = [(path, cookies_of(member)) for member, path in (one, other)]
    pairs = [[fetch(club.port, *page) for page in pages] for _ in range(LOADS)]
    return median(a / b for a, b in pairs[2:])


def as_lists_grow(ours):
    club, (few, many, reader, *others) = ours.club, ours.members(LOBBIES + 41)[40:]
    for member, matches in ((few, 20), (many, 200)):
        pairs = [[member, other] for other in others[:matches]]
        ours.matches("stop-the-bus", pairs, pace="correspondence")
    club.call(analyse)
    own = {
        "time": time_ratio(club, (many, "/"), (few, "/")),
        "bytes": size_of(club, many) / size_of(club, few),
    }
    measured = []
    for hosts in (others[:20], others[20:200]):
        club.call(open_tables, [each["id"] for each in hosts])
        club.call(analyse)
        # Against a page that does not change, as the machine's speed does.
        measured.append(
            (time_ratio(club, (reader, "/"), (reader, "/history/")), size_of(club, reader))
        )
    small, large = measured
    tables = {"time": large[0] / small[0], "bytes": large[1] / small[1]}
    return {"lobby_200_matches_ratio": own, "lobby_200_tables_ratio": tables}


async def lobbies(ours, options):
    figures = await in_a_crowd(ours)
    print(f"  {json.dumps(figures)}", flush=True)
    return figures | as_lists_grow(ours)
