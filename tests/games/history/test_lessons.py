import re
from datetime import timedelta

import pytest
from django.utils import timezone

from accounts.membership import delete_member
from games.bots.judging.bluffstopp import BluffPosition
from games.bots.judging.stop_the_bus import BusPosition
from games.engine.records import moments
from games.history.reviews import asking, working
from games.history.reviews.payloads import chance_words
from games.member_data import games_data
from games.models import Match, Move, Result, Review, Tally
from games.results.rebuild import rebuild_results
from games.rules import GAMES
from tests.support.matches import new_member, new_members, play_out, started_match, table_of
from tests.support.results import finished_match
from tests.support.reviews import carelessly_played, finish_reviews

pytestmark = pytest.mark.django_db


def api(client, method, match_id, route, **body):
    path = f"/api/v1/matches/{match_id}/{route}"
    if method == "get":
        return client.get(path)
    return client.post(path, body, content_type="application/json")


@pytest.mark.parametrize("game", GAMES)
def test_from_the_review_to_a_position_tried_again_that_counts_for_nothing(client, game):
    member = new_member()
    match_id = carelessly_played(game, member)
    client.force_login(member)
    address = f"/matches/{match_id}/review/"
    assert "<progress" in client.get(address).text
    finish_reviews()
    page = client.get(address)
    review = api(client, "get", match_id, "review").json()
    assert (review["status"], review["done"]) == ("done", review["decisions"])
    losses = [each["other"]["odds"] - each["made"]["odds"] for each in review["costliest"]]
    assert 1 <= len(losses) <= 3
    assert losses == sorted(losses, reverse=True)
    for lesson, loss in zip(review["costliest"], losses, strict=True):
        assert loss >= 3 * lesson["error"] - 0.001
        assert lesson["other"]["words"] in page.text
        goal, chance = lesson["made"]["odds_words"].removesuffix(".").split(": ")
        assert lesson["made"]["odds_words"] != lesson["other"]["odds_words"]
        assert chance in page.text.split(lesson["reason"], 1)[1].split(goal, 1)[1]
    assert not working.queued().exists()
    assert set(re.findall(r'#([\w-]+)"[^#]*?</svg>Replay</a>', page.text)) == {"play"}

    lesson = review["costliest"][0]
    counted = list(Result.objects.values()), sorted(Tally.objects.values_list("figure", "count"))
    first, second = (client.post(f"/matches/{match_id}/try-again/{lesson['step']}/") for _ in "12")
    again = Match.objects.get(tried_from=match_id)
    assert first.url == second.url == again.get_absolute_url()
    shown = client.get(f"/api/v1/matches/{again.id}").json()
    own, before = shown["view"]["seats"][0], lesson["view"]["seats"][0]
    assert (own.get("hand"), own.get("work")) == (before.get("hand"), before.get("work"))
    assert (shown["tried_from"], shown["rated"], shown["clocks"]) == (match_id, False, [])
    assert 0 in shown["wait"]["seats"]

    table = play_out(again.id)
    assert [moment.state for moment in moments(again)][-1] == table.state
    assert len(api(client, "get", again.id, "replay").json()["frames"]) == table.step + 1
    for _ in ("as recorded", "as rebuilt"):
        assert Result.objects.get().match_id == counted[0][0]["match_id"]
        assert sorted(Tally.objects.values_list("figure", "count")) == counted[1]
        rebuild_results()
    for path in ("/history/", f"/members/{member.name}/", "/api/v1/matches?status=finished"):
        listed = client.get(path).text
        assert (match_id in listed, again.id in listed) == (True, False)
    refused = [
        *(client.get(f"/matches/{again.id}/{r}") for r in ("record.json", "shuffle-check.json")),
        api(client, "get", again.id, "record"),
        *(api(client, "post", again.id, route) for route in ("review", "rematch")),
    ]
    assert {response.json()["code"] for response in refused} == {"tried_again"}
    assert "record.json" not in client.get(again.get_absolute_url()).text
    assert client.get(f"/matches/{again.id}/review/").url == address

    data = games_data(member)
    assert [each["id"] for each in data["matches"]] == [match_id]
    assert [each["step"] for each in data["tried_again"]] == [lesson["step"]]
    assert [each["costliest"] for each in data["reviews"]] == [review["costliest"]]
    delete_member(member)
    assert not Review.objects.exists()


