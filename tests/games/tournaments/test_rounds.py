"""An evening and a league from start to end, with everything that can happen on the way."""

from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest
from django.db import OperationalError, connection
from django.utils import timezone

from accounts.blocks import block
from accounts.download import member_data
from accounts.membership import delete_member
from accounts.models import Notice
from accounts.notices.kinds import words_for
from games.access.caller import Caller
from games.engine.records import record_of
from games.engine.table_actions import check_hint
from games.engine.time.clock_steps import follow_step_back
from games.models import Match, Move, Outage, Pulse, Rating
from games.refusals import Refusal
from games.rules.record import check_record
from games.tables.hosting import hand_over, take_back
from games.tournaments import entering, lifecycle, organising, rounds
from games.tournaments.plan import Plan
from tests.support.matches import move_for, new_member, new_members, play_step, table_of
from tests.support.tournaments import (
    all_tables,
    decide,
    decide_round,
    overview,
    planned,
    seated,
    started,
    sweep_tournaments,
)

DAY = 24 * 3600


@pytest.fixture
def wait(clock):
    def wait(seconds):
        clock.skip(seconds)
        sweep_tournaments()

    return wait


def ids(members):
    return {member.pk for member in members}


def in_seconds(seconds):
    return timezone.now() + timedelta(seconds=seconds)


def told(kind):
    notices = Notice.objects.filter(kind=f"tournament_{kind}", channel="mail", state="waiting")
    return [(notice.member_id, words_for(notice).title) for notice in notices.order_by("member")]


def test_an_evening_runs_by_itself_from_its_time_to_its_final(wait):
    members = new_members(7)
    evening = planned(members, starts_at=in_seconds(7200), final=True, rated=True)
    assert told("reminder") == [(each.pk, "Friday cards starts soon") for each in members]
    with pytest.raises(Refusal, match="check_in_closed"):
        entering.check_in(evening.pk, members[0])
    wait(3600)
    for member in members[:6]:
        entering.check_in(evening.pk, member)
    wait(3599)
    assert overview(evening).rounds == []
    wait(1)
    assert seated(evening, 1) == ids(members[:6])
    entering.check_in(evening.pk, members[6])
    decide_round(evening, 1)
    wait(59)
    assert len(overview(evening).rounds) == 1
    wait(1)
    assert seated(evening, 2) == ids(members)
    decide_round(evening, 2)
    leaders = {line.player for line in overview(evening).standings if line.place <= 3}
    wait(60)
    assert (seated(evening, 3), len(overview(evening).tables[3])) == (leaders, 1)
    decide_round(evening, 3)
    first = overview(evening).standings[0]
    assert (evening.status, evening.due_at) == ("finished", None)
    assert (first.player, first.points, first.firsts) == (members[0].pk, 300, 3)
    assert evening.entrants.get(place=1).member == members[0]
    assert Rating.objects.count() == 7


def test_a_forfeit_leaves_a_player_out_until_they_check_in_and_a_resignation_does_not(clock, wait):
    options = {"stop-the-bus": {"tokens": 5}}
    evening = started(new_members(3), round_count=3, options=options, rated=True)
    match_id = overview(evening).tables[1][0].match_id
    absent = table_of(match_id).seats[0].member_id
    while 0 in (table := table_of(match_id)).rules.in_play(table.state):
        if table.wait.seats == (0,):
            clock.wait(60)
        else:
            move_for(
                match_id,
                table.wait.seats[0],
                table.rules.legal(table.state, table.wait.seats[0])[0],
            )
    assert overview(evening).left_out == {absent}
    decide_round(evening, 1)
    wait(60)
    assert seated(evening, 2) == seated(evening, 1) - {absent}
    entering.check_in(evening.pk, overview(evening).member(absent))
    decide_round(evening, 2)
    wait(60)
    assert seated(evening, 3) == seated(evening, 1)


@pytest.mark.parametrize("comes_late", [False, True])
def test_whoever_leaves_most_of_a_match_to_the_stand_in_scores_nothing_and_is_left_out(
    wait, comes_late
):
    evening = started(new_members(3))
    table = table_of(overview(evening).tables[1][0].match_id)
    gone, *others = table.members.values()
    hand_over(table.id, Caller(gone))
    while Move.objects.filter(stand_in=True).count() < 2:
        play_step(table.id)
    if comes_late:
        take_back(table.id, Caller(gone))
    wait(1)
    for seat in (1, 2):
        move_for(table.id, seat, "leave")
    wait(0)
    points = {line.player: line.points for line in overview(evening).standings}
    assert points == {gone: 0, others[0]: 0, others[1]: 50}
    wait(60)
    assert seated(evening, 2) == {*others, *([gone] if comes_late else [])}


