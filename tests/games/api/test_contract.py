import pytest
from django.conf import settings
from django.test import Client

from games.engine.payloads import match_payload
from games.models import Match
from games.rules.record import check_record
from games.serving import answers
from tests.support.matches import new_member, new_members, play_step, started_match, table_of


def test_a_match_is_opened_joined_played_and_downloaded(call):
    members = new_members(2)
    table = {"game": "stop-the-bus", "seats": 2, "options": {"tokens": 1}}
    status, match = call(members[0], "POST", "/matches", table)
    assert (status, match["status"], match["you"], match["legal"]) == (200, "open", 0, [])
    path = f"/matches/{match['id']}"
    assert call(None, "GET", "/matches")[1]["matches"][0]["id"] == match["id"]
    assert call(members[1], "GET", f"{path}/record")[1]["code"] == "not_finished"

    _, match = call(members[1], "POST", f"{path}/join")
    while match["status"] == "playing":
        member = members[match["wait"]["seats"][0]]
        assert call(member, "GET", "/me")[1]["turns"] == [match["id"]]
        _, match = call(member, "GET", path)
        move = {"move": match["legal"][-2], "step": match["step"], "key": str(match["step"])}
        status, match = call(member, "POST", f"{path}/moves", move)
        assert status == 200

    assert call(member, "POST", f"{path}/moves", move)[0] == 200
    assert call(member, "POST", f"{path}/moves", move | {"move": "leave"})[0] == 409
    check_record(call(None, "GET", f"{path}/record")[1])
    assert call(member, "GET", "/me/matches")[1] == {"matches": [], "next_page": None}
    (listed,) = call(member, "GET", "/me/matches?status=finished")[1]["matches"]
    assert sorted(seat["place"] for seat in listed["seats"]) == [1, 2]


def test_the_schema_leaves_nothing_of_the_payload_out(db):
    table = table_of(started_match("stop-the-bus", new_members(2)))
    payload = match_payload(table, table.members[0])
    payload["wait"]["seats"] = list(payload["wait"]["seats"])
    assert answers.Match.model_validate(payload).model_dump() == payload


def test_a_card_is_queued_and_withdrawn(call):
    members = new_members(3)
    table = play_step(started_match("bluffstopp", members, seed="1"))
    seat, path = table.wait.next_seat, f"/matches/{table.id}/queued"
    move = f"lay {table.state.hands[seat][0]} as {table.state.claims[0]}"
    assert call(members[seat], "PUT", path, {"move": move})[1]["mine"]["queued"] == move
    assert call(members[seat], "DELETE", path)[1]["mine"]["queued"] is None


