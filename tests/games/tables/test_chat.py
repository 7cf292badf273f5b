import pytest

from accounts import blocks
from accounts.models import Report
from games.access.caller import Caller
from games.engine.payloads import first_message
from games.lobby.turns import running_matches
from games.tables import chat
from games.tables.seen import note_looked
from tests.support.matches import new_member, new_members, started_match
from tests.support.refusals import refused


@pytest.fixture
def members(db):
    return new_members(3)


@pytest.fixture
def match_id(members):
    return started_match("bluffstopp", members)


def read_by(match_id, member):
    return [line["text"] for line in first_message(match_id, Caller(member and member.pk))["chat"]]


def test_only_the_players_read_and_write(match_id, members):
    chat.say(match_id, Caller(members[0].pk), " <b>hej</b>\n\x00då\u202e ")
    assert read_by(match_id, members[1]) == ["<b>hej</b> då"]
    assert read_by(match_id, None) == read_by(match_id, new_member()) == []
    with refused("not_seated"):
        chat.say(match_id, Caller(new_member().pk), "hello")


def test_a_block_hides_lines_both_ways(match_id, members):
    blocks.block(members[0], members[1])
    for member, text in zip(members, "abc", strict=True):
        chat.say(match_id, Caller(member.pk), text)
    assert ["".join(read_by(match_id, member)) for member in members] == ["ac", "bc", "abc"]
    assert [running_matches(member)[0].unread for member in members] == [1, 1, 2]


def test_lines_are_unread_until_the_chat_is_looked_at(match_id, members):
    revision = chat.say(match_id, Caller(members[0].pk), "hello").revision
    note_looked(match_id, members[1].pk, revision)
    assert running_matches(members[1])[0].unread == 1
    note_looked(match_id, members[1].pk, revision, chat=True)
    assert running_matches(members[1])[0].unread == 0


def test_empty_long_and_hasty_lines_are_refused(clock, match_id, members):
    player = Caller(members[0].pk)
    with refused("empty_chat"):
        chat.say(match_id, player, " \n")
    with refused("long_chat"):
        chat.say(match_id, player, "x" * 501)
    for _ in range(10):
        chat.say(match_id, player, "x" * 500)
    with refused("too_fast"):
        chat.say(match_id, player, "more")
    clock.skip(20)
    chat.say(match_id, player, "more")


def test_a_report_quotes_the_line(match_id, members):
    revision = chat.say(match_id, Caller(members[0].pk), "rude").revision
    chat.report_line(match_id, members[1], revision, "unkind\x00")
    report = Report.objects.get()
    assert (report.member, report.quote, report.reason) == (members[0], "rude", "unkind")
    with refused("no_such_line"):
        chat.report_line(match_id, members[1], revision + 1, "")