def test_a_table_where_nobody_came_holds_up_the_round_for_five_minutes(clock, wait):
    evening = started(new_members(2), table_size=2)
    match_id = overview(evening).tables[1][0].match_id
    clock.wait(46)
    clock.wait(45)
    clock.wait(299)
    assert table_of(match_id).status == "playing"
    clock.wait(1)
    wait(0)
    assert table_of(match_id).status == "cancelled"
    assert evening.rounds.get().ended_at
    assert overview(evening).present == set()


def test_a_deserted_race_is_placed_as_it_stands_and_only_who_stalled_is_left_out(clock, wait):
    evening = started(new_members(2), games=["stress"], table_size=2)
    table = table_of(overview(evening).tables[1][0].match_id)
    while table.status == "playing" and (table.wait.kind != "race" or len(table.wait.seats) > 1):
        table = play_step(table.id)
    (slow,) = table.wait.seats
    clock.wait(16)
    clock.wait(300)
    wait(0)
    record = record_of(Match.objects.get(pk=table.id))
    check_record(record)
    assert record["moves"][-1]["move"] == "end"
    assert overview(evening).present == {table.members[1 - slow]}


def test_whoever_never_gets_ready_at_stress_is_left_out_and_the_match_scores_nothing(clock, wait):
    evening = started(new_members(2), games=["stress"], table_size=2)
    match_id = overview(evening).tables[1][0].match_id
    table = move_for(match_id, 0, "ready")
    clock.wait(121)
    wait(0)
    assert overview(evening).present == {table.seats[0].member_id}
    wait(60)
    assert evening.rounds.count() == 1
    wait(300)
    assert overview(evening).tournament.status == "cancelled"


@pytest.mark.parametrize(("game", "size"), [("stop-the-bus", 3), ("bluffstopp", 3), ("stress", 2)])
def test_a_table_that_reaches_the_limit_is_placed_as_it_stands_and_unrated(wait, game, size):
    evening = started(
        new_members(size), games=[game], table_size=size, round_seconds=300, rated=True
    )
    match_id = overview(evening).tables[1][0].match_id
    while len({(t := play_step(match_id)).rules.standing(t.state, s) for s in range(size)}) == 1:
        pass
    standing = [t.rules.standing(t.state, seat) for seat in range(size)]
    Outage.objects.create(started_at=in_seconds(10), ended_at=in_seconds(50))
    wait(339)
    assert table_of(match_id).status == "playing"
    wait(1)
    match = Match.objects.get(pk=match_id)
    places = [seat.place for seat in match.seats.order_by("number")]
    assert (match.status, match.rated, Rating.objects.count()) == ("finished", False, 0)
    assert places == [1 + sum(other > own for other in standing) for own in standing]
    last = record_of(match)["moves"][-1]
    assert (last["seat"], last["move"]) == (None, "end")
    check_record(record_of(match))
    assert overview(evening).rounds[0].ended_at


def test_the_organiser_pauses_changes_the_rounds_removes_a_player_and_ends_it(wait):
    members = new_members(6)
    evening = started(members, games=["stop-the-bus", "stress"])
    args = evening.pk, evening.organiser
    with pytest.raises(Refusal, match="not_organiser"):
        organising.pause(evening.pk, members[0])
    organising.pause(*args)
    organising.remove(*args, members[0].pk)
    with pytest.raises(Refusal, match="removed"):
        entering.join(evening.pk, members[0])
    decide_round(evening, 1)
    assert members[0].seats.get().place == 3
    wait(3600)
    assert evening.rounds.count() == 1
    assert organising.add_round(*args).round_count == 3
    assert organising.drop_round(*args).round_count == 2
    organising.resume(*args)
    wait(10)
    assert seated(evening, 2) == ids(members[1:])
    assert [len(table.seats) for table in overview(evening).tables[2]] == [2, 2, 2]
    with pytest.raises(Refusal, match="rounds_fixed"):
        organising.drop_round(*args)
    assert organising.end(evening.pk, new_member(is_staff=True)).status == "finished"
    before = overview(evening).standings
    decide_round(evening, 2)
    assert overview(evening).standings == before


def test_dropping_the_last_round_during_a_break_ends_the_evening(wait):
    evening = started(new_members(3))
    decide_round(evening, 1)
    organising.drop_round(evening.pk, evening.organiser)
    wait(0)
    assert overview(evening).tournament.status == "finished"


def test_a_small_field_is_dealt_as_the_break_ends(wait):
    evening = started(new_members(6))
    decide_round(evening, 1)
    wait(59.95)
    assert evening.rounds.count() == 1
    wait(0.05)
    assert evening.rounds.count() == 2


