import pytest

from accounts.membership import rename
from accounts.reports import report
from games.access.caller import Caller
from games.engine.payloads import first_message
from games.models import Match
from tests.support.matches import new_member, new_members, started_match, table_of

LIST = "/admin/games/match/"


@pytest.fixture
def table(db, client):
    client.force_login(new_member(is_staff=True))
    return table_of(started_match("stop-the-bus", new_members(2), pace="correspondence"))


def test_it_shows_no_card_and_no_seed(client, table):
    for path in (LIST, f"{LIST}{table.id}/change/"):
        page = client.get(path).text
        assert table.id in page
        for secret in (table.seed, "hands", f"{table.state.hands[0][0]}&quot;"):
            assert secret not in page


@pytest.mark.parametrize("guess", ["seed__startswith=a", "snapshot__hands__0__0=AS"])
def test_neither_can_be_guessed_through_a_filter(client, table, guess):
    for wrong in (guess, f"{guess}x"):
        assert table.id in client.get(f"{LIST}?{wrong}").text
    assert table.id not in client.get(LIST, {"q": table.seed[:20]}).text


def test_a_match_is_found_by_a_player_or_its_link(client, table):
    player = Match.objects.get().host.name.upper()
    for search in (table.id, f"https://club.example/matches/{table.id}/review/", player):
        assert len(client.get(LIST, {"q": search}).context["page"]) == 1


def test_a_match_is_found_by_a_name_without_its_accents(client, table):
    rename(Match.objects.get().host, "Søren Lindström")
    assert len(client.get(LIST, {"q": "soren lindstrom"}).context["page"]) == 1


def test_cancelling_asks_first(client, table):
    assert "cannot be undone" in client.get(f"{LIST}cancel/", {"match": table.id}).text
    assert Match.objects.get().status == "playing"


def test_a_report_s_link_to_a_private_match_leads_to_its_summary(client, table):
    Match.objects.update(visibility="private")
    filed = report(*new_members(2), "Rude", url=f"/matches/{table.id}/")
    summary = client.get(client.get(f"/admin/accounts/report/{filed.pk}/change/").context["where"])
    assert "Only its players can see a private match" in summary.text
    assert f'href="/matches/{table.id}/"' not in summary.text


@pytest.mark.parametrize("broken", [False, True])
def test_staff_cancel_a_match_even_one_that_cannot_be_read(client, table, broken):
    if broken:
        Match.objects.update(snapshot={"nonsense": 1})
    client.post(f"{LIST}cancel/", {"match": table.id})
    assert first_message(table.id, Caller(table.members[0]))["status"] == "cancelled"
    assert table_of(table.id).state == table.state
    waiting = Match.objects.get().host.notices.filter(state="waiting")
    assert {notice.kind for notice in waiting} == {"match_over"}


def test_a_snapshot_outlasts_a_log_that_cannot_be_replayed(client, table, caplog):
    Match.objects.get().talons.all().delete()
    client.post(f"{LIST}cancel/", {"match": table.id})
    after = table_of(table.id)
    assert (after.status, after.state) == ("cancelled", table.state)
    assert "cannot be replayed" in caplog.text
