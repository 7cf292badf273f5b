from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest
from django.db import connection

from accounts.blocks import block
from accounts.presence import note_seen
from games.engine.setup import Setup
from games.lobby.together import play_together
from games.models import Match
from games.tables import challenges
from tests.support.matches import new_members, table_of
from tests.support.tables import member, signed_in, table

pytestmark = pytest.mark.django_db


@pytest.fixture
def asa():
    return member("Åsa")


@pytest.fixture
def piet():
    piet = member("Piet")
    note_seen(piet.pk)
    return piet


def tap(who, **fields):
    wish = {"game": "stop-the-bus", "pace": "live"} | fields
    return signed_in(who).post("/tables/anyone/", wish).url.split("/")[-2]


def test_a_tap_leads_where_its_tile_says_and_a_second_leads_back(asa, piet):
    oldest, _ = table(piet, turn_seconds=60, host_starts=True), table(piet)
    lobby = signed_in(asa).get("/").text
    assert "Join Piet" in lobby
    assert f'data-seal-live="{Match.objects.get(pk=oldest).commitment}"' in lobby
    assert tap(asa) == tap(asa) == oldest
    assert "Back to your table" in signed_in(asa).get("/").text


@pytest.mark.parametrize(
    "setup",
    [
        {"game": "bluffstopp"},
        {"pace": "correspondence"},
        {"rated": True},
        {"options": {"stake": 1}},
        {"visibility": "private"},
    ],
)
def test_a_table_that_does_not_suit_is_passed_over(asa, piet, setup):
    table(piet, **setup)
    own = table_of(tap(asa))
    assert (own.host_id, own.is_open_ended) == (asa.pk, True)


def test_so_is_one_with_a_block_or_with_no_seat_to_spare(asa, piet):
    rude, nils = member("Rude"), member("Nils")
    block(rude, asa)
    table(piet, rude)
    table(piet, nils, seats=2, host_starts=True)
    challenges.open_for(piet, ["Nils"], lambda: table(piet, seats=2))
    challenges.open_for(asa, ["Nils"], lambda: table(asa, seats=2))
    assert table_of(tap(asa)).is_open_ended


@pytest.mark.parametrize(("pace", "joined"), [("live", False), ("correspondence", True)])
def test_a_live_table_needs_its_host_here(clock, asa, piet, pace, joined):
    waiting = table(piet, pace=pace)
    clock.skip(180)
    assert (tap(asa, pace=pace) == waiting) is joined


def test_a_member_can_host_even_so(asa, piet):
    table(piet)
    assert table_of(tap(asa, own="on")).host_id == asa.pk


def test_a_guest_is_not_seated_among_members_only(piet):
    members_only = table(piet, visibility="members")
    assert tap(member("Nia", is_guest=True)) != members_only


def test_the_lobby_promises_the_shuffle_to_the_opener_and_the_joiner(asa, piet):
    opener = signed_in(asa)
    promised = opener.get("/").context["commitment"]
    opener.post("/tables/anyone/", {"game": "stress", "pace": "live"})
    assert Match.objects.get().commitment == promised
    assert promised in signed_in(piet).get("/").text


@pytest.mark.django_db(transaction=True)
def test_those_who_tap_at_once_meet():
    together = Barrier(5)

    def seek(who):
        try:
            together.wait()
            return play_together(who, Setup("stop-the-bus", 16, host_starts=True))
        finally:
            connection.close()

    with ThreadPoolExecutor(5) as threads:
        (match_id,) = set(threads.map(seek, new_members(5)))
    assert len(table_of(match_id).seats) == 5


def test_a_host_with_many_tables_comes_after_the_others(asa, piet):
    nils = member("Nils")
    note_seen(nils.pk)
    table(piet), table(piet)
    only = table(nils)
    assert "Join Nils" in signed_in(asa).get("/").text
    assert tap(asa) == only