def test_an_evening_that_is_left_paused_ends_after_a_day(wait):
    evening = started(new_members(3))
    organising.pause(evening.pk, evening.organiser)
    decide_round(evening, 1)
    wait(DAY)
    assert overview(evening).tournament.status == "running"
    wait(60)
    assert (len(overview(evening).rounds), evening.status) == (1, "finished")


def test_against_a_bot_that_fills_in_there_is_a_clock_and_no_hint(clock):
    evening = started(new_members(3), games=["stress"], table_size=2)
    tables = [table_of(each.match_id) for each in overview(evening).tables[1]]
    (table,) = [each for each in tables if len(each.members) == 1]
    assert table.timed
    with pytest.raises(Refusal, match="no_coach"):
        check_hint(table, *table.members.values())


def test_a_league_keeps_its_dates_and_is_decided_by_its_last_match(wait):
    members = new_members(3)
    league = planned(members, kind="league", gap_seconds=2 * DAY, starts_at=in_seconds(DAY))
    wait(DAY + 500)
    assert told("round") == [(each.pk, "Round 1 of Friday cards has started") for each in members]
    wait(2 * DAY - 500)
    first, second = all_tables(league)
    assert (table_of(first.match_id).pace, first.is_going) == ("correspondence", True)
    decide(second.match_id)
    wait(10 * DAY)
    assert overview(league).tournament.status == "running"
    decide_round(league, 1)
    assert told("decided") == [(each.pk, "Friday cards is decided") for each in members]

    season = organising.create(league.organiser, Plan.of(planned(kind="league")), league)
    assert [pk for pk, _ in told("invited")] == sorted(ids(members))
    assert overview(season).entered == []
    assert organising.create(league.organiser, Plan.of(season), league) == season


def test_it_outlives_its_organiser_and_a_player_and_keeps_blocked_members_apart(wait):
    members = new_members(6)
    block(members[4], members[5])
    evening = started(members, organiser=members[1])
    assert member_data(members[1])["tournaments_organised"][0]["name"] == "Friday cards"
    assert member_data(members[0])["tournaments_entered"][0]["tournament_id"] == evening.pk
    delete_member(members[0])
    delete_member(members[1])
    decide_round(evening, 1)
    wait(60)
    assert seated(evening, 2) == ids(members[2:])
    for table in all_tables(evening):
        assert not ids(members[4:]) <= {seat.member_id for seat in table.seats}
    decide_round(evening, 2)
    assert overview(evening).tournament.status == "finished"


def test_no_round_starts_in_an_outage_and_a_break_follows_the_clock_back(clock, wait):
    evening = started(new_members(3))
    decide_round(evening, 1)
    clock.skip(-3600)
    Pulse.objects.update(stepped_back=3600)
    follow_step_back()
    clock.skip(100)
    rounds.advance(evening.pk)
    Outage.objects.create(started_at=in_seconds(-100), ended_at=in_seconds(0), grace=6)
    wait(0)
    assert evening.rounds.count() == 1
    wait(6)
    assert evening.rounds.count() == 2


def test_a_worker_that_dies_halfway_leaves_nothing_of_the_round(wait, monkeypatch):
    members = new_members(9)
    evening = planned(members, starts_at=in_seconds(10))
    create = rounds.create_match

    def die_at_the_third(*args, **columns):
        if Match.objects.count() == 2:
            raise OperationalError
        return create(*args, **columns)

    with monkeypatch.context() as patch, pytest.raises(OperationalError):
        patch.setattr(rounds, "create_match", die_at_the_third)
        wait(10)
    assert (Match.objects.count(), evening.rounds.count()) == (0, 0)
    wait(1)
    assert (Match.objects.count(), seated(evening, 1)) == (3, ids(members))


@pytest.mark.django_db(transaction=True)
def test_workers_that_race_make_one_round(monkeypatch):
    monkeypatch.setattr(rounds, "uptime", lambda: True)
    evening = planned(new_members(6), starts_at=timezone.now())

    def work(_):
        try:
            rounds.advance(evening.pk)
        finally:
            connection.close()

    with ThreadPoolExecutor(4) as pool:
        list(pool.map(work, range(4)))
    assert (evening.rounds.count(), Match.objects.count()) == (1, 2)


def test_a_large_field_is_seated_by_the_worker(wait, monkeypatch):
    monkeypatch.setattr(lifecycle, "SEATED_AT_ONCE", 2)
    evening = started(new_members(3))
    assert (evening.status, evening.rounds.count()) == ("running", 0)
    wait(0)
    assert evening.rounds.count() == 1
