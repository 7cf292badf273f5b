"""Evenings of 100 and 300 whose players load pages, and a tournament's page as rounds add up."""

import asyncio
import time
from contextlib import asynccontextmanager
from random import Random
from statistics import median, quantiles

from django.utils import timezone

from games.models import Entrant, Fixture, Match, Round, Seat, Tournament
from games.models.match import new_match_id, new_seed
from games.tournaments import organising
from games.tournaments.overview import Overview
from games.tournaments.seating import seat_round
from tests.bench.evening_players import Browser, Evening, Player
from tests.support.tournaments import decide, overview, planned

EMPTY_SECONDS = 12
PROBE_EVERY = 0.2
ARRIVAL_SECONDS = 45
MATCH_SECONDS = (15, 50)
# By the size of the field. Each is dealt as far ahead as in the usual break of a minute.
BREAK_SECONDS = {100: 15, 300: 38}
CHAT_EVERY = 5
ENDS_TIMED = 3


def plan_evening(ids, checked_in, rounds=3):
    choices = {"table_size": 4, "round_count": rounds, "gap_seconds": BREAK_SECONDS[len(ids)]}
    evening = planned(rated=True, turn_seconds=300, **choices)
    at = timezone.now() if checked_in else None
    Entrant.objects.bulk_create(
        Entrant(tournament=evening, member_id=pk, checked_in_at=at) for pk in ids
    )
    return evening.pk


def start(tournament_id):
    organising.start(tournament_id, Tournament.objects.get(pk=tournament_id).organiser)


def end(tournament_id):
    organising.end(tournament_id, Tournament.objects.get(pk=tournament_id).organiser)


def going(tournament_id):
    """The first round's matches, once it is dealt. It then begins at once."""
    if not Round.objects.filter(tournament=tournament_id).update(started_at=timezone.now()):
        return []
    for match in Match.objects.filter(fixture__round__tournament=tournament_id):
        Match.objects.filter(pk=match.pk).update(timing=match.timing | {"opens": 0})
    return [table.match_id for _, table in overview(Tournament.objects.get(pk=tournament_id)).going]