def test_only_a_player_gets_a_review_and_only_of_a_finished_match(client):
    player, other = new_members(2)
    match_id = finished_match("stress", [player, new_member()])
    hidden = finished_match("stress", [player, new_member()], visibility="private")
    client.force_login(other)
    assert "Your decisions" not in client.get(f"/matches/{match_id}/review/").text
    for each, code in ((match_id, "not_seated"), (hidden, "not_found")):
        assert client.get(f"/matches/{each}/review/lessons/").status_code == 404
        assert api(client, "post", each, "review").json()["code"] == code
        assert api(client, "post", each, "try-again", step=0).json()["code"] == code
    client.force_login(player)
    assert api(client, "get", match_id, "review").json()["code"] == "no_review"
    for step in (-1, 0, 10**30):
        assert api(client, "post", match_id, "try-again", step=step).json()["code"] == "no_decision"
    Match.objects.update(status="playing")
    assert api(client, "post", match_id, "review").json()["code"] == "not_finished"
    assert api(client, "post", match_id, "try-again", step=0).json()["code"] == "not_finished"
    assert not Review.objects.exists()


def test_a_review_gives_way_to_live_play_and_comes_out_the_same(client):
    member = new_member()
    match = Match.objects.get(pk=carelessly_played("stop-the-bus", member))
    asking.ask_for_review(match, member)
    finish_reviews()
    whole = Review.objects.get().judged
    Review.objects.all().delete()
    asking.ask_for_review(match, member)
    Match.objects.update(due_at=timezone.now() - timedelta(seconds=2))
    assert [working.work(), working.work()] == [False, False]
    client.force_login(member)
    assert ": 2 of " in client.get(f"/matches/{match.id}/review/lessons/").text
    assert api(client, "get", match.id, "review").json()["costliest"] == []
    finish_reviews()
    assert Review.objects.get().judged == whole


@pytest.mark.parametrize("mark", ["missed", "ordered", "stand_in"])
def test_moves_that_the_club_made_are_not_judged(mark):
    member = new_member()
    match = Match.objects.get(pk=carelessly_played("stop-the-bus", member))
    Move.objects.update(**{mark: True})
    asking.ask_for_review(match, member)
    finish_reviews()
    assert Review.objects.values_list("decisions", "judged").get() == (0, [])


def test_a_review_that_fails_leaves_the_queue_and_can_be_asked_for_again(client, caplog):
    member = new_member()
    match_id = finished_match("stress", [member, new_member()])
    client.force_login(member)
    api(client, "post", match_id, "review")
    Match.objects.get().talons.update(cards="")
    assert working.work() is False
    assert "could not be weighed" in client.get(f"/matches/{match_id}/review/lessons/").text
    assert api(client, "post", match_id, "review").json()["status"] == "working"


def test_one_member_cannot_fill_the_queue(client, monkeypatch):
    monkeypatch.setattr(asking, "MOST_WAITING", 1)
    players = new_members(2)
    first, second = (finished_match("stress", players) for _ in range(2))
    client.force_login(players[0])
    asked = [api(client, "post", each, "review").status_code for each in (first, first, second)]
    assert asked == [200, 200, 429]
    assert "being worked out" in client.get(f"/matches/{second}/review/").text


def test_stop_the_bus_is_one_page_that_marks_the_deals_that_cost_a_token(client):
    member = new_member()
    match_id = carelessly_played("stop-the-bus", member)
    state = table_of(match_id).state
    client.force_login(member)
    page = client.get(f"/matches/{match_id}/review/").text
    assert page.count('<details id="deal-') == state.deal > 1
    assert page.count("Cost you a token") == state.starting_tokens - state.tokens[0] > 0
    assert '<details id="deal-2" open>' in client.get(f"/matches/{match_id}/review/?page=2").text


