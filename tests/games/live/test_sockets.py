"""Against the real club."""

import pytest
from websockets.exceptions import InvalidStatus

from accounts.models import Member
from games.models import Match
from tests.support.club import wait_until


class Bus:
    def __init__(self, club, **setup):
        self.members = [club.member(), club.member()]
        table = {"game": "stop-the-bus", "seats": 2, "turn_seconds": 300, **setup}
        self.id = club.api(self.members[0], "POST", "/matches", table)["id"]
        (seat,) = club.api(self.members[1], "POST", f"/matches/{self.id}/join")["wait"]["seats"]
        self.mover, self.other = self.members[seat], self.members[1 - seat]
        self.path = f"/ws/matches/{self.id}/"


@pytest.fixture
def bus(club):
    return Bus(club)


def greeted(socket):
    socket.next("match")
    return socket


def test_a_move_reaches_every_socket_as_its_seat_may_see_it(club, connect, bus):
    mover = greeted(connect(bus.path, Cookie=bus.mover.cookie, Origin=club.url))
    other, onlooker = connect(bus.path, token=bus.other.token), connect(bus.path)
    ack = mover.move("stop", "k")
    assert (ack["type"], ack["key"], ack["step"], mover.match["step"]) == ("ack", "k", 1, 1)
    assert [e["code"] for entry in mover.match["log"] for e in entry["events"]] == ["stop"]
    for socket in (mover, other, onlooker):
        match = socket.until(lambda match: match["step"] == 1)
        open_hands = [n for n, seat in enumerate(match["view"]["seats"]) if seat["hand"]]
        assert open_hands == ([] if socket is onlooker else [match["you"]])
    over_http = club.api(bus.other, "GET", f"/matches/{bus.id}")
    assert {key: other.match[key] for key in over_http} | {"now": 0} == over_http | {"now": 0}
    assert mover.move("stop", "k") == ack


def test_bad_messages_are_refused_and_the_socket_lives_on(connect, bus):
    socket = greeted(connect(bus.path, token=bus.mover.token))
    for message, code in [
        ("", "bad_message"),
        ("nonsense", "bad_message"),
        (b"\xff", "bad_message"),
        ("[1]", "bad_message"),
        ({"type": ["move"]}, "bad_message"),
        ({"move": "stop", "step": None, "key": "k"}, "bad_message"),
        ({"type": "seen", "revision": 10**20}, "bad_message"),
        ({"move": "x" * 9000, "step": 0, "key": "k"}, "too_large"),
        ({"move": "fold", "step": 0, "key": "k"}, "malformed"),
    ]:
        assert socket.answer_to(message)["code"] == code
    assert socket.move("stop")["step"] == 1


def test_a_stranger_cannot_move(connect, bus):
    assert greeted(connect(bus.path)).move("stop")["code"] == "signed_out"


@pytest.mark.parametrize("origin", ["http://elsewhere.example", "http://localhost:1", "null"])
def test_a_page_from_another_origin_cannot_connect(connect, bus, origin):
    with pytest.raises(InvalidStatus, match="403"):
        connect(bus.path, Cookie=bus.mover.cookie, Origin=origin)


def replace_password_unannounced(member):
    Member.objects.filter(pk=member.id).update(password="another")


def change_unannounced(match_id, revision):
    Match.objects.filter(pk=match_id).update(revision=revision)


def test_a_socket_finds_by_itself_that_its_sign_in_has_ended(club, connect, bus):
    socket = greeted(connect(bus.path, Cookie=bus.mover.cookie))
    club.call(replace_password_unannounced, bus.mover)
    assert socket.close_code() == 4401


def test_it_cannot_move_in_the_moment_before_it_closes(club, connect, bus):
    socket = greeted(connect(bus.path, Cookie=bus.mover.cookie))
    club.call(replace_password_unannounced, bus.mover)
    assert socket.move("stop")["code"] == "signed_out"
    assert club.api(bus.other, "GET", f"/matches/{bus.id}")["step"] == 0


def test_a_private_table_closes_to_its_onlookers_when_it_starts(club, connect):
    host = club.member()
    table = {"game": "stress", "seats": 2, "visibility": "private"}
    match_id = club.api(host, "POST", "/matches", table)["id"]
    onlooker = greeted(connect(f"/ws/matches/{match_id}/", token=club.member().token))
    club.api(host, "POST", f"/matches/{match_id}/bots")
    assert (onlooker.close_code(), onlooker.match["view"]) == (4404, None)
    for path in (f"/ws/matches/{match_id}/", "/ws/matches/%00/", "/ws/other/"):
        assert connect(path).close_code() == 4404
    assert connect("/ws/lobby/", token="wrong").close_code() == 4401


def test_a_socket_that_comes_back_gets_what_it_missed(club, connect, bus):
    since = club.api(bus.mover, "GET", f"/matches/{bus.id}")["revision"]
    club.api(bus.mover, "POST", f"/matches/{bus.id}/moves", {"move": "stop", "step": 0, "key": "k"})
    club.api(bus.mover, "POST", f"/matches/{bus.id}/chat", {"text": "ha"})
    socket = greeted(connect(f"{bus.path}?since={since}", token=bus.other.token))
    assert [entry["step"] for entry in socket.match["log"]] == [1]
    assert [line["text"] for line in socket.match["chat"]] == ["ha"]
    socket.send({"type": "sync"})
    assert socket.next("match")["log"] == []


def test_an_idle_socket_stays_open_and_finds_a_change_that_nobody_announced(club, connect, bus):
    socket = greeted(connect(bus.path, token=bus.mover.token))
    for _ in range(2):
        assert socket.next("heartbeat")["revision"] == socket.match["revision"]
    club.call(change_unannounced, bus.id, 99)
    assert socket.next("match")["revision"] == 99


def test_a_bots_move_comes_from_the_worker(club, connect):
    member = club.member()
    match_id = club.api(member, "POST", "/matches", {"game": "stress", "seats": 2})["id"]
    socket = greeted(connect(f"/ws/matches/{match_id}/", token=member.token))
    club.api(member, "POST", f"/matches/{match_id}/bots")
    match = socket.until(lambda match: match["step"] == 1)
    assert [seat["ready"] for seat in match["view"]["seats"]] == [False, True]


def test_the_lobby_hears_of_a_new_table(club, connect):
    socket = connect("/ws/lobby/")
    socket.next("heartbeat", "changed")
    club.api(club.member(), "POST", "/matches", {"game": "stress", "seats": 2})
    assert socket.next("changed") == {"type": "changed"}


def test_a_member_has_a_limited_number_of_sockets(club, connect, bus):
    sockets = [greeted(connect(bus.path, token=bus.mover.token)) for _ in range(50)]
    assert connect(bus.path, token=bus.mover.token).close_code() == 4429
    sockets[0].connection.close()
    wait_until(
        lambda: connect(bus.path, token=bus.mover.token).next("match", "refused")["type"] == "match"
    )
