"""A tournament under changed limits, faults and repeated requests, and a league's later rounds."""

from dataclasses import replace
from datetime import timedelta

import pytest
from django.utils import timezone

from accounts.blocks import block
from accounts.models import Notice
from accounts.notices.kinds import words_for
from games.engine.setup import Setup
from games.models import Tournament
from games.refusals import Refusal
from games.tables import open_tables, play_on, terms
from games.tournaments import draw, entering, organising, rounds, stuck
from games.tournaments.plan import Plan
from tests.support.matches import new_member, new_members, table_of
from tests.support.tables import signed_in
from tests.support.tournaments import (
    decide,
    decide_round,
    overview,
    planned,
    started,
    sweep_tournaments,
)

HOUR, DAY = 3600, 24 * 3600
QUICK_LEAGUE = {"kind": "league", "turn_seconds": HOUR, "gap_seconds": DAY}


@pytest.fixture
def asked(monkeypatch):
    """The leagues that the worker has been asked to draw."""
    asked = []
    monkeypatch.setattr(draw.current_app, "send_task", lambda _, args, **__: asked.extend(args))
    return asked


def press(tournament, action, **fields):
    path = f"{tournament.get_absolute_url()}organise/"
    answer = signed_in(tournament.organiser).post(path, {"do": action, **fields}, follow=True)
    sweep_tournaments()
    return [str(message) for message in answer.context["messages"]]


@pytest.mark.parametrize("games", [["stop-the-bus"], ["stop-the-bus", "bluffstopp"]])
def test_a_league_keeps_its_turn_when_the_operator_raises_the_shortest(clock, settings, games):
    league = started(new_members(3), games=games, **QUICK_LEAGUE)
    settings.SHORTEST_TURN = 2 * DAY
    clock.skip(DAY)
    sweep_tournaments()
    assert table_of(overview(league).tables[2][0].match_id).turn_seconds == HOUR


def test_a_planned_league_can_then_be_changed_and_started_but_no_new_one_is_so_quick(
    clock, settings
):
    league = planned(new_members(3), **QUICK_LEAGUE)
    settings.SHORTEST_TURN = 2 * DAY
    args, plan = (league.pk, league.organiser), Plan.of(league)
    assert organising.replan(*args, replace(plan, name="Winter")).name == "Winter"
    with pytest.raises(Refusal, match="bad_turn_time"):
        organising.replan(*args, replace(plan, turn_seconds=2 * HOUR))
    with pytest.raises(Refusal, match="bad_turn_time"):
        organising.create(league.organiser, plan)
    assert organising.start(*args).status == "running"


def test_an_open_table_keeps_its_turn_and_its_rematch_gets_the_shortest_allowed(clock, settings):
    host, other = new_members(2)
    setup = Setup("stop-the-bus", 3, pace="correspondence", turn_seconds=HOUR)
    match_id = open_tables.open_table(host, setup).id
    settings.SHORTEST_TURN = 2 * DAY
    assert terms.change_terms(match_id, host, seats=2).turn_seconds == HOUR
    with pytest.raises(Refusal, match="bad_turn_time"):
        terms.change_terms(match_id, host, turn_seconds=2 * HOUR)
    assert open_tables.join(match_id, other).status == "playing"
    decide(match_id)
    assert play_on.rematch(match_id, host).turn_seconds == 2 * DAY


def test_one_that_cannot_advance_rests_fails_the_check_and_tells_its_organiser_once(
    clock, client, monkeypatch
):
    league, tries = started(new_members(3), **QUICK_LEAGUE), []

    def fail(*_, **_columns):
        tries.append(timezone.now())
        raise ValueError

    def is_well():
        return client.get("/healthz/full").json()["checks"]["tournaments"]

    assert is_well()
    clock.skip(DAY)
    with monkeypatch.context() as patch:
        patch.setattr(rounds, "create_match", fail)
        decide_round(league, 1)
        for _ in range(6):
            clock.skip(20)
            sweep_tournaments()
            rounds.advance(league.pk)
        assert [at - tries[0] for at in tries] == [timedelta(minutes=n) for n in range(3)]
        entering.join(league.pk, new_member())
        sweep_tournaments()
    assert not is_well()
    assert "Friday cards" in signed_in(new_member(is_staff=True)).get("/admin/status/").text
    assert "Friday cards cannot go on" in client.get(league.get_absolute_url()).text
    notice = Notice.objects.get(kind="tournament_stuck", channel="mail")
    assert (notice.member, words_for(notice).title) == (
        league.organiser,
        "Friday cards cannot go on",
    )
    clock.skip(60)
    sweep_tournaments()
    notice.refresh_from_db()
    assert (league.rounds.count(), is_well(), notice.state) == (2, True, "withdrawn")


