"""An evening of 200: from the end of a break until every player has their cards."""

import asyncio
import json
import time
from contextlib import AsyncExitStack
from random import Random
from statistics import median

from games.models import Tournament
from games.tournaments.seating import seat_round
from tests.bench.tables import dial
from tests.support.inside import members_by_id
from tests.support.tournaments import decide, overview, started

PLAYERS = 200
BREAKS = 3


def start_evening(ids):
    choices = {"table_size": 4, "round_count": BREAKS + 1, "gap_seconds": 8, "turn_seconds": 300}
    return started(members_by_id(ids), rated=True, **choices).pk


def decide_going(tournament_id):
    for table in overview(Tournament.objects.get(pk=tournament_id)).all_tables:
        if table.is_going:
            decide(table.match_id)


def slowest_seating():
    """Of 12 rounds, with short tables, 200 blocks and a field that changes."""
    chance, earlier, seconds = Random(1), [], []
    everybody = range(1, PLAYERS + 21)
    apart = [tuple(chance.sample(everybody, 2)) for _ in range(200)]
    for _ in range(12):
        began = time.perf_counter()
        earlier.append(
            seat_round(chance.sample(everybody, PLAYERS), 6, range(3, 7), earlier, apart)
        )
        seconds.append(time.perf_counter() - began)
    return max(seconds)


async def evening(ours, options):
    members, address = ours.members(PLAYERS), ours.addresses[0]
    tournament_id = ours.club.call(start_evening, [member["id"] for member in members])

    async def be_carried(member, socket, number):
        """The seconds from the end of the break until this player has their cards."""
        due = None
        async for text in socket:
            news = json.loads(text)
            if news["type"] == "tournament":
                if news["round"] == number:
                    break
                due = news["next_round_at"] or due
        path = f"{address}/ws/matches/{news['match']}/"
        async with dial(path, Cookie=f"sessionid={member['session']}") as table:
            match = json.loads(await table.recv())
            assert match["you"] is not None and match["view"], match
            return due and time.time() - due / 1000

    waits = []
    async with AsyncExitStack() as stack:
        path = f"{address}/ws/tournaments/{tournament_id}/"
        sockets = [
            await stack.enter_async_context(dial(path, Cookie=f"sessionid={member['session']}"))
            for member in members
        ]
        for number in range(1, BREAKS + 2):
            players = zip(members, sockets, strict=True)
            carried = asyncio.gather(*(be_carried(*player, number) for player in players))
            if number > 1:
                await asyncio.to_thread(ours.club.call, decide_going, tournament_id)
            seconds = await asyncio.wait_for(carried, 120)
            if number > 1:
                waits.append((min(seconds), max(seconds)))
    return {
        "evening_first_cards_seconds": median(first for first, _ in waits),
        "evening_all_cards_seconds": [last for _, last in waits],
        "seating_slowest_seconds": slowest_seating(),
    }
