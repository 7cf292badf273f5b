"""A game that is registered through the catalog alone works throughout the club."""

import pytest

from games.engine.time import deadlines
from games.models import Match, Move, Rating
from games.rules.record import check_record
from tests.support.matches import move_for, new_member, new_members, started_match, table_of

pytestmark = pytest.mark.django_db
JSON = "application/json"


@pytest.fixture
def member(client):
    member = new_member()
    client.force_login(member)
    return member


def send(client, match_id, move):
    body = {"move": move, "step": table_of(match_id).step, "key": move}
    return client.post(f"/api/v1/matches/{match_id}/moves", body, JSON)


def test_the_pages_that_list_games_have_it(client, fourth_game):
    assert "Stop the Bus, Bluffstopp, Stress and High Card with friends" in client.get("/").text
    member = new_member()
    client.force_login(member)
    for path in ("/", "/rules/", "/tables/new/", "/history/", "/leaderboards/stress/"):
        page, footer = client.get(path).text.split("<footer")
        assert "High Card" in page, path
        assert "Bluffstopp, High Card, Stop the Bus, Stress" in footer
    assert "The lowest card wins instead." in client.get(f"/rules/{fourth_game}/").text


def test_it_is_opened_from_the_form_with_its_house_rule(client, member, fourth_game):
    room = client.post("/tables/new/", {"game": fourth_game}, follow=True)
    assert "Takes about 1 minute." in room.text
    chosen = room.context["form"].choices() | {"low_wins": "on"}
    room = client.post(f"/tables/{Match.objects.get().pk}/terms/", chosen, follow=True)
    assert Match.objects.values_list("game", "options").get() == (fourth_game, {"low_wins": True})
    assert "Low wins" in room.text


def test_it_is_played_against_a_bot_with_hints_and_then_replayed(client, member, fourth_game):
    shown = client.get("/").context["commitment"]
    chosen = {"game": fourth_game, "bot": "ladder", "commitment": shown}
    assert f"js/games/{fourth_game}.js" in client.post("/tables/bot/", chosen, follow=True).text
    match_id = Match.objects.get().id
    api = f"/api/v1/matches/{match_id}"
    while (table := table_of(match_id)).status == "playing":
        if table.wait.seats == (table.seat_of(member.pk),):
            hint = client.get(f"{api}/hint").json()
            assert hint["reason"].endswith("is your best card.")
            assert send(client, match_id, hint["move"]).status_code == 200
        else:
            deadlines.hurry(match_id)

    frames = client.get(f"{api}/replay").json()["frames"]
    first, second = table.state.shown
    assert [[seat["shown"] for seat in frame["view"]["seats"]] for frame in frames] == [
        [None, None],
        [first, None],
        [first, second],
    ]
    review = client.get(f"/matches/{match_id}/review/")
    assert [hand for _, hand in review.context["hands"]] == list(table.state.hands)
    check_record(client.get(f"{api}/record").json())


def test_its_own_refusal_reaches_the_player(client, member, fourth_game):
    other = new_member()
    match_id = started_match(fourth_game, [member, other])
    state = Match.objects.get().snapshot | {"hands": [["AS", "2C"], ["3C", "4C"]]}
    Match.objects.filter(pk=match_id).update(snapshot=state)
    answer = send(client, match_id, "show as")
    assert (answer.status_code, answer.json()["detail"]) == (
        409,
        "The ace of spades may not be shown.",
    )


def test_a_missed_turn_is_played_and_the_match_is_rated(client, clock, fourth_game):
    members = new_members(2)
    match_id = started_match(fourth_game, members, rated=True)
    clock.wait(45)
    assert list(Move.objects.values_list("seat", "missed")) == [(0, True)]
    assert move_for(match_id, 1, "leave").state.places == (1, 2)

    winner, loser = (Rating.objects.get(member=each, game=fourth_game) for each in members)
    assert winner.points > loser.points
    client.force_login(members[0])
    profile = client.get(f"/members/{members[0].name}/").text.split("<footer")[0]
    assert "High Card" in profile
    assert client.get(f"/leaderboards/{fourth_game}/").status_code == 200
