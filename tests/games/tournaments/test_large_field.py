"""A large field is dealt before its break ends, and its page costs the same for every reader."""

import json
import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone, translation

from accounts.membership import rename
from games.access.caller import Caller
from games.access.matches import hidden_for
from games.engine import broadcast
from games.models import Round, Tournament
from games.refusals import Refusal
from games.tables.play import make_move
from games.tournaments import lifecycle
from games.tournaments.entering import MOST_ENTRANTS
from games.tournaments.pages import regions
from games.tournaments.pages.board import Board
from games.tournaments.pages.regions import Reader, regions_for
from games.tournaments.payloads import glance
from tests.support.matches import new_member, new_members, table_of
from tests.support.tables import signed_in
from tests.support.tournaments import decide_round, overview, started, sweep_tournaments

pytestmark = pytest.mark.django_db


def embedded(page):
    return json.loads(re.search(r'id="first-message"[^>]*>(.*?)</script>', page)[1])


def test_a_round_that_is_dealt_ahead_is_hidden_and_still_until_the_break_ends(clock, monkeypatch):
    members = new_members(3)
    evening = started(members)
    decide_round(evening, 1)
    monkeypatch.setattr(lifecycle, "SEATED_AT_ONCE", 2)
    monkeypatch.setattr(lifecycle, "SEATING_TIME", lifecycle.SEATING_TIME * 25)
    with lifecycle.changing(evening.pk):
        break_ends = overview(evening).tournament.next_round_at.timestamp()
    clock.wait(52)
    sweep_tournaments()
    table = table_of(overview(evening).tables[2][0].match_id)
    player, path = signed_in(members[0]), f"/matches/{table.id}/"

    assert set(embedded(waiting := player.get(path).text)) == {"id", "hidden_ms"}
    assert "Starts in" in waiting and "Laying the table" not in waiting
    for reader in (player, signed_in(new_member())):
        for rest in ("", "/replay"):
            answer = reader.get(f"/api/v1/matches/{table.id}{rest}")
            assert (answer.status_code, answer.json()["code"]) == (409, "not_begun")
    with pytest.raises(Refusal) as refused:
        make_move(table.id, Caller.of(members[0]), "leave", 0, "key")
    assert refused.value.code == "not_begun"
    (turn,) = table.timing.clocks
    assert turn.due - turn.seconds > break_ends
    news = glance(evening).of(members[0].pk)
    assert (news["match"], news["coming"], news["round"]) == (None, table.id, 1)
    assert news["next_round_at"] == int(break_ends * 1000)
    assert "Starts in" in player.get(evening.get_absolute_url()).text

    clock.wait(8)
    assert embedded(player.get(path).text)["view"]
    news = glance(evening).of(members[0].pk)
    assert (news["match"], news["coming"], news["round"]) == (table.id, None, 2)


def test_a_large_field_gets_time_to_load_its_first_round(clock, monkeypatch):
    monkeypatch.setattr(lifecycle, "SEATED_AT_ONCE", 2)
    monkeypatch.setattr(lifecycle, "SEATING_TIME", lifecycle.SEATING_TIME * 25)
    members = new_members(3)
    evening = started(members)
    sweep_tournaments()
    match_id = overview(evening).tables[1][0].match_id

    news = glance(evening).of(members[0].pk)
    assert (news["match"], news["coming"]) == (None, match_id)
    assert news["next_round_at"] / 1000 - timezone.now().timestamp() == pytest.approx(7.2, abs=1)
    assert "Starts in" in signed_in(members[0]).get(evening.get_absolute_url()).text
    clock.wait(8)
    assert glance(evening).of(members[0].pk)["match"] == match_id


def test_the_largest_field_is_hidden_from_the_moment_that_it_is_dealt(clock):
    opens = timezone.now() + MOST_ENTRANTS * lifecycle.SEATING_TIME
    assert hidden_for(opens.timestamp()) == pytest.approx(36, abs=1)


def test_rounds_that_are_summed_give_the_standings_that_their_seats_give(clock):
    evening = started(new_members(5), round_count=4)
    for number in (1, 2, 3):
        decide_round(evening, number)
        clock.wait(60)
        sweep_tournaments()
    summed = overview(evening)
    assert {line.played for line in summed.standings} == {3}
    assert list(summed._recent) == [4]
    assert Round.objects.filter(totals__isnull=False).update(totals=None) == 3
    assert overview(evening).standings == summed.standings


def test_a_large_field_is_cut_short_with_the_readers_own_table_and_place(clock, monkeypatch):
    monkeypatch.setattr(regions, "MOST_PLAYERS", 2)
    monkeypatch.setattr(regions, "MOST_TABLES", 1)
    members = new_members(6)
    evening = started(members, table_size=2, visibility="private")
    decide_round(evening, 1)
    first, second, own = overview(evening).tables[1]
    reader = signed_in(overview(evening).member(own.seats[0].member_id))
    short, whole = (reader.get(evening.get_absolute_url() + rest).text for rest in ("", "?all=1"))
    assert [page.count('<th scope="row">') for page in (short, whole)] == [2, 6]
    assert [page.count("Show all") for page in (short, whole)] == [2, 0]
    assert ["Table 2" in page for page in (short, whole)] == [False, True]
    assert re.search(r"Your place: \d of 6 · \d+ points", short)
    assert [each.match_id in whole for each in (first, second, own)] == [False, False, True]


def test_opening_an_earlier_round_keeps_all_of_the_field_shown(clock):
    members = new_members(4)
    evening = started(members, round_count=3)
    decide_round(evening, 1)
    clock.wait(60)
    sweep_tournaments()
    reader = signed_in(members[0])
    for asked, link in (("", "?round=1"), ("?all=1", "?all=1&amp;round=1")):
        assert f'href="{link}#round-1"' in reader.get(evening.get_absolute_url() + asked).text


def test_one_more_reader_costs_no_query_and_a_board_serves_every_language(clock):
    members = new_members(4)
    evening = started(members, table_size=2)
    decide_round(evening, 1)
    board = Board(Tournament.objects.get(pk=evening.pk))
    shown = regions_for(board, Reader(members[0], {}, False))
    with CaptureQueriesContext(connection) as queries:
        for member in (*members, None):
            regions_for(board, Reader(member, {}, False))
    assert not queries
    assert shown == regions_for(Board(board.tournament), Reader(members[0], {}, False))
    with translation.override("sv"):
        assert "Round" not in str(board.last_round()["title"])


def test_the_page_names_the_files_that_a_table_needs(clock):
    members = new_members(3)
    evening = started(members)
    reader, named = signed_in(members[0]), re.compile(r'(?<!data-)(?:href|src)="(/static/[^"#]+)')
    ahead = reader.get(evening.get_absolute_url()).text
    table = reader.get(f"/matches/{overview(evening).tables[1][0].match_id}/").text
    assert [path for path in named.findall(table) if path not in ahead] == []


def test_a_new_name_is_announced_to_the_open_pages(
    clock, monkeypatch, django_capture_on_commit_callbacks
):
    members, heard = new_members(3), []
    evening = started(members)
    monkeypatch.setattr(broadcast, "_listener", lambda news, _: heard.append(news))
    with django_capture_on_commit_callbacks(execute=True):
        rename(members[0], "Johanna")
    assert [news["tournament"] for news in heard if "tournament" in news] == [evening.pk]
