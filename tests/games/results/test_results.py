from concurrent.futures import ThreadPoolExecutor
from io import StringIO
from threading import Barrier, Event

import pytest
from django.core.management import call_command
from django.db import connection

from accounts.membership import delete_member, suspend
from cardclub.hosting.upgrade import upgrade
from games import receivers
from games.models import Match, Rating, Result, Rivalry, Seat, Tally
from games.models.rating_scale import PROVISIONAL_MATCHES
from games.results.rebuild import rebuild_results
from games.results.recording import record_result
from tests.support.club import wait_until
from tests.support.matches import move_for, new_members, play_out, started_match
from tests.support.results import derived, finished_match

pytestmark = pytest.mark.django_db


def shown(match_id):
    return list(Seat.objects.filter(match=match_id).values_list("rating", "rating_change"))


def test_a_rated_match_moves_the_ratings_of_its_game_alone():
    members = new_members(2)
    assert shown(finished_match("stress", members, rated=True)) == [(1532, 32), (1468, -32)]
    assert shown(finished_match("stop-the-bus", members, rated=True))[0] == (1532, 32)
    (points, change), _ = shown(finished_match("stress", members, rated=True))
    assert 0 < change < 32
    assert points == 1532 + change


def test_seats_that_share_a_place_get_the_same_change():
    match_id = started_match("bluffstopp", new_members(3), rated=True, seed="ties")
    play_out(match_id)
    winner, one, other = sorted(shown(match_id), reverse=True)
    assert winner[1] > 0 > one[1] == other[1]


@pytest.mark.parametrize("setup", [{}, {"rated": True, "visibility": "private"}])
def test_a_friendly_or_private_match_is_counted_but_not_rated(setup):
    assert shown(finished_match("stress", new_members(2), **setup)) == [(None, None)] * 2
    assert (Rating.objects.count(), Result.objects.count()) == (0, 2)


def test_a_match_with_a_bot_is_not_rated_even_if_marked_so():
    match_id = started_match("stop-the-bus", new_members(2), bots=1)
    Match.objects.update(rated=True)
    move_for(match_id, 0, "leave")
    move_for(match_id, 1, "leave")
    assert (Rating.objects.count(), Result.objects.filter(won=False).count()) == (0, 2)


def test_a_running_match_has_no_result():
    record_result(started_match("stress", new_members(2), rated=True))
    assert not Result.objects.exists()


def test_a_result_is_applied_once():
    match_id = finished_match("stress", new_members(2), rated=True)
    before = derived()
    record_result(match_id)
    assert derived() == before


def test_a_rating_is_provisional_at_first():
    members = new_members(2)
    for _ in range(PROVISIONAL_MATCHES - 1):
        finished_match("stress", members, rated=True)
    assert [rating.provisional for rating in Rating.objects.all()] == [True, True]
    finished_match("stress", members, rated=True)
    assert [rating.provisional for rating in Rating.objects.all()] == [False, False]


def test_a_rebuild_makes_the_same_again_from_the_matches_alone():
    one, two, three = members = new_members(3)
    play_out(started_match("bluffstopp", members, rated=True, seed="rebuild"))
    finished_match("bluffstopp", [three, one, two], rated=True, visibility="members")
    finished_match("stop-the-bus", [two, one], visibility="private")
    finished_match("stress", [two, three], rated=True)
    delete_member(two)
    before = derived()
    assert rebuild_results() == (4, 5, 0)
    assert derived() == before

    for model in (Rating, Result, Tally, Rivalry):
        model.objects.all().delete()
    Seat.objects.update(rating=1, rating_change=None)
    call_command("rebuild_ratings", stdout=(said := StringIO()))
    assert derived() == before
    assert said.getvalue() == "Finished matches: 4. Ratings: 5. Changed: 5.\n"


def test_a_rebuild_keeps_the_order_of_matches_that_end_in_the_same_instant(clock):
    members = new_members(2)
    for order in (1, -1, -1, 1, -1, 1):
        finished_match("stress", members[::order], rated=True)
    before = derived()
    rebuild_results()
    assert derived() == before