@pytest.mark.parametrize("fields", [{"round": 2}, {}])
def test_starting_the_next_round_twice_starts_one_and_says_so(clock, fields):
    league = started(new_members(3), round_count=5, **QUICK_LEAGUE)
    assert press(league, "skip-break", **fields) == ["The next round is starting."]
    assert press(league, "skip-break", **fields) == ["The round has already started."]
    assert league.rounds.count() == 2
    press(league, "skip-break", round=3)
    assert league.rounds.count() == 3


def test_starting_the_next_round_over_the_api(clock, call):
    league = started(new_members(3), round_count=5, **QUICK_LEAGUE)
    path = f"/tournaments/{league.pk}/next-round"
    assert call(new_member(), "POST", path)[0] == 403
    assert call(league.organiser, "POST", path, {"round": 3})[1]["code"] == "round_not_next"
    for body in ({"round": 2}, None, {"round": 2}):
        assert call(league.organiser, "POST", path, body)[0] == 200
        sweep_tournaments()
    assert league.rounds.count() == 2


def test_the_organisers_other_buttons_act_once_and_are_confirmed(clock):
    members = new_members(3)
    evening = started(members, final=True)
    for _ in range(2):
        assert press(evening, "add-round", rounds=3) == ["It now has 3 rounds and a final."]
    for _ in range(2):
        assert press(evening, "drop-round", rounds=4) == ["It now has 2 rounds and a final."]
    assert press(evening, "skip-break", round=2) == ["That round cannot start yet."]
    assert press(evening, "pause") == ["Paused: no new round starts for now."]
    assert press(evening, "resume") == ["The pause is over."]
    assert press(evening, "remove", member=members[0].pk) == ["The player has been removed."]


@pytest.mark.parametrize(("count", "game"), [(7, "stop-the-bus"), (2, "bluffstopp")])
def test_a_leagues_later_rounds_are_played_as_they_were_shown(clock, call, asked, count, game):
    members = new_members(count)
    if count > 2:
        block(members[0], members[1])
    league = planned(members, round_count=4, games=[game], **QUICK_LEAGUE)

    def later():
        you = call(members[0], "GET", f"/tournaments/{league.pk}")[1]["you"]
        return {each["number"]: set(each["opponents"]) for each in you["later_rounds"]}

    assert (later(), later(), asked) == ({}, {}, [league.pk])
    draw.draw_later_rounds(league.pk)
    shown = later()
    assert signed_in(members[0]).get(league.get_absolute_url()).text.count("You meet") == 4
    organising.start(league.pk, league.organiser)
    for _ in range(3):
        clock.skip(DAY)
        sweep_tournaments()
    names = {None: None} | {member.pk: member.name for member in members}
    assert shown == {
        number: {names[pk] for pk in table if pk != members[0].pk}
        for number, tables in enumerate(overview(league).seatings, 1)
        for table in tables
        if members[0].pk in table
    }


def test_a_draw_is_not_shown_once_the_field_or_its_blocks_have_changed(clock, asked):
    members = new_members(6)
    league = planned(members, **QUICK_LEAGUE)
    for change in (lambda: entering.leave(league.pk, members[5]), lambda: block(*members[1:3])):
        draw.draw_later_rounds(league.pk)
        assert draw.later_opponents(overview(league), members[0].pk)
        change()
        assert not draw.later_opponents(overview(league), members[0].pk)


@pytest.mark.parametrize("begun", [False, True])
def test_one_that_is_stuck_on_its_own_house_rules_still_has_a_page(clock, client, begun):
    league = (started if begun else planned)(new_members(3), **QUICK_LEAGUE)
    Tournament.objects.update(options={"stop-the-bus": {"tokens": 99}})
    stuck.note_failure(league.pk)
    assert "Friday cards cannot go on" in client.get(league.get_absolute_url()).text


def test_starting_an_evenings_round_sends_no_message_along_to_the_table(clock):
    evening = planned(new_members(3))
    assert press(evening, "start") == []
    decide_round(evening, 1)
    assert press(evening, "skip-break", round=2) == []
    assert evening.rounds.count() == 2
