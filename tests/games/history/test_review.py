import re
from io import StringIO

import pytest
from django.core.management import call_command

from accounts.membership import delete_member
from games.models import Match
from games.rules import GAMES
from tests.support.accounts import signed_in
from tests.support.matches import new_member, new_members, play_out, started_match
from tests.support.results import finished_match

pytestmark = pytest.mark.django_db
ROUTES = ["review/", "record.json", "shuffle-check.json"]
MARKUP = '"><script>x'


@pytest.mark.parametrize("game", GAMES)
def test_a_finished_match_has_a_review_and_a_record_that_verifies(
    client, game, tmp_path, django_assert_num_queries
):
    members = [new_member(MARKUP), *new_members(GAMES[game].seats[0] - 1)]
    whole = play_out(started_match(game, members, seed="review", rated=True))
    resigned = finished_match(game, members)
    for match_id in (resigned, whole.id):
        with django_assert_num_queries(8):
            page = client.get(f"/matches/{match_id}/review/").text
        assert "&lt;script&gt;x" in page
        assert "<script>x" not in page
    steps = {int(step) for step in re.findall(rf"/matches/{whole.id}/\?step=(\d+)", page)}
    assert len(steps) > 2
    assert max(steps) <= whole.step

    with django_assert_num_queries(4):
        download = client.get(f"/matches/{whole.id}/record.json")
    name = rf"{game}-\d{{4}}-\d\d-\d\d-{whole.id}\.json"
    assert re.fullmatch(f'attachment; filename="{name}"', download["Content-Disposition"])
    assert download.json()["seats"][0] == MARKUP
    (file := tmp_path / "record.json").write_bytes(download.content)
    call_command("verify", str(file), stdout=(said := StringIO()))
    assert said.getvalue() == f"{file}: ok\n"


def test_nothing_is_given_up_while_the_match_runs(client):
    members = new_members(3)
    match_id = started_match("bluffstopp", members)
    client.force_login(members[0])
    for route in ROUTES:
        response = client.get(f"/matches/{match_id}/{route}")
        assert response.status_code == 409
        assert "data-card=" not in response.text
        assert Match.objects.get().seed not in response.text


@pytest.mark.parametrize(
    ("visibility", "statuses"),
    [("public", [200, 200, 200]), ("members", [404, 200, 200]), ("private", [404, 404, 200])],
)
def test_who_may_see_a_match_holds_on_every_route(client, visibility, statuses):
    *players, other = new_members(3)
    match_id = finished_match("stress", players, visibility=visibility)
    for viewer, status in zip([None, other, players[1]], statuses, strict=True):
        if viewer:
            client.force_login(viewer)
        found = {r: client.get(f"/matches/{match_id}/{r}").status_code for r in ROUTES}
        if status == 404 and signed_in(client) is None:
            assert found.pop("review/") == 302  # To sign in.
        assert set(found.values()) == {status}


def test_the_servers_check_fails_when_the_shuffles_do_not_follow_from_the_proof(client):
    match_id = finished_match("stress", new_members(2))
    assert client.get(f"/matches/{match_id}/shuffle-check.json").json() == {"ok": True}
    Match.objects.update(seed="another")
    assert client.get(f"/matches/{match_id}/shuffle-check.json").json() == {"ok": False}


def test_a_former_member_has_no_name_link_or_career(client):
    members = [new_member("Åsa"), *new_members(2)]
    match_id = finished_match("bluffstopp", members)
    delete_member(members[0])
    page = client.get(f"/matches/{match_id}/review/")
    assert [player.career["played"] for player in page.context["players"]] == [0, 1, 1]
    assert page.text.count('href="/members/') == 2
    assert "Åsa" not in page.text + client.get(f"/matches/{match_id}/record.json").text


def test_bots_of_one_kind_are_told_apart(client):
    table = play_out(started_match("stop-the-bus", [new_member()], bots=2, options={"tokens": 1}))
    for path in ("/history/", f"/matches/{table.id}/review/"):
        names = re.findall(r"Plain bot ?\d?", client.get(path).text)
        assert set(names) == {"Plain bot 1", "Plain bot 2"}