def test_a_hold_that_is_tried_again_waits_for_the_member_alone_with_no_clock():
    member = new_member()
    match = Match.objects.get(pk=carelessly_played("bluffstopp", member))
    decisions = BluffPosition.decisions(list(moments(match)), 0, ())
    allowed = [step for step, move in decisions if move == "allow"]
    assert len(allowed) > 2
    for step in allowed[:6]:
        table = asking.try_again(match, member, step)
        assert (table.wait.kind, table.wait.seats) == ("hold", (0,))
        assert (table.timing.clocks, table.timing.bots) == ([], {})


def test_a_member_whose_stand_in_made_every_move_is_not_praised(client):
    member = new_member()
    match_id = carelessly_played("stop-the-bus", member)
    Move.objects.filter(match=match_id).update(stand_in=True)
    client.force_login(member)
    client.get(f"/matches/{match_id}/review/")
    finish_reviews()
    page = client.get(f"/matches/{match_id}/review/").text
    assert ("nothing to judge" in page, "no big mistake" in page) == (True, False)


def test_a_stored_review_gets_reasons_and_loses_its_small_differences(client):
    member = new_member()
    match = Match.objects.get(pk=carelessly_played("stop-the-bus", member))
    step, move = BusPosition.decisions(played := list(moments(match)), 0, ())[0]
    legal = match.rules.legal(played[step].state, 0)
    # Exactly the keys that 0.2.0 stored.
    stored = {
        "step": step,
        "deal": 1,
        "kind": "mistake",
        "goal": "keep_token",
        "move": move,
        "odds": 0.0,
        "other_move": next(each for each in legal if each != move),
        "other_odds": 0.31,
        "error": 0.01,
        "went_well": False,
        "view": match.rules.view(played[step].state, (0,)),
    }
    judged = [stored, {**stored, "deal": 2, "odds": 0.94, "other_odds": 1.0}]
    Review.objects.create(
        match=match, member=member, seat=0, queued_at=None, decisions=2, done=2, judged=judged
    )
    client.force_login(member)
    review = api(client, "get", match.id, "review").json()
    (lesson,) = review["costliest"]
    assert lesson["made"]["odds_words"] == "Your chance to keep your token: very small."
    assert lesson["other"]["odds_words"] == "Your chance to keep your token: about 3 in 10."
    assert [each["cause"] for each in review["setbacks"]] == ["mistake", "bad_luck"]
    assert lesson["reason"].endswith(".")
    assert lesson["reason"] in client.get(f"/matches/{match.id}/review/").text


def test_odds_are_never_none_or_all_and_a_tenth_apart_they_read_differently():
    assert [chance_words(odds) for odds in (0, 0.049, 0.05, 0.94, 0.95, 1)] == [
        *("very small", "very small", "about 1 in 10", "about 9 in 10", "very big", "very big")
    ]
    assert all(chance_words(n / 400) != chance_words((n + 40) / 400) for n in range(361))


@pytest.mark.parametrize("loser_is_slow", [True, False])
def test_a_stress_match_that_was_lost_on_speed_says_so_to_the_loser(client, loser_is_slow):
    players = new_members(2)
    table = play_out(started_match("stress", players, seed="speed"))
    loser = table.state.places.index(2)
    at = timezone.now()
    for move in Move.objects.order_by("step"):
        slow = move.seat is not None and (move.seat == loser) == loser_is_slow
        at += timedelta(seconds=3 if slow else 0.01)
        Move.objects.filter(pk=move.pk).update(at=at)
    for seat, member in enumerate(players):
        Review.objects.create(match_id=table.id, member=member, seat=seat, queued_at=None)
        client.force_login(member)
        summary = api(client, "get", table.id, "review").json()["summary"]
        told = loser_is_slow and seat == loser
        assert (summary or "").startswith("You lost on speed.") == told
        assert ("You lost on speed." in client.get(f"/matches/{table.id}/review/").text) == told
