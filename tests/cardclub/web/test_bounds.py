"""What one connection can make a real web process send, read and hold."""

import json

import pytest
from websockets.exceptions import ConnectionClosed

from tests.support.sockets import Socket


def open_table(club, member):
    return club.api(member, "POST", "/matches", {"game": "stop-the-bus", "seats": 6})["id"]


def test_the_size_limit_is_only_on_what_comes_in(club):
    ann = club.member()
    match_id = open_table(club, ann)
    for _ in range(10):
        club.api(ann, "POST", f"/matches/{match_id}/chat", {"text": "🂡" * 500})
    socket = Socket(club, f"/ws/matches/{match_id}/", token=ann.token)
    assert len(json.dumps(socket.next("match"), ensure_ascii=False).encode()) > 16 * 1024
    socket.send("x" * 17_000)
    with pytest.raises(ConnectionClosed):
        socket.next("refused")
