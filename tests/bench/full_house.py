"""1,250 tables, each with a move every ten seconds, and sockets that come back all at once."""

import asyncio
import gc
import json
import os
import signal
import subprocess
import time
from random import Random
from statistics import median, quantiles

from django.db import connection

from games.models import Move
from tests.bench.moves import latency, opened
from tests.bench.switched_off import webs_without
from tests.bench.tables import dial

TABLES = 1250
EVERY = 10


def count_moves(ids):
    return Move.objects.filter(match__in=ids).count()


def bytes_a_move():
    """With its indexes."""
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_total_relation_size('games_move') / count(*) FROM games_move")
        return cursor.fetchone()[0]


def megabytes(pid):
    return int(subprocess.check_output(["ps", "-o", "rss=", "-p", str(pid)])) / 1024


async def full_house(ours, options):
    one_table = median([await latency(ours) for _ in range(9)])
    web, times, memory, chance = ours.club.pid("web"), [], [], Random(1)

    async def play(table):
        await asyncio.sleep(chance.uniform(0, EVERY))
        while time.monotonic() < ends:
            times.append(await table.move())
            await asyncio.sleep(EVERY * chance.uniform(0.9, 1.1))

    async def watch_memory():
        while time.monotonic() < ends:
            await asyncio.sleep(options.minutes * 6)
            memory.append(round(await asyncio.to_thread(megabytes, web)))

    # Long deals and five tokens, so that each match lasts the whole time.
    async with opened(ours.tables(TABLES, tokens=5, stop_on=20)) as tables:
        gc.collect()
        gc.freeze()  # The generator's own collections would count as the club's delay.
        ends = time.monotonic() + options.minutes * 60
        await asyncio.gather(watch_memory(), *map(play, tables))
        await asyncio.sleep(1)  # For the last acknowledgements.
        began = time.monotonic()
        os.kill(web, signal.SIGKILL)
        await asyncio.gather(*(table.come_back() for table in tables))
        back = time.monotonic() - began
    saved = ours.club.call(count_moves, ids=[table.id for table in tables])
    assert saved == len(times) == sum(table.acknowledged for table in tables), "A move was lost."
    slowest = quantiles(times, n=100)[98] * 1000
    return {
        "full_house_moves": saved,
        "full_house_one_table_ms": one_table,
        "full_house_median_ms": median(times) * 1000,
        "full_house_p99_ms": slowest,
        "full_house_p99_ratio": slowest / one_table,
        "full_house_web_megabytes": memory,
        "full_house_bytes_a_move": ours.club.call(bytes_a_move),
        "full_house_back_seconds": back,
    }


async def reconnects(ours, options):
    """400 sockets at once, in turn at a usual web process and at one that signs in on threads."""
    tables = ours.tables(100)

    async def come_back(port, table, member):
        address = f"ws://127.0.0.1:{port}/ws/matches/{table.id}/?since={2**20}"
        socket = await dial(address, Cookie=member["cookie"])
        assert json.loads(await socket.recv())["you"] is not None
        return socket

    async def seconds_at(port):
        began = time.perf_counter()
        seats = (come_back(port, table, member) for table in tables for member in table.members)
        sockets = await asyncio.gather(*seats)
        took = time.perf_counter() - began
        await asyncio.gather(*(socket.close() for socket in sockets))
        await asyncio.sleep(0.5)
        return took

    with webs_without(ours.club, ["nothing", "sign_in_on_the_loop"]) as ports:
        rounds = [[await seconds_at(port) for port in ports.values()] for _ in range(9)]
    return {"reconnects_ratio": median(usual / on_threads for usual, on_threads in rounds)}
