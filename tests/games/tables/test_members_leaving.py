import json

import pytest

from accounts.membership import delete_member, suspend
from games.access.caller import Caller
from games.engine.payloads import first_message
from games.engine.records import record_of
from games.engine.setup import Setup
from games.models import ChatLine, Match
from games.rules.record import check_record
from games.tables import chat, open_tables
from games.tables.play import make_move
from games.tables.play_on import rematch
from tests.support.accounts import browser_of
from tests.support.downloads import text_of
from tests.support.matches import (
    happenings,
    new_member,
    new_members,
    play_out,
    started_match,
    table_of,
)
from tests.support.refusals import refused

pytestmark = pytest.mark.django_db


def test_a_suspended_member_leaves_every_table_and_cannot_move():
    gone, *others = new_members(3)
    playing = started_match("bluffstopp", [gone, *others])
    waiting = open_tables.open_table(others[0], Setup("bluffstopp", 3))
    open_tables.join(waiting.id, gone)
    suspend(gone)
    assert table_of(playing).state.in_play == (1, 2)
    assert table_of(waiting.id).members == {0: others[0].pk}
    with refused("signed_out"):
        make_move(playing, Caller(gone.pk), "challenge", 1)


def test_a_deleted_member_leaves_an_anonymous_seat_and_a_whole_record():
    gone, other = new_member("Gudrun"), new_member()
    match_id = started_match("stop-the-bus", [gone, other], rated=True)
    chat.say(match_id, Caller(gone.pk), "farewell")
    delete_member(gone)
    record = record_of(Match.objects.get())
    check_record(record)
    assert record["places"] == [2, 1]
    assert not ChatLine.objects.exists()
    assert "Gudrun" not in json.dumps([record, first_message(match_id, Caller(other.pk))])


def test_the_download_has_finished_records_and_nothing_of_a_running_deal():
    members = new_members(2)
    play_out(started_match("stop-the-bus", members, options={"tokens": 1}))
    running = table_of(started_match("stop-the-bus", members))
    chat.say(running.id, Caller(members[0].pk), "hello")
    data = json.loads(text_of(browser_of(members[0]).post("/settings/data/")))
    check_record(data["matches"][0]["record"])
    assert data["matches"][1]["record"] is None
    assert [line["text"] for line in data["chat"]] == ["hello"]
    assert running.seed not in json.dumps(data)


def test_the_others_are_told_of_a_suspension_and_offered_no_rematch_with_nobody():
    gone, other = new_members(2)
    match_id = started_match("stop-the-bus", [gone, other])
    suspend(gone)
    told = first_message(match_id, Caller(other.pk))
    assert [seat["left"] for seat in told["seats"]] == ["suspended", None]
    assert happenings(match_id, "suspended") == [{"code": "suspended", "seat": 0}]
    assert told["actions"] == []
    with refused("nobody_left"):
        rematch(match_id, other)


def test_a_rematch_is_offered_while_another_player_can_come():
    gone, *others = new_members(3)
    match_id = started_match("stop-the-bus", [gone, *others], options={"tokens": 1})
    suspend(gone)
    play_out(match_id)
    assert rematch(match_id, others[0]).status == "open"
