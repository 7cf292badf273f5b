"""How long a move takes to reach all four seats, and how many a second can be made."""

import asyncio
import subprocess
import sys
import time
from contextlib import asynccontextmanager
from functools import partial
from statistics import median

from tests.bench.servers import peers
from tests.bench.switched_off import webs_without
from tests.support.club import free_port, wait_until

ROUNDS = 5
BUSY_TABLES = 20
MATCHES_IN_A_ROW = 2
PAUSE = 0.025
ONLOOKERS = 50


@asynccontextmanager
async def opened(tables):
    try:
        for table in tables:
            await table.open()
        yield tables
    finally:
        await asyncio.gather(*(table.close() for table in tables))


async def latency(server, matches=1, pause=0):
    """The median in milliseconds, over whole matches at one table."""
    times = []
    for _ in range(matches):
        async with opened(server.tables(1)) as (table,):
            while not table.over:
                await asyncio.sleep(pause)
                times.append(await table.move())
    return median(times) * 1000


async def throughput(server):
    """Moves a second, for as long as every table still has a match to play."""
    tables = [table for _ in range(MATCHES_IN_A_ROW) for table in server.tables(BUSY_TABLES)]
    moves, ended = 0, None

    async def play(matches):
        nonlocal moves, ended
        for table in matches:
            while not table.over and not ended:
                await table.move()
                moves += not ended
        ended = ended or time.perf_counter()

    async with opened(tables):
        began = time.perf_counter()
        await asyncio.gather(*(play(tables[n::BUSY_TABLES]) for n in range(BUSY_TABLES)))
    return moves / (ended - began)


async def against_the_peer(ours, options):
    measures = {
        "latency_ms": (15, latency),
        "paused_latency_ms": (3, partial(latency, pause=PAUSE)),
        "moves_per_second": (5, throughput),
    }
    with peers(ours.club) as others:
        servers = [ours, *others]
        rounds = {name: [[] for _ in servers] for name in measures}
        for server in servers:
            await throughput(server)  # Warms each up, the peer's JIT above all.
        for name, (times, measure) in measures.items():
            for _ in range(times):
                for figures, server in zip(rounds[name], servers, strict=True):
                    figures.append(await measure(server))
    result = {}
    for name, figures in rounds.items():
        for server, each in zip(servers, figures, strict=True):
            print(
                f"  {name}, {server.name}: {median(each):.2f} ({min(each):.2f} to {max(each):.2f})"
            )
        result[name] = [median(each) for each in figures]
    ratios = {name: figures[0] / figures[1] for name, figures in result.items()}
    return result | {
        "latency_ratio": ratios["latency_ms"],
        "paused_latency_ratio": ratios["paused_latency_ms"],
        "throughput_ratio": ratios["moves_per_second"],
    }


async def long_match(ours, options):
    """Moves from step 1,000 on, in turn with moves around step 10 of new matches."""
    early, late = [], []
    async with opened(ours.tables(1, tokens=5, stop_on=70)) as (old,):
        while old.step < 1000:
            await old.move()
        for _ in range(ROUNDS):
            async with opened(ours.tables(1, tokens=5, stop_on=70)) as (new,):
                while new.step < 5:
                    await new.move()
                for _ in range(10):
                    early.append(await new.move())
                    late.append(await old.move())
    return {"step_1000_ratio": median(late) / median(early)}


async def onlookers(ours, options):
    """The onlookers read in a process of their own, or they would slow the measuring one."""
    alone, watched = [], []
    async with opened(ours.tables(2, tokens=5, stop_on=70)) as (quiet, famous):
        command = [sys.executable, "-m", "tests.bench.onlookers", famous.address, str(ONLOOKERS)]
        with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as watching:
            watching.stdout.readline()
            for _ in range(ROUNDS):
                for table, times in ((quiet, alone), (famous, watched)):
                    times += [await table.move() for _ in range(100)]
            told, _ = watching.communicate(f"{famous.step}\n".encode())
    assert int(told) == ONLOOKERS, "Some onlookers did not get every move."
    return {"onlookers_ratio": median(watched) / median(alone)}


async def write_at_once(ours, options):
    """Moves back to back, in turn on a usual web process and on one without `_write_at_once`."""
    with webs_without(ours.club, ["nothing", "write_at_once"]) as ports:
        ours.addresses = [f"ws://127.0.0.1:{port}" for port in ports.values()]
        async with opened(ours.tables(2, tokens=5, stop_on=70)) as tables:
            rounds = [
                [median([await table.move() for _ in range(20)]) for table in tables]
                for _ in range(45)
            ]
    return {"write_at_once_ratio": median(usual / without for usual, without in rounds)}


async def two_web_processes(ours, options):
    """Busy tables shared between two web processes, in turn with the same on one."""
    club, port, (first,) = ours.club, free_port(), ours.addresses
    figures = {1: [], 2: []}
    with subprocess.Popen([*club.command, "web", "--port", str(port)], env=club.env) as second:
        try:
            wait_until(lambda: club.request("GET", "/healthz", port=port)[0] == 200)
            for _ in range(3):
                for count, each in figures.items():
                    ours.addresses = [first, f"ws://127.0.0.1:{port}"][:count]
                    each.append(await throughput(ours))
        finally:
            ours.addresses = [first]
            second.terminate()
    return {"two_web_processes_ratio": median(figures[2]) / median(figures[1])}
