"""A member's download of their own data, with records read in batches and one at a time."""

import json
import time
from contextlib import suppress
from statistics import median
from urllib.request import Request

from django.db import connection, transaction

from games.models import Match, Move, Seat, Talon
from games.refusals import Refusal
from tests.bench.staging import analyse
from tests.bench.switched_off import webs_without
from tests.support.club import DIRECT
from tests.support.inside import members_by_id
from tests.support.matches import play_step, started_match, table_of

MATCHES = 2000
ROUNDS = 3
# The game and its seats.
TABLES = [("stop-the-bus", 4), ("bluffstopp", 3), ("stress", 2)]
CSRF = "a" * 32


def play_and_copy(ids, count):
    """Plays one whole match of each game, and copies them until there are `count`."""
    for number, (game, seats) in enumerate(TABLES):
        match_id = started_match(game, members_by_id(ids[:seats]), seed=game)
        while table_of(match_id).status == "playing":
            with suppress(Refusal):  # The worker may have ended a pause first.
                play_step(match_id)
        with transaction.atomic():
            for model in (Match, Seat, Talon, Move):
                _copy(model, match_id, len(range(number, count, len(TABLES))) - 1)
    analyse()
    return Move.objects.count()


def _copy(model, match_id, times):
    key = "id" if model is Match else "match_id"
    new = {key: f"left(md5({key} || n), 12)", "seed": "md5(seed || n)"}
    new["created_at"] = "created_at - n * interval '1 hour'"
    columns = [field.column for field in model._meta.fields if not field.auto_created]
    names, table = ", ".join(f'"{each}"' for each in columns), model._meta.db_table
    values = ", ".join(new.get(each, f'"{each}"') for each in columns)
    connection.cursor().execute(
        f"INSERT INTO {table} ({names}) SELECT {values}"
        f" FROM generate_series(1, %s) AS n, {table} WHERE {key} = %s ORDER BY n",
        [times, match_id],
    )


def fetch(port, member):
    """The seconds until the last byte, and the file."""
    headers = {"Cookie": member.cookies_with(CSRF), "X-CSRFToken": CSRF}
    asked = Request(f"http://127.0.0.1:{port}/settings/data/", b"", headers)
    began = time.perf_counter()
    with DIRECT.open(asked) as answer:
        file = answer.read()
    return time.perf_counter() - began, file


async def download(ours, options):
    members = [ours.club.member() for _ in range(4)]
    moves = ours.club.call(play_and_copy, [member.id for member in members], MATCHES)
    seconds, files = {"nothing": [], "batches": []}, {}
    with webs_without(ours.club, seconds) as ports:
        for _ in range(ROUNDS):
            for name, port in ports.items():
                taken, files[name] = fetch(port, members[0])
                seconds[name].append(taken)
    usual, singly = (json.loads(file)["matches"] for file in files.values())
    assert usual == singly and len(usual) == MATCHES
    assert sum(len(match["record"]["moves"]) for match in usual) == moves
    return {
        "download_moves": moves,
        "download_megabytes": len(files["nothing"]) / 1e6,
        "download_seconds": median(seconds["nothing"]),
        "download_batches_ratio": median(seconds["nothing"]) / median(seconds["batches"]),
    }
