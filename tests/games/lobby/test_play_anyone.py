from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest
from django.db import connection

from accounts.blocks import block
from games.engine.setup import Setup
from games.lobby.lists import wishes
from games.lobby.play_anyone import fill_with_bots, play_anyone
from games.models import Match
from games.tables import open_tables
from tests.support.accounts import browser_of
from tests.support.matches import new_member, new_members, table_of
from tests.support.refusals import refused

pytestmark = pytest.mark.django_db


def waiting(viewer):
    return {(w.game.key, w.pace): w.waiting for w in wishes(viewer, ()) if w.waiting}


def test_it_starts_when_enough_want_the_same():
    first, second, third, other = new_members(4)
    open_tables.open_table(other, Setup("bluffstopp", 3))
    play_anyone(other, "bluffstopp", "correspondence")
    match_id = play_anyone(first, "bluffstopp", "live").id

    assert play_anyone(first, "bluffstopp", "live").id == match_id
    assert play_anyone(second, "bluffstopp", "live").status == "open"
    assert waiting(third) == {("bluffstopp", "live"): 2, ("bluffstopp", "correspondence"): 1}
    table = play_anyone(third, "bluffstopp", "live")
    assert (table.id, table.status, table.options["fewest_cards"]) == (match_id, "playing", True)


@pytest.mark.django_db(transaction=True)
def test_those_who_tap_at_once_meet():
    together = Barrier(6)

    def tap(member):
        try:
            together.wait()
            play_anyone(member, "stop-the-bus", "correspondence")
        finally:
            connection.close()

    with ThreadPoolExecutor(6) as threads:
        list(threads.map(tap, new_members(6)))
    assert list(Match.objects.values_list("status", flat=True)) == ["playing"] * 3


def test_a_block_keeps_two_at_tables_of_their_own():
    one, other, third = new_members(3)
    block(other, one)
    oldest = play_anyone(one, "stress", "live").id
    assert play_anyone(other, "stress", "live").id != oldest
    assert play_anyone(third, "stress", "live").id == oldest


@pytest.mark.parametrize(("pace", "status"), [("live", "open"), ("correspondence", "playing")])
def test_nobody_is_seated_live_with_somebody_who_has_gone(clock, pace, status):
    gone, here = new_members(2)
    play_anyone(gone, "stop-the-bus", pace)
    clock.skip(180)
    assert bool(waiting(here)) == (pace == "correspondence")
    assert play_anyone(here, "stop-the-bus", pace).status == status


def test_a_member_waits_for_one_live_game_at_a_time():
    member = new_member()
    earlier = play_anyone(member, "stress", "live").id
    play_anyone(member, "bluffstopp", "live")
    assert table_of(earlier).status == "cancelled"


def test_bots_are_offered_to_all_who_sit_there():
    first, second = new_members(2)
    play_anyone(first, "bluffstopp", "live")
    browser = browser_of(second)
    room = browser.post("/tables/anyone/", {"game": "bluffstopp", "pace": "live"}).url
    assert "Start with bots" in browser.get(room).text
    browser.post(room.replace("matches", "tables") + "fill/")
    table = table_of(Match.objects.get().pk)
    assert (table.status, [seat.bot for seat in table.seats]) == ("playing", ["", "", "chick"])


def test_only_its_host_fills_an_ordinary_table():
    host, other = new_members(2)
    match_id = open_tables.open_table(host, Setup("bluffstopp", 4)).id
    open_tables.join(match_id, other)
    with refused("not_host"):
        fill_with_bots(match_id, other)
    assert fill_with_bots(match_id, host).status == "playing"


@pytest.mark.parametrize(
    ("game", "pace", "code"),
    [
        ("poker", "live", "bad_setup"),
        ("stress", "", "bad_setup"),
        ("stress", "correspondence", "live_only"),
    ],
)
def test_what_cannot_be_played_is_refused(game, pace, code):
    with refused(code):
        play_anyone(new_member(), game, pace)