def with_rounds(ids, count, model_id):
    """An evening in the break after so many rounds, whose matches are copies of a finished one."""
    evening = Tournament.objects.get(pk=plan_evening(ids, True, 50))
    Tournament.objects.filter(pk=evening.pk).update(status="running", paused=True, final=False)
    model, chance = Match._base_manager.get(pk=model_id), Random(1)
    fields = {f.attname: getattr(model, f.attname) for f in Match._meta.concrete_fields}
    for number in range(1, count + 1):
        made = evening.rounds.create(number=number, game=model.game, ended_at=timezone.now())
        matches = Match.objects.bulk_create(
            Match(**fields | {"id": new_match_id(), "seed": new_seed()}) for _ in ids[::4]
        )
        Fixture.objects.bulk_create(
            Fixture(match=match, round=made, number=n) for n, match in enumerate(matches, 1)
        )
        seat = {"ended_at": model.ended_at}
        Seat.objects.bulk_create(
            Seat(match=matches[n // 4], number=n % 4, place=n % 4 + 1, member_id=pk, **seat)
            for n, pk in enumerate(chance.sample(ids, len(ids)))
        )
        Overview(evening).sum_up()
    return evening.pk


def slowest_seating(players=200):
    """Of 12 rounds, with short tables, 200 blocks and a field that changes."""
    chance, earlier, seconds = Random(1), [], []
    everybody = range(1, players + 21)
    apart = [tuple(chance.sample(everybody, 2)) for _ in range(200)]
    for _ in range(12):
        began = time.perf_counter()
        earlier.append(
            seat_round(chance.sample(everybody, players), 6, range(3, 7), earlier, apart)
        )
        seconds.append(time.perf_counter() - began)
    return max(seconds)


async def call(ours, function, *arguments):
    return await asyncio.to_thread(ours.club.call, function, *arguments)


async def until(condition, seconds=120):
    async with asyncio.timeout(seconds):
        while not condition():
            await asyncio.sleep(0.05)


@asynccontextmanager
async def running():
    """Gives a function that starts a task. They all end with the block, which fails if one does."""
    async with asyncio.TaskGroup() as group:
        tasks = []
        yield lambda work: tasks.append(group.create_task(work))
        for task in tasks:
            task.cancel()


class Bystanders:
    """A member who loads the lobby, and a table that plays, neither of them in the evening."""

    def __init__(self, ours, member):
        self.browser, self.tables = Browser(ours.club.port, member), ours.tables(8)
        self.table = None

    async def pages(self, times):
        while True:
            began = time.perf_counter()
            await self.browser.fetch("/")
            times["page"].append(time.perf_counter() - began)
            await asyncio.sleep(4 * PROBE_EVERY)

    async def moves(self, times):
        while True:
            if self.table is None or self.table.over:
                self.table = await self.tables.pop().open()
            times["move"].append(await self.table.move())
            await asyncio.sleep(2 * PROBE_EVERY)

    def measure(self, begin, times):
        begin(self.pages(times))
        begin(self.moves(times))

    async def alone(self, times):
        async with running() as begin:
            self.measure(begin, times)
            await asyncio.sleep(EMPTY_SECONDS)


async def of_100(ours, members, bystanders):
    """Arriving with an empty cache, a round, a break, and the start of the next round."""
    empty, busy = {"page": [], "move": []}, {"page": [], "move": []}
    for _ in range(3):
        await bystanders.browser.fetch("/")
    await bystanders.alone(empty)
    tournament_id = await call(ours, plan_evening, [each["id"] for each in members], False)
    night = Evening(ours.club.port, tournament_id, MATCH_SECONDS)
    players = [Player(night, member, has_files=False) for member in members]
    async with running() as begin:
        bystanders.measure(begin, busy)
        begin(night.screen())
        for player in players:
            begin(player.attend())
            await asyncio.sleep(ARRIVAL_SECONDS / len(players))
        await until(lambda: night.at_standings == len(players))
        begin(night.chat(players, CHAT_EVERY))
        await call(ours, start, tournament_id)
        await until(lambda: len(night.waits) == len(players), 200)
        await asyncio.sleep(5)
    await call(ours, end, tournament_id)
    await asyncio.sleep(2)
    await bystanders.alone(empty)
    figures = {"ready_seconds": max(night.waits), "standings_seconds": max(night.lags)}
    for kind in busy:
        figures[f"{kind}_empty_ms"] = 1000 * median(empty[kind])
        figures[f"{kind}_median_ratio"] = median(busy[kind]) / median(empty[kind])
        high, usual = (quantiles(times[kind], n=10)[-1] for times in (busy, empty))
        figures[f"{kind}_90th_ratio"] = high / usual
    return figures


async def of_300(ours, members):
    """The last matches of a round end with everybody else at the standings, and a break follows."""
    tournament_id = await call(ours, plan_evening, [each["id"] for each in members], True)
    await call(ours, start, tournament_id)
    while not (matches := await call(ours, going, tournament_id)):
        await asyncio.sleep(0.5)
    night = Evening(ours.club.port, tournament_id, (600, 600))
    for match_id in matches[ENDS_TIMED:]:
        await call(ours, decide, match_id)
        night.ends[match_id] = time.time()
    players = [Player(night, member, has_files=True) for member in members]
    async with running() as begin:
        begin(night.screen())
        for number, player in enumerate(players):
            begin(player.attend())
            await until(lambda number=number: night.arrived > number - 4)
        begin(night.chat(players, CHAT_EVERY))
        for match_id in matches[:ENDS_TIMED]:
            await asyncio.sleep(2)
            await call(ours, decide, match_id)
        await until(lambda: len(night.waits) == len(players))
    await call(ours, end, tournament_id)
    figures = {
        "first_ready_seconds": min(night.waits),
        "ready_seconds": max(night.waits),
        "least_clock_spare_seconds": min(night.spares),
        "standings_seconds": max(night.lags),
    }
    assert figures["first_ready_seconds"] >= 0, "A card was seen before the break ended."
    return figures, matches[0]


async def as_rounds_add_up(ours, members, model_id):
    ids, browser = [each["id"] for each in members], Browser(ours.club.port, members[0])
    paths = [f"/tournaments/{await call(ours, with_rounds, ids, n, model_id)}/" for n in (5, 50)]
    times, sizes = {path: [] for path in paths}, {}
    for path in paths * 25:
        began = time.perf_counter()
        sizes[path] = len(await browser.fetch(path))
        times[path].append(time.perf_counter() - began)
    few, many = paths
    return {
        "ms": 1000 * median(times[many]),
        "time_ratio": median(times[many]) / median(times[few]),
        "kilobytes": sizes[many] / 1000,
        "bytes_ratio": sizes[many] / sizes[few],
    }


async def evening(ours, options):
    members = ours.members(333)
    # The bystanders' tables seat the first 32.
    reader, *players = members[32:]
    hundred = await of_100(ours, players[:100], Bystanders(ours, reader))
    print(f"  100 players: {hundred}", flush=True)
    three_hundred, finished = await of_300(ours, players)
    print(f"  300 players: {three_hundred}", flush=True)
    return {
        "evening_of_100": hundred,
        "evening_of_300": three_hundred,
        "page_at_50_rounds": await as_rounds_add_up(ours, players, finished),
        "seating_slowest_seconds": slowest_seating(),
    }
