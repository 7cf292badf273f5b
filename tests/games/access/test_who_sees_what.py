import pytest

from games.engine.setup import Setup
from games.history import frames
from games.tables import open_tables
from tests.support.matches import move_for, new_member, new_members, play_step, started_match


@pytest.mark.parametrize(
    ("visibility", "seen_by"),
    [("public", [True] * 3), ("members", [False, True, True]), ("private", [False, False, True])],
)
def test_every_route_keeps_to_the_tables_visibility(call, visibility, seen_by):
    players = new_members(2)
    match_id = started_match("stop-the-bus", players, visibility=visibility)
    viewers = [None, new_member(), players[0]]

    def listed(viewer, status):
        return bool(call(viewer, "GET", f"/matches?status={status}")[1]["matches"])

    assert [listed(viewer, "playing") for viewer in viewers] == seen_by
    move_for(match_id, 0, "leave")
    assert [listed(viewer, "finished") for viewer in viewers] == seen_by
    for route in ("", "/record", "/replay"):
        statuses = [call(viewer, "GET", f"/matches/{match_id}{route}")[0] for viewer in viewers]
        assert statuses == [200 if seen else 404 for seen in seen_by]


def test_no_action_tells_an_outsider_that_a_private_match_exists(call):
    match_id = started_match("stop-the-bus", new_members(2), visibility="private")
    outsider = new_member()
    body = {"move": "stop", "step": 0, "key": "k", "name": "x", "text": "x", "ask_always": True}
    body["call_url"] = ""
    schema = call(None, "GET", "/openapi.json")[1]["paths"]
    routes = [(m, path) for path in schema for m in schema[path] if "{match_id}" in path]
    assert len(routes) > 15
    for method, route in routes:
        path = route.removeprefix("/api/v1").format(match_id=match_id, seat=0, revision=1)
        assert call(outsider, method.upper(), path, body)[1]["code"] == "not_found", route


def test_an_open_private_table_is_reached_by_its_link_and_is_not_listed(call):
    table = open_tables.open_table(new_member(), Setup("stress", 2, visibility="private"))
    guest = new_member()
    assert call(guest, "GET", "/matches")[1]["matches"] == []
    assert call(guest, "POST", f"/matches/{table.id.upper()}/join")[1]["you"] == 1


def hands(frame):
    return [seat["hand"] is not None for seat in frame["view"]["seats"]]


def test_a_replay_opens_other_hands_only_once_the_match_is_finished(call):
    members = new_members(3)
    match_id = play_step(started_match("bluffstopp", members)).id
    path = f"/matches/{match_id}/replay"
    assert hands(call(members[1], "GET", path)[1]["frames"][1]) == [False, True, False]
    assert hands(call(None, "GET", path)[1]["frames"][1]) == [False] * 3
    for viewer, eyes in ((members[1], "0"), (members[1], "all"), (None, "1")):
        assert call(viewer, "GET", f"{path}?eyes={eyes}")[1]["code"] == "not_finished"
    move_for(match_id, 0, "leave")
    move_for(match_id, 1, "leave")
    assert hands(call(None, "GET", f"{path}?eyes=all")[1]["frames"][0]) == [True] * 3
    assert hands(call(None, "GET", f"{path}?eyes=2")[1]["frames"][0]) == [False, False, True]


def test_a_cancelled_match_keeps_its_cards_and_has_no_record(call):
    members = new_members(2)
    path = f"/matches/{started_match('stop-the-bus', members)}"
    for member in members:
        call(member, "PUT", f"{path}/cancel")
    for route in ("record", "replay?eyes=all"):
        assert call(members[0], "GET", f"{path}/{route}")[1]["code"] == "not_finished"


def test_a_replay_comes_in_pages(call, monkeypatch):
    monkeypatch.setattr(frames, "MOST_FRAMES", 2)
    match_id = started_match("stop-the-bus", new_members(4))
    for _ in range(4):
        play_step(match_id)
    pages = [call(None, "GET", f"/matches/{match_id}/replay?start={n}")[1] for n in (0, 2, 4, 9)]
    assert [([f["step"] for f in page["frames"]], page["next"]) for page in pages] == [
        ([0, 1], 2),
        ([2, 3], 4),
        ([4], None),
        ([], None),
    ]