@pytest.mark.parametrize(
    ("body", "status", "words"),
    [
        (b"{", 400, "not JSON"),
        (b"\xff\xfe", 400, "not JSON"),
        (b"[]", 400, "not a JSON object"),
        (b"[" * 3000, 400, "not JSON"),
        (b'{"move": "\\ud800", "step": 0, "key": "k"}', 400, "not JSON"),
        ({"move": "stop", "step": 0}, 400, "key"),
        ({"move": "stop", "step": "0", "key": "k"}, 400, "step"),
        ({"move": "stop", "step": -1, "key": "k"}, 400, "step"),
        ({"move": "stop", "step": 10**30, "key": "k"}, 400, "step"),
        ({"move": 7, "step": 0, "key": "k"}, 400, "move"),
        ({"move": "x" * 9000, "step": 0, "key": "k"}, 413, "too large"),
        ({"move": "x" * 500_000, "step": 0, "key": "k"}, 413, "too large"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_bad_body_gets_a_coded_refusal(call, body, status, words):
    members = new_members(2)
    match_id = started_match("stop-the-bus", members)
    got, refusal = call(members[0], "POST", f"/matches/{match_id}/moves", body)
    assert (got, set(refusal)) == (status, {"code", "detail"})
    assert words in refusal["detail"]
    assert Match.objects.get().step == 0


def test_an_unknown_route_or_method_gets_a_coded_refusal(call):
    assert call(None, "GET", "/nothing") == (404, {"code": "no_route", "detail": NO_ROUTE})
    assert call(new_member(), "DELETE", "/matches") == (
        405,
        {"code": "no_route", "detail": NO_ROUTE},
    )


NO_ROUTE = "The API has no such route. See /api/v1/docs."


def test_a_stranger_or_a_bad_token_is_told_to_sign_in(call, client):
    assert call(None, "POST", "/matches", {})[0] == 401
    answer = client.get("/api/v1/matches", headers={"Authorization": "Bearer wrong"})
    assert (answer.status_code, answer.json()["code"]) == (401, "signed_out")


def test_a_session_needs_its_csrf_token(db):
    client = Client(enforce_csrf_checks=True)
    client.force_login(new_member())
    table = {"game": "stress", "seats": 2}
    answer = client.post("/api/v1/matches", table, "application/json")
    assert (answer.status_code, answer.json()["code"]) == (403, "page_expired")
    client.cookies[settings.CSRF_COOKIE_NAME] = token = "a" * 32
    answer = client.post(
        "/api/v1/matches", table, "application/json", headers={"X-CSRFToken": token}
    )
    assert answer.status_code == 200


def test_past_the_limit_comes_a_quick_refusal(call, settings, monkeypatch):
    monkeypatch.setattr("games.access.limits.monotonic", lambda: 0)
    monkeypatch.setattr("games.access.limits._whole_at", {})
    settings.MESSAGES_PER_SECOND = 1
    hasty, other = new_members(2)
    assert [call(hasty, "GET", "/me")[0] for _ in range(5)] == [200] * 4 + [429]
    assert call(other, "GET", "/me")[0] == 200


def test_a_hint_is_given_against_bots_only(call):
    members = new_members(2)
    practice = table_of(started_match("stop-the-bus", members[:1], bots=2))
    while practice.wait.seats != (0,):
        assert call(members[0], "GET", f"/matches/{practice.id}/hint")[1]["code"] == "no_hint"
        practice = play_step(practice.id)
    _, hint = call(members[0], "GET", f"/matches/{practice.id}/hint")
    assert hint["move"] in practice.rules.legal(practice.state, 0)
    assert hint["reason"]
    real = started_match("stop-the-bus", members, bots=1)
    for member in members:
        assert call(member, "GET", f"/matches/{real}/hint")[1]["code"] == "no_coach"


def test_the_docs_page_loads_nothing_from_another_site(db, client):
    page = client.get("/api/v1/docs").text
    assert "swagger-ui-bundle.js" in page
    assert "://" not in page


def test_the_longest_line_of_chat_fits_however_it_is_encoded(call):
    members = new_members(2)
    path = f"/matches/{started_match('stress', members)}/chat"
    call(members[0], "POST", path, {"text": "🂡" * 500})
    assert [line["text"] for line in call(members[1], "GET", path)[1]["chat"]] == ["🂡" * 500]


def test_a_misspelt_key_is_refused_and_an_unknown_one_ignored(call):
    (member,) = new_members(1)
    table = {"game": "stress", "seats": 2}
    status, refusal = call(member, "POST", "/matches", table | {"Visiblity": "private"})
    assert (status, refusal["code"]) == (400, "bad_message")
    assert refusal["detail"].endswith("'Visiblity' should be 'visibility'")
    assert call(member, "POST", "/matches", table | {"comment": "mine"})[0] == 200


def test_a_first_try_is_told_what_is_missing(db, client):
    client.force_login(new_members(1)[0])
    assert client.get("/api/v1/").json()["detail"] == NO_ROUTE
    empty = client.post("/api/v1/matches", "", content_type="application/json")
    assert empty.json()["detail"].endswith("this route needs a JSON body")


def test_the_schema_is_worked_out_once(call, monkeypatch):
    first = call(None, "GET", "/openapi.json")
    monkeypatch.delattr("ninja.openapi.schema.OpenAPISchema.get_paths")
    assert call(None, "GET", "/openapi.json") == first
    assert "/api/v1/matches" in first[1]["paths"]
