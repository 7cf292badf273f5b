import pytest

from tests.support.matches import new_member, new_members
from tests.support.tournaments import decide, sweep_tournaments

EVENING = {
    "name": " Friday  cards",
    "kind": "evening",
    "game": "stress",
    "table_size": 2,
    "rounds": 1,
}


def test_an_evening_over_the_api(call):
    organiser, *members = new_members(5)
    status, made = call(organiser, "POST", "/tournaments", EVENING | {"break_seconds": 5})
    assert (status, made["name"], made["status"]) == (200, "Friday cards", "planned")
    assert (made["rounds"], made["standings"], made["you"]) == ([], [], None)
    path = f"/tournaments/{made['id']}"
    assert call(members[0], "POST", f"{path}/check-in")[1]["code"] == "not_entered"
    assert call(organiser, "POST", f"{path}/start")[1]["code"] == "too_few_players"
    for member in members:
        assert call(member, "POST", f"{path}/join")[1]["you"]["checked_in"] is False
        assert call(member, "POST", f"{path}/check-in")[1]["you"]["checked_in"] is True
    assert len(call(members.pop(), "POST", f"{path}/leave")[1]["standings"]) == 3
    assert call(members[0], "POST", f"{path}/start")[0] == 403
    _, running = call(organiser, "POST", f"{path}/start")
    assert (running["status"], len(running["rounds"][0]["matches"])) == ("running", 2)
    assert call(organiser, "POST", f"{path}/start")[1]["code"] == "tournament_started"
    assert call(organiser, "POST", f"{path}/join")[1]["code"] == "no_round_left"
    for match_id in running["rounds"][0]["matches"]:
        decide(match_id)
    sweep_tournaments()
    _, final = call(None, "GET", path)
    lines = [(s["place"], s["points"], s["played"], s["firsts"]) for s in final["standings"]]
    assert (final["status"], lines) == ("finished", [(1, 100, 1, 1), (2, 0, 1, 0), (2, 0, 1, 0)])


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"name": " "}, "name"),
        ({"name": "x" * 61}, "60"),
        ({"name": "\x00\u200b"}, "name"),
        ({"kind": "cup"}, "kind"),
        ({"kind": "league"}, "live only"),
        ({"game": "poker"}, "game"),
        ({"table_size": 3}, "2 seats"),
        ({"rounds": 0}, "rounds"),
        ({"rounds": 10**12}, "rounds"),
        ({"break_seconds": 4}, "5 seconds"),
        ({"turn_seconds": 1}, "turn"),
        ({"options": {"tokens": 1}}, "tokens"),
        ({"starts_at": "2001-01-01T10:00:00Z"}, "start"),
        ({"starts_at": "9999-12-31T23:59:59-23:00"}, "start"),
        ({"starts_at": "soon"}, "starts_at"),
        ({"weekly": True}, "weekly"),
        ({"visibility": "secret"}, "visibility"),
        ({"kind": "league", "game": "bluffstopp", "table_size": 3, "round_days": 91}, "90 days"),
    ],
)
def test_a_bad_plan_is_refused_with_its_cause(call, change, cause):
    status, answer = call(new_member(), "POST", "/tournaments", EVENING | change)
    assert status == 400
    assert cause in answer["detail"]


def test_one_for_members_is_hidden_from_visitors(call):
    _, made = call(new_member(), "POST", "/tournaments", EVENING | {"visibility": "members"})
    assert call(None, "GET", f"/tournaments/{made['id']}")[0] == 404
    assert call(new_member(), "GET", f"/tournaments/{made['id'].upper()}")[0] == 200
