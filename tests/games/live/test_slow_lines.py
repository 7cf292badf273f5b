"""A race against the real club, with one player on a slow line."""

import asyncio
import json
import time

from websockets.asyncio.client import connect as dial

from games.engine.time.levelling import CAP
from tests.support.matches import table_of
from tests.support.slow_line import slow_line
from tests.support.sockets import PATIENCE

SLOW = 1.5


def round_trips(match_id):
    return [seat.state.round_trip for seat in table_of(match_id).seats]


async def get_ready_from_afar(club, path, member):
    """As a program that knows nothing of levelling, and moves as soon as it has the match."""
    async with (
        asyncio.timeout(PATIENCE),
        slow_line(club.port, SLOW) as port,
        dial(
            f"ws://127.0.0.1:{port}{path}", additional_headers={"Cookie": member.cookie}, proxy=None
        ) as socket,
    ):
        await socket.recv()
        await socket.send(json.dumps({"move": "ready", "step": 0, "key": "far"}))
        while json.loads(await socket.recv())["type"] != "ack":
            pass


def test_the_club_times_each_line_and_holds_the_quicker_ones_moves_in_order(club, connect):
    near, far = club.member(), club.member()
    table = {"game": "stress", "seats": 2, "remind_only": True}
    match_id = club.api(near, "POST", "/matches", table)["id"]
    club.api(far, "POST", f"/matches/{match_id}/join")
    path = f"/ws/matches/{match_id}/"
    socket = connect(path, token=near.token)
    asyncio.run(get_ready_from_afar(club, path, far))
    socket.next("match")
    assert socket.move("ready")["type"] == "ack"
    quick, slow = club.call(round_trips, match_id)
    assert quick + CAP < SLOW <= slow

    sent = time.monotonic()
    for key, move in enumerate(["ready", "leave", "ready"]):
        socket.send({"move": move, "step": 0, "key": str(key)})
    answers = [socket.next("ack", "refused")]
    assert time.monotonic() - sent > 0.95 * CAP
    answers += [socket.next("ack", "refused") for _ in range(2)]
    assert [each.get("code") for each in answers] == ["already_ready", None, "match_over"]
