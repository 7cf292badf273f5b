from html import unescape
from re import findall
from urllib.parse import parse_qs, urlsplit

import pytest

from accounts.blocks import block
from accounts.membership import delete_member, suspend
from games.models import Rating
from tests.support.matches import move_for, new_member, new_members, started_match, table_of
from tests.support.results import finished_match

pytestmark = pytest.mark.django_db


@pytest.fixture
def people():
    return new_member("Åsa"), new_member("Piet"), new_member("Chloé")


def profile(client, viewer=None, name="Åsa"):
    if viewer:
        client.force_login(viewer)
    return client.get(f"/members/{name}/")


def of_game(response, key):
    return next(each for each in response.context["games"] if each.game.key == key)


def rivals(response):
    return [(r.name, r.ahead, r.level, r.behind) for r in response.context["page"]]


def test_every_figure_counts_only_matches_that_the_viewer_may_see(client, people):
    asa, piet, chloe = people
    finished_match("stress", [asa, piet], rated=True)
    finished_match("stress", [piet, asa], rated=True, visibility="members")
    finished_match("stress", [asa, piet], visibility="private")
    for visibility in ("public", "members", "private"):
        started_match("stress", [asa, piet], visibility=visibility)
    now = Rating.objects.get(member=asa).points

    def seen_by(viewer):
        page = profile(client, viewer)
        stress = of_game(page, "stress")
        lists = len(page.context["latest"]), len(page.context["playing"])
        charted = len(stress.chart.lines[0].path.split()) - 1
        return stress.figures["played"], stress.figures["won"], lists, stress.rating.shown, charted

    assert seen_by(None) == (1, 1, (1, 1), 1532, 1)
    assert rivals(profile(client)) == [("Piet", 1, 0, 0)]
    assert seen_by(chloe) == (2, 1, (2, 2), now, 2)
    assert rivals(profile(client)) == [("Piet", 1, 0, 1)]
    assert seen_by(asa) == (3, 2, (3, 3), now, 2)
    assert rivals(profile(client)) == [("Piet", 2, 0, 1)]
    assert seen_by(piet) == (3, 2, (3, 3), now, 2)
    own = profile(client).context["own_rivalry"]
    assert (own.ahead, own.behind) == (1, 2)


def test_bluffstopp_figures_add_up_over_a_career(client, people):
    for visibility in ("public", "public", "private"):
        match_id = started_match("bluffstopp", people, seed=visibility, visibility=visibility)
        while (state := table_of(match_id).state).turn != 0:
            card = state.hands[state.turn][0]
            move_for(match_id, state.turn, f"lay {card} as {'2H' if card != '2H' else '3H'}")
            move_for(match_id, 0, "challenge")
        card = state.hands[0][0]
        move_for(match_id, 0, f"lay {card} as {'2H' if card != '2H' else '3H'}")
        for seat, move in (1, "challenge"), (1, "leave"), (2, "leave"):
            move_for(match_id, seat, move)
    for viewer, matches in (None, 2), (people[1], 3):
        page = profile(client, viewer)
        figures = of_game(page, "bluffstopp").figures
        assert [figures[name] for name in ("laid", "bluffs", "caught")] == [matches] * 3
        assert f'100% <small class="out-of">{matches} of {matches}' in page.text


def test_the_chart_is_drawn_with_decimal_points_in_every_language(client, people):
    for _ in range(3):
        finished_match("stress", people[:2], rated=True)
    page = client.get("/members/Åsa/", headers={"Accept-Language": "sv"}).text
    assert '<polyline points="0.0,100.0 33.3,' in page


def test_a_member_is_found_however_the_name_is_typed_until_deleted(client, people):
    asa, piet, _ = people
    finished_match("stress", [asa, piet])
    assert profile(client, name="åSA").status_code == 200
    delete_member(asa)
    for name in ("Åsa", f"%23{asa.pk}", "%00"):
        assert profile(client, name=name).status_code == 404
    assert rivals(profile(client, name="Piet")) == []


def test_the_online_mark(client, people):
    assert not profile(client).context["online"]
    assert profile(client, people[0]).context["online"]


def test_other_members_can_block_unblock_and_report_and_come_back(client, people):
    asa, piet, _ = people

    def actions(viewer):
        return findall(r'href="(/members/%C3%85sa/\w[^"]*)"', profile(client, viewer).text)

    assert actions(None) == actions(asa) == []
    blocking, reporting = map(urlsplit, map(unescape, actions(piet)))
    assert (blocking.path.split("/")[3], reporting.path.split("/")[3]) == ("block", "report")
    assert parse_qs(blocking.query) == {"next": ["/members/%C3%85sa/"]}
    block(piet, asa)
    assert "/unblock/" in actions(piet)[0]


def board(client, **query):
    rows = client.get("/leaderboards/stress/", query).context["rows"]
    return [
        (rank, rating.member.name, rating.shown, tally["rated"]) for rank, rating, tally in rows
    ]


def test_the_leaderboard_puts_provisional_ratings_last(client, people, monkeypatch):
    monkeypatch.setattr("games.results.ledger.PROVISIONAL_MATCHES", 2)
    monkeypatch.setattr("games.history.pages.leaderboard.LEADERS_A_PAGE", 2)
    asa, piet, chloe = people
    finished_match("stress", [asa, piet], rated=True)
    finished_match("stress", [asa, piet], rated=True)
    finished_match("stress", [chloe, asa], rated=True)
    finished_match("stress", [chloe, asa])
    assert [row[:2] for row in board(client)] == [(1, "Åsa"), (2, "Piet")]
    assert board(client, page=2) == [(3, "Chloé", Rating.objects.get(member=chloe).points, 1)]


def test_a_visitors_leaderboard_knows_nothing_of_members_only_matches(client, people):
    asa, piet, chloe = people
    finished_match("stress", [asa, piet], rated=True)
    finished_match("stress", [chloe, asa], rated=True, visibility="members")
    assert board(client) == [(1, "Åsa", 1532, 1), (2, "Piet", 1468, 1)]
    client.force_login(piet)
    assert [(name, rated) for _, name, _, rated in board(client)] == [
        ("Chloé", 1),
        ("Åsa", 2),
        ("Piet", 1),
    ]


def test_the_leaderboard_leaves_out_deleted_and_suspended_members(client):
    deleted, suspended, staying = members = new_members(3)
    finished_match("stop-the-bus", members, rated=True)
    delete_member(deleted)
    suspend(suspended)
    page = client.get("/leaderboards/", follow=True).context["page"]
    assert [rating.member for rating in page] == [staying]
    assert client.get("/leaderboards/chess/").status_code == 404
