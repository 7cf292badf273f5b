from datetime import UTC, datetime

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from accounts.membership import delete_member
from games.access.caller import Caller
from games.history.finished import Filters, find_matches
from games.seeding.crowd import REGULAR, grow_club
from tests.support.matches import new_member, started_match
from tests.support.results import ended_on, finished_match

pytestmark = pytest.mark.django_db


@pytest.fixture
def people():
    return new_member("Åsa"), new_member("Piet O'Hara"), new_member("Chloé")


def listed(client, **query):
    return [match.id for match in client.get("/history/", query).context["page"]]


def test_each_filter_narrows_the_list(client, people):
    asa, piet, chloe = people
    race = finished_match("stress", [asa, piet])
    post = finished_match("stop-the-bus", [chloe, asa], pace="correspondence")
    bus = finished_match("stop-the-bus", [piet, chloe])
    started_match("stress", [asa, chloe])
    assert listed(client) == [bus, post, race]
    assert listed(client, game="stop-the-bus") == [bus, post]
    assert listed(client, pace="live") == [bus, race]
    assert listed(client, member=" åSA ") == [post, race]
    assert listed(client, opponent="Åsa") == [post, race]
    assert listed(client, member="Åsa", opponent="piet o’hara") == [race]
    assert listed(client, member="Åsa", result="won") == [race]
    assert listed(client, member="Åsa", result="lost") == [post]
    assert listed(client, member="Åsa", game="stop-the-bus", pace="live") == []


@pytest.mark.parametrize("whose", [{}, {"member": "Åsa"}])
def test_days_are_the_viewers_own_and_both_are_included(client, people, whose):
    match_id = finished_match("stress", people[:2])
    ended_on(match_id, datetime(2026, 3, 4, 23, 30, tzinfo=UTC))
    assert listed(client, since="2026-03-04", until="2026-03-04", **whose) == [match_id]
    assert listed(client, since="2026-03-05", **whose) == []
    client.force_login(new_member(time_zone="Europe/Stockholm"))
    assert listed(client, until="2026-03-04", **whose) == []
    assert listed(client, since="2026-03-05", until="2026-03-05", **whose) == [match_id]


@pytest.mark.parametrize("whose", [{}, {"member": "Åsa"}])
def test_a_match_is_listed_only_for_those_who_may_see_it(client, people, whose):
    asa, piet, chloe = people
    public, members, private = (
        finished_match("stress", [asa, piet], visibility=visibility)
        for visibility in ("public", "members", "private")
    )
    assert listed(client, **whose) == [public]
    for viewer, hidden in (chloe, []), (piet, [private]), (asa, [private]):
        client.force_login(viewer)
        assert listed(client, **whose) == [*hidden, members, public]


def test_a_deleted_member_is_an_anonymous_seat(client, people):
    asa, piet, _ = people
    finished_match("stress", [asa, piet])
    delete_member(asa)
    page = client.get("/history/").text
    assert "Former member" in page
    assert "Åsa" not in page
    assert "No member has that name." in client.get("/history/", {"member": asa.name}).text


@pytest.mark.parametrize(
    ("query", "words"),
    [
        ({"member": "Nobody"}, "No member has that name."),
        ({"opponent": "a\0b"}, "Null characters"),
        ({"game": "<b>chess"}, "&lt;b&gt;chess is not one of the available choices"),
        ({"result": "won"}, "Name the member"),
        ({"member": "Åsa", "opponent": "åsa"}, "must be another member"),
        ({"since": "soon"}, "Enter a valid date."),
        ({"until": "9999-12-31"}, "less than or equal to"),
        ({"since": "2026-02-02", "until": "2026-02-01"}, "before the first"),
        ({"page": "9" * 30}, "No match fits"),
        ({"page": "-1"}, "No finished matches yet."),
        ({"page": "x"}, "No finished matches yet."),
    ],
)
def test_a_bad_filter_is_explained(client, people, query, words):
    response = client.get("/history/", query)
    assert response.status_code == 200
    assert words in response.text


def test_a_choice_stays_chosen_and_a_bad_one_is_marked(client):
    page = client.get("/history/", {"game": "stress", "pace": "slow"}).text
    assert page.count(" selected>") == 1
    assert '<option value="stress" selected>' in page
    assert 'id="id_pace" aria-invalid="true" aria-describedby="id_pace_error"' in page
    assert 'id="id_pace_error"' in page


def test_empty_fields_are_dropped_from_the_address(client):
    assert client.get("/history/?member=&game=stress&pace=").url == "/history/?game=stress"
    assert client.get("/history/?member=").url == "/history/"


def test_pages_follow_each_other_even_when_matches_end_together(people):
    ids = [finished_match("stress", people[:2]) for _ in range(3)]
    for match_id in ids:
        ended_on(match_id, datetime(2026, 1, 1, tzinfo=UTC))
    for filters in Filters(), Filters(people[0]):
        first, second = (find_matches(Caller(), filters, number, size=2) for number in (1, 2))
        assert sorted(match.id for match in (*first, *second)) == sorted(ids)
        assert (first.has_next(), second.has_next()) == (True, False)


def test_pages_make_a_fixed_number_of_queries_and_count_no_matches(client):
    client.force_login(new_member())
    paths = ["/history/", f"/history/?member={REGULAR}", f"/members/{REGULAR}/"]
    for size in (150, 300):
        grow_club(size)
        counts = []
        for path in [*paths, "/leaderboards/stress/"]:
            with CaptureQueriesContext(connection) as queries:
                assert client.get(path).context["page"]
            assert not any("COUNT(" in query["sql"] for query in queries)
            counts.append(len(queries))
        assert counts == [6, 7, 18, 8]
    assert 'href="?game=stress&amp;page=2"' in client.get("/history/?game=stress").text


@pytest.mark.parametrize(
    ("sent", "query"),
    [
        ({"result": "won"}, "member=%C3%85sa&result=won"),
        ({"opponent": "Chloé"}, "member=%C3%85sa&opponent=Chlo%C3%A9"),
        ({"opponent": "åsa"}, "opponent=%C3%A5sa"),
        ({"game": "stress"}, "game=stress"),
    ],
)
def test_a_result_or_an_opponent_alone_means_the_viewers_own(client, people, sent, query):
    client.force_login(people[0])
    assert client.get("/history/", {"member": "", **sent}).url == f"/history/?{query}"
    assert client.get("/history/", sent).status_code == 200
