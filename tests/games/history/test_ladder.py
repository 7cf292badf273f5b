"""Climbing the ladder of bots, and personal bests."""

from collections import Counter
from datetime import UTC, datetime, timedelta

import pytest

from games.catalog.played import Made
from games.catalog.stress.career import count
from games.engine.setup import Setup
from games.models import Match, Seat
from games.results.rebuild import rebuild_results
from games.tables import open_tables
from games.tables.ladder import own_climbs
from tests.support.matches import move_for, new_member, play_step, table_of

pytestmark = pytest.mark.django_db


def play(member, game, bots, *, place=1, **setup):
    """Plays seeded matches until one ends with the member in this place. The rest are erased."""
    options = {"tokens": 1} if game == "stop-the-bus" else {}
    for number in range(200):
        seed = f"{member.pk} {bots} {place} {number}"
        chosen = Setup(game, len(bots) + 1, options, **setup)
        table = open_tables.open_table(member, chosen, seed=seed, bots=[(bot, "") for bot in bots])
        while table.status == "playing":
            table = play_step(table.id)
        if table.state.places[0] == place:
            rebuild_results()
            return table
        Match.objects.filter(pk=table.id).delete()
    raise AssertionError("No match ended so.")


def next_rung(member, game="stop-the-bus"):
    return own_climbs(member.pk)[game].next.bot


def test_a_win_counts_for_the_weakest_bot_at_the_table_and_those_below():
    member = new_member()
    play(member, "stop-the-bus", ["plain"])
    play(member, "stop-the-bus", ["fox"], place=2)
    assert next_rung(member) == "chick"
    play(member, "stop-the-bus", ["fox", "rabbit"], visibility="private")
    assert (next_rung(member), next_rung(member, "stress")) == ("badger", "chick")
    play(member, "stop-the-bus", ["owl"])
    assert next_rung(member) == "owl"


def test_one_tap_plays_the_next_rung_and_the_profile_shows_the_climb(client):
    member = new_member("Åsa")
    play(member, "stress", ["chick"])
    client.force_login(member)
    assert "Rabbit bot" in client.get("/").text
    profile = client.get("/members/Åsa/").text
    for words in ("Chick bot: beaten", "Play Rabbit bot", "Fastest win", "Most cards in a row"):
        assert words in profile

    sent = {"game": "stress", "bot": "ladder"}
    match_id = client.post("/tables/bot/", sent).url.split("/")[2]
    bot = table_of(match_id).seats[1]
    assert (bot.bot, bot.speed) == ("rabbit", "easy")
    move_for(match_id, 0, "leave")
    assert next_rung(member, "stress") == "rabbit"


def test_the_result_offers_the_next_animal_at_the_same_kind_of_table(client):
    member = new_member()
    won = play(member, "stop-the-bus", ["fox", "rabbit"], visibility="private")
    client.force_login(member)
    page = client.get(f"/matches/{won.id}/")
    assert "You have beaten Rabbit bot." in page.text
    assert "Play Badger bot" in page.text
    sent = {"commitment": page.context["next_seal"], "entropy": "abc"}
    new = table_of(client.post(f"/tables/{won.id}/next-bot/", sent).url.split("/")[2])
    assert [seat.bot for seat in new.seats] == ["", "badger", "badger"]
    assert (new.status, new.visibility, new.options) == ("playing", "private", won.options)
    assert Match.objects.get(pk=new.id).commitment == sent["commitment"]
    assert new.seats[0].entropy == "abc"


@pytest.mark.parametrize("case", ["owl", "lost", "plain", "helped", "stood in", "onlooker"])
def test_no_next_animal_is_offered(client, case):
    member = new_member()
    bot = case if case in ("owl", "plain") else "chick"
    table = play(member, "stop-the-bus", [bot], place=2 if case == "lost" else 1)
    if case == "helped":
        match = Match.objects.get(pk=table.id)
        match.seat_states[0]["hints"] = True
        match.save(update_fields=["seat_states"])
    Seat.objects.filter(member=member).update(stood_in=case == "stood in")
    client.force_login(new_member("Piet") if case == "onlooker" else member)
    page = client.get(f"/matches/{table.id}/").text
    assert ("You have beaten" in page, "top of the ladder" in page) == (case == "owl",) * 2
    assert "Play Rabbit bot" not in page
    assert client.post(f"/tables/{table.id}/next-bot/").url == f"/matches/{table.id}/"
    assert Match.objects.count() == 1


def test_others_see_no_climb_that_was_made_in_private(client):
    play(new_member("Åsa"), "stop-the-bus", ["chick"], visibility="private")
    assert "beaten" not in client.get("/members/Åsa/").text


def test_bests_count_from_the_first_turn_and_not_for_a_resignation():
    start, card = datetime(2027, 1, 1, tzinfo=UTC), "play 8H on 7S"
    moves = [(0, "ready"), (1, "ready"), (None, "turn"), (0, card), (0, card), (1, card), (0, card)]
    made = [Made(*move, False, start + timedelta(seconds=10 * n)) for n, move in enumerate(moves)]
    assert count(made) == {0: Counter(["run:2", "out_in:40"]), 1: Counter(["run:1"])}
    resigned = [*made[:-1], made[-1]._replace(move="leave")]
    assert count(resigned) == {0: Counter(["run:2"]), 1: Counter(["run:1"])}
