from importlib import import_module
from itertools import pairwise

import pytest
from django.apps import apps
from django.test import Client

from accounts.models import Screen
from games.access.caller import Caller
from games.access.matches import visible_match
from games.access.screens import looking_on
from games.catalog import CATALOG
from games.catalog.bluffstopp.contest import outcome
from games.deals import attempts, duels
from games.deals.standings import ranked
from games.models import Attempt, Match, Move, SharedDeal
from games.refusals import Refusal
from games.results.rebuild import rebuild_results
from tests.support.accounts import browser_of
from tests.support.matches import (
    move_for,
    new_member,
    new_members,
    play_out,
    play_step,
    started_match,
    table_of,
)
from tests.support.results import derived
from tests.support.shared_deals import fixed_deal, played

pytestmark = pytest.mark.django_db

DAY = 24 * 3600


def against_a_bot(member, **setup):
    return started_match("stop-the-bus", [member], bots=1, options={"tokens": 1}, **setup)


def standing(deal):
    return {row.member: (row.place, row.attempt.unranked) for row in ranked(deal)}


def try_answering_true_last_cards(deal, answer):
    """The final state of a new member's try, in which they pass whenever they can."""
    table = attempts.begin(deal, new_member())
    while wait := table.wait:
        if 0 not in wait.seats:
            table = play_step(table.id)
        elif wait.kind == "turn":
            table = move_for(table.id, 0, "pass" if table.state.pile else None)
        else:
            is_true = table.state.pile[-1][1] == table.state.pile[-1][2]
            table = move_for(table.id, 0, answer if wait.last_card and is_true else "allow")
    return table.state


def test_challenging_the_winning_card_ranks_level_with_letting_it_go():
    deal = fixed_deal("bluffstopp", "b")
    brave, meek = (try_answering_true_last_cards(deal, each) for each in ("challenge", "allow"))
    held = len(meek.hands[0])
    assert len(brave.hands[0]) == held + 3
    assert [(r.place, r.attempt.figures["cards_left"]) for r in ranked(deal)] == [(1, held)] * 2


def test_nor_does_it_cost_a_place_over_several_deals():
    deal = fixed_deal("bluffstopp", "a")
    deal.options |= {"deals": 2, "fewest_cards": True}
    deal.save()
    brave, meek = (try_answering_true_last_cards(deal, each) for each in ("challenge", "allow"))
    assert brave.places[0] > meek.places[0]
    assert [row.place for row in ranked(deal)] == [1, 1]


def test_a_deal_that_ended_as_it_stood_counts():
    events = [{"code": "lay", "seat": 1}, {"code": "end"}]
    figures = outcome(events, 0, [6, 6, 7], fewest_cards=True)
    assert figures == {"cards_left": 6, "deals": 1, "wins": 0, "place": 2}


def test_several_deals_go_by_place_then_wins_then_cards():
    contest = CATALOG["bluffstopp"].contest
    best_first = [
        {"place": place, "wins": wins, "cards_left": left, "turns": 9, "deals": 5}
        for place, wins, left in ((1, 3, 9), (2, 2, 8), (2, 1, 5), (2, 1, 6), (3, 1, 1))
    ]
    assert all(contest.order(a) < contest.order(b) for a, b in pairwise(best_first))
    assert contest.words(best_first[1]) == "Place 2, with 2 deals won · 8 cards left"
    second, third = ({"place": p, "cards_left": c, "turns": 9} for p, c in ((2, 5), (3, 1)))
    assert contest.order(second) < contest.order(third)


@pytest.mark.parametrize(
    ("options", "begins"),
    [
        ({}, "Winners are ranked by fewest turns"),
        ({"first_to": 1}, "Winners are ranked by fewest turns"),
        ({"deals": 2}, "Ranked by place, then by deals won"),
        ({"first_to": 2}, "Ranked by place, then by deals won"),
    ],
)
def test_a_duel_says_what_its_own_house_rules_rank_by(call, options, begins):
    anna, bo = new_members(2)
    table = play_out(started_match("bluffstopp", [anna], bots=2, options=options))
    deal = duels.challenge(anna, [bo.name], match_id=table.id)
    assert begins in browser_of(bo).get(deal.get_absolute_url()).text
    assert call(bo, "GET", f"/duels/{deal.pk}")[1]["measure"].startswith(begins)


def test_the_upgrade_measures_only_the_tries_of_open_deals_anew():
    anna, bo = new_members(2)
    options = {"deals": 2, "fewest_cards": True}
    table = play_out(started_match("bluffstopp", [anna], bots=2, options=options))
    duels.challenge(anna, [bo.name], match_id=table.id)
    tries, old = Attempt.objects.filter(member=anna), {"cards_left": 99}
    new = tries.get().figures
    assert (new["deals"], new["wins"]) == (2, table.state.wins[0])
    assert table.state.cards_left[0] - new["cards_left"] in (0, 3, 6)
    old |= {"place": new["place"], "turns": new["turns"]}
    for announced, expected in ((True, old), (False, new)):
        tries.update(figures=old)
        SharedDeal.objects.update(announced=announced)
        import_module("games.migrations.0022_fair_deals").measure_open_deals_anew(apps, None)
        assert tries.get().figures == expected


@pytest.mark.parametrize("announced", [False, True])
def test_the_upgrade_gives_no_place_to_the_match_that_an_open_duel_came_from(clock, announced):
    anna, bo = new_members(2)
    match_id = play_out(against_a_bot(anna)).id
    clock.skip(1)
    deal = duels.challenge(anna, [bo.name], match_id=match_id)
    played(deal, bo)
    SharedDeal.objects.update(announced=announced)
    import_module("games.migrations.0022_fair_deals").unrank_open_duels_origins(apps, None)
    reasons = dict(deal.attempts.values_list("member", "unranked"))
    assert reasons == {anna.pk: "" if announced else "hints", bo.pk: ""}


