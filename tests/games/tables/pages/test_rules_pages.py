import re

import pytest

from games.catalog import CATALOG
from games.rules import GAMES
from games.rules.hand_ranking import KINDS, kind_of
from tests.support.tables import member, queries_of, signed_in, table

pytestmark = pytest.mark.django_db


def test_the_index_leads_to_every_game(client):
    page = client.get("/rules/").text
    assert all(f'href="/rules/{key}/"' in page for key in GAMES)


@pytest.mark.parametrize("key", GAMES)
def test_a_visitor_gets_an_example_with_cards_and_every_house_rule(client, key):
    page = client.get(f"/rules/{key}/").text
    assert "data-card=" in page.partition('id="example"')[2].partition("</section>")[0]
    assert all(str(words.explanation) in page for words in CATALOG[key].options.values())
    assert "At this table" not in page


def test_each_pictured_hand_is_of_the_kind_that_it_stands_for(client):
    ranking = client.get("/rules/stop-the-bus/").text.partition('id="ranking"')[2]
    cards = re.findall(r'data-card="(..)"', ranking)
    assert [kind_of(cards[n : n + 3]) for n in range(0, len(cards), 3)] == list(reversed(KINDS))


def test_an_unknown_game_is_not_found_but_capitals_do_no_harm(client):
    assert client.get("/rules/poker/").status_code == 404
    assert client.get("/rules/Bluffstopp/").status_code == 200


def test_a_table_s_own_house_rules_come_first(client):
    match_id = table(member("Åsa"), options={"stake": 37})
    page = client.get(f"/rules/stop-the-bus/?match={match_id}").text
    assert page.index("At this table") < page.index(">37<") < page.index("In one minute")
    assert f'href="/matches/{match_id}/"' in page
    assert "At this table" not in client.get(f"/rules/stress/?match={match_id}").text


def test_a_private_table_s_rules_are_for_its_players_alone():
    asa = member("Åsa")
    match_id = table(asa, member("Piet"), seats=2, visibility="private", options={"stake": 37})
    path = f"/rules/stop-the-bus/?match={match_id}"
    assert ">37<" in signed_in(asa).get(path).text
    assert ">37<" not in signed_in(member("Zoé")).get(path).text


@pytest.mark.parametrize("match_id", ["nosuchmatch", "%00", "x" * 5000])
def test_a_match_that_is_not_there_still_leaves_the_rules(client, match_id):
    page = client.get(f"/rules/stress/?match={match_id}").text
    assert "There is no such match" in page
    assert "In one minute" in page


def test_a_table_costs_two_queries_more(client):
    match_id = table(member("Åsa"))
    plain = queries_of(client, "/rules/stop-the-bus/")
    assert queries_of(client, f"/rules/stop-the-bus/?match={match_id}") == plain + 2
