"""A screen's socket at a real club."""

import re

import requests

from tests.support.bus_table import bus_match
from tests.support.sockets import Socket


def test_it_looks_on_can_do_nothing_and_closes_when_unpaired(club):
    players = [club.member(), club.member()]
    match = bus_match(club, players, visibility="private")
    tv = requests.Session()
    tv.trust_env = False
    code = re.search(r"<span>(\w{3})</span> <span>(\w{3})<", tv.get(f"{club.url}/screen/").text)
    own = players[0].cookie_at(club.url)
    cookies = [*tv.cookies.items(), (own["name"], own["value"])]
    headers = {"Cookie": "; ".join(map("=".join, cookies)), "Origin": club.url}
    path = f"/ws/screen/{match.id}/"
    assert Socket(club, path, **headers).close_code() == 4401

    screen = club.api(players[0], "POST", "/me/screens", {"code": "".join(code.groups())})
    socket = Socket(club, path, **headers)
    socket.next("match")
    assert socket.move("leave")["code"] == "signed_out"
    club.api(players[0], "POST", f"/matches/{match.id}/chat", {"text": "Between us"})
    match.move(0, match.seen()["legal"][0])
    while socket.match["step"] < 1:
        seen = socket.next("match")
        assert (seen["you"], seen["chat"]) == (None, [])
        assert [seat["hand"] for seat in seen["view"]["seats"]] == [None, None]

    others = bus_match(club, [players[1], club.member()], visibility="private")
    assert Socket(club, f"/ws/screen/{others.id}/", **headers).close_code() == 4404
    club.api(players[0], "DELETE", f"/me/screens/{screen['id']}")
    assert socket.close_code() == 4401