def resign_together(*match_ids):
    def resign(match_id):
        try:
            move_for(match_id, 1, "leave")
        finally:
            connection.close()

    with ThreadPoolExecutor(len(match_ids)) as threads:
        list(threads.map(resign, match_ids))


@pytest.mark.django_db(transaction=True)
def test_matches_that_finish_at_once_all_count_and_none_deadlocks(monkeypatch):
    members = new_members(2)
    matches = [started_match("stress", members[::order], rated=True) for order in (1, -1) * 2]
    together = Barrier(len(matches), timeout=60)

    def record_together(match_id):
        together.wait()
        record_result(match_id)

    monkeypatch.setattr(receivers, "record_result", record_together)
    resign_together(*matches)
    assert [rating.matches for rating in Rating.objects.all()] == [4, 4]
    before = derived()
    rebuild_results()
    assert derived() == before


def another_waits_for_us():
    with connection.cursor() as cursor:
        cursor.execute("SELECT FROM pg_locks WHERE pg_backend_pid() = ANY(pg_blocking_pids(pid))")
        return cursor.rowcount


@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize("remove", [suspend, delete_member])
@pytest.mark.parametrize("resigned", ["their second match", "their opponents' match"])
def test_a_member_is_removed_while_a_match_finishes(monkeypatch, remove, resigned):
    leaver, early, late = new_members(3)
    for _ in range(2):
        started_match("stress", [leaver, early], rated=True)
    first, second = Match.objects.order_by("pk").values_list("pk", flat=True)
    # Ratings are locked in the members' order, and leaving meets these two the other way round.
    Seat.objects.filter(match=first, number=1).update(member=late)
    theirs = started_match("stress", [early, late], rated=True)
    target, racing = second if resigned == "their second match" else theirs, []

    def record_and_race(match_id):
        record_result(match_id)
        if match_id == first:
            racing.append(thread.submit(resign_together, target))
            wait_until(another_waits_for_us, "the race to reach our locks", seconds=60)

    monkeypatch.setattr(receivers, "record_result", record_and_race)
    with ThreadPoolExecutor(1) as thread:
        remove(leaver)
    if target == second:
        assert racing[0].exception().code == "match_over"
    else:
        racing[0].result()
        assert Result.objects.filter(match=theirs).count() == 2
    assert Rating.objects.get(member=leaver).matches == 2


@pytest.mark.django_db(transaction=True)
def test_a_match_that_ends_first_but_is_rated_second_rebuilds_the_same(monkeypatch):
    members = new_members(2)
    slow, quick = (started_match("stress", members[::order], rated=True) for order in (1, -1))
    slow_has_ended, quick_is_rated = Event(), Event()

    def record_late(match_id):
        if match_id == slow:
            slow_has_ended.set()
            assert quick_is_rated.wait(60)
        record_result(match_id)

    monkeypatch.setattr(receivers, "record_result", record_late)
    with ThreadPoolExecutor(1) as thread:
        late = thread.submit(resign_together, slow)
        assert slow_has_ended.wait(60)
        resign_together(quick)
        quick_is_rated.set()
        late.result()
    assert shown(quick) == [(1532, 32), (1468, -32)]
    before = derived()
    rebuild_results()
    assert derived() == before


def test_the_upgrade_rebuilds_the_ratings_of_an_earlier_model_once_and_says_so(settings):
    match_id = finished_match("stress", new_members(2), rated=True)
    Rating.objects.update(scale=1, mu=27.6, points=1605)
    Seat.objects.update(rating=1605, rating_change=105)
    said = []
    assert upgrade(settings.HOME, said.append)
    assert said == [
        "This version rates matches differently. Every rating is rebuilt.",
        "Finished matches: 1. Ratings: 2. Changed: 2.",
    ]
    assert shown(match_id) == [(1532, 32), (1468, -32)]
    assert not upgrade(settings.HOME, said.append)
    assert len(said) == 2