@pytest.mark.parametrize("help_", ["hints", "helped"])
def test_a_match_with_help_gives_its_member_no_place(call, help_):
    anna, bo = new_members(2)
    match_id = against_a_bot(anna)
    while table_of(match_id).wait.seats != (0,):
        play_step(match_id)
    if help_ == "hints":
        assert call(anna, "GET", f"/matches/{match_id}/hint")[0] == 200
    play_out(match_id)
    if help_ == "helped":
        Move.objects.filter(match=match_id, seat=0).update(missed=True)
    assert "result gets no place" in browser_of(anna).get(f"/duels/new/?match={match_id}").text
    deal = duels.challenge(anna, [bo.name], match_id=match_id)
    played(deal, bo)
    assert standing(deal) == {anna: (None, help_), bo: (1, "")}
    assert "Not ranked: " in browser_of(bo).get(deal.get_absolute_url()).text


@pytest.mark.parametrize(
    "path",
    ["/matches/ID/", "/matches/ID/record.json", "/api/v1/matches/ID", "/api/v1/matches/ID/replay"],
)
def test_a_friend_who_has_looked_gets_no_place(path):
    anna, bo, cai = new_members(3)
    match_id = play_out(against_a_bot(anna)).id
    assert browser_of(bo).get(path.replace("ID", match_id)).status_code == 200
    deal = duels.challenge(anna, [bo.name, cai.name], match_id=match_id)
    assert "your try is for fun" in browser_of(bo).get(deal.get_absolute_url()).text
    played(deal, bo), played(deal, cai)
    assert standing(deal) == {anna: (1, ""), bo: (None, "watched"), cai: (1, "")}


@pytest.mark.parametrize("onlooker", ["visitor", "screen", "unknown"])
def test_a_match_that_anybody_may_have_seen_ranks_no_friend(onlooker):
    anna, bo = new_members(2)
    match_id = against_a_bot(anna, visibility="private" if onlooker == "screen" else "public")
    if onlooker == "unknown":
        Match.objects.update(onlookers=None)
    else:
        screen = Screen(pk=1, member=anna)
        visible_match(match_id, looking_on(screen, match_id) if onlooker == "screen" else Caller())
    deal = duels.challenge(anna, [bo.name], match_id=play_out(match_id).id)
    played(deal, bo)
    assert standing(deal)[bo] == (None, "watched")


def test_a_programs_try_at_stress_is_not_ranked_beside_peoples(call):
    deal, (program, person) = fixed_deal("stress"), new_members(2)
    table = attempts.begin(deal, program)
    while not (table.wait.kind == "race" and 0 in table.wait.seats):
        table = play_step(table.id)
    move = {"move": table.rules.legal(table.state, 0)[0], "step": table.step, "key": "k"}
    assert call(program, "POST", f"/matches/{table.id}/moves", move)[0] == 200
    play_out(table.id), played(deal, person)
    rows = call(person, "GET", "/daily/stress")[1]["results"]
    assert [(row["place"], row["unranked"]) for row in rows] == [(1, None), (None, "program")]


def test_a_resigned_match_is_no_duel():
    anna, bo = new_members(2)
    match_id = move_for(against_a_bot(anna), 0, "leave").id
    with pytest.raises(Refusal, match="duel_resigned"):
        duels.challenge(anna, [bo.name], match_id=match_id)


@pytest.mark.parametrize("friend_plays", [False, True])
def test_a_duel_is_won_only_against_somebody(friend_plays):
    anna, bo = new_members(2)
    deal = duels.challenge(anna, [bo.name], match_id=play_out(against_a_bot(anna)).id)
    if friend_plays:
        move_for(attempts.begin(deal, bo).id, 0, "leave")
    else:
        duels.decline(deal, bo)
    duels.end_duels()
    assert ("You win!" in browser_of(anna).get("/daily/").text) == friend_plays


def test_a_duel_hides_only_the_cards_and_only_until_nobody_can_play_them(call, clock):
    anna, bo, other = new_members(3)
    match_id = play_out(against_a_bot(anna)).id
    counted, browser = derived(), browser_of(other)
    deal = duels.challenge(anna, [bo.name], match_id=match_id)
    assert derived() == counted
    running = attempts.begin(deal, bo).id

    def seen():
        return [call(each, "GET", f"/matches/{match_id}/record")[0] for each in (None, other)]

    assert f"/matches/{match_id}/" in browser.get(f"/members/{anna.name}/").text
    for each in (browser, Client()):
        for page in (f"/matches/{match_id}/", f"/matches/{match_id}/review/"):
            assert "hidden until it ends" in each.get(page, follow=True).text
    clock.skip(3 * DAY)
    assert seen() == [404, 404]
    play_out(running)
    assert seen() == [200, 200]
    assert call(other, "GET", f"/matches/{running}/record")[0] == 404


def test_only_its_member_can_publish_a_match_that_an_earlier_duel_hid(call, clock):
    anna, bo = new_member(), new_member()
    match_id = play_out(against_a_bot(anna, visibility="private")).id
    Match.objects.update(onlookers=None)
    clock.skip(1)
    url = duels.challenge(anna, [bo.name], match_id=match_id).get_absolute_url()
    clock.skip(3 * DAY)
    for member, status in ((bo, 404), (anna, 200)):
        assert ("Make it public" in browser_of(member).get(url).text) == (member == anna)
        browser_of(member).post(f"{url}publish/")
        assert call(None, "GET", f"/matches/{match_id}/record")[0] == status
    counted = derived()
    rebuild_results()
    assert derived() == counted
