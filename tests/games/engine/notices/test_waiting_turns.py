"""What a member is told of the turns that wait for them."""

from datetime import time

from accounts.away import come_back, go_away
from accounts.models import Member
from accounts.notices.deadlines import waiting_turns
from accounts.notices.kinds import words_for
from games.tables.seen import note_looked
from tests.support.mail_server import text_of
from tests.support.matches import move_for, new_members, started_match, table_of
from tests.support.notices import send

DAY = 86400


def waiting_for_first(members, days):
    match_id = started_match(
        "stop-the-bus", members, pace="correspondence", turn_seconds=days * DAY
    )
    if table_of(match_id).wait.seats != (0,):
        move_for(match_id, 1, next(m for m in moves_of(match_id, 1) if m.startswith("swap")))
    return match_id


def moves_of(match_id, seat):
    table = table_of(match_id)
    return table.rules.legal(table.state, seat)


def turn_mails(mail_server, member):
    send()
    return [mail for mail in mail_server.to(member.email) if "Your turn" in mail["Subject"]]


def test_a_turn_mail_lists_every_waiting_match_soonest_first(clock, mail_server):
    members = new_members(2)
    seen = waiting_for_first(members, 3)
    note_looked(seen, members[0].pk, table_of(seen).revision)
    slow = waiting_for_first(members, 7)
    clock.wait(100)
    urgent = waiting_for_first(members, 1)
    clock.wait(21)

    [mail] = turn_mails(mail_server, members[0])
    text = text_of(mail)
    assert mail["Subject"] == "Your turn in 3 matches"
    assert text.index(urgent) < text.index(seen) < text.index(slow)
    clock.wait(200)
    assert len(turn_mails(mail_server, members[0])) == 1


def test_no_turn_is_mailed_until_the_member_is_back(clock, mail_server):
    members = new_members(2)
    go_away(members[0], 5)
    waiting_for_first(members, 1)
    clock.wait(3600)
    assert not turn_mails(mail_server, members[0])
    come_back(members[0])
    assert len(turn_mails(mail_server, members[0])) == 1


def test_of_those_a_hold_waits_for_the_next_player_is_told_that_it_is_their_move(clock):
    members = new_members(3)
    match_id = started_match("bluffstopp", members, pace="correspondence")
    move_for(match_id, table_of(match_id).wait.seats[0])
    wait = table_of(match_id).wait
    told = {seat: words_for(turn) for seat in range(3) for turn in waiting_turns(members[seat])}
    assert wait.kind == "hold" and set(told) == set(wait.seats) and wait.next_seat in told
    for seat, words in told.items():
        is_next = seat == wait.next_seat
        assert ("Your turn" in words.title) == ("it is your move" in words.text) == is_next
        assert "Challenge the card by" in words.text


def test_settings_names_the_running_deadlines_that_end_in_quiet_hours(clock, client):
    members = new_members(2)
    at_noon = waiting_for_first(members, 1)
    clock.wait(4 * 3600)
    at_four = waiting_for_first(members, 1)
    client.force_login(members[0])
    assert "end in your quiet hours" not in client.get("/settings/").text

    Member.objects.update(quiet_from=time(11), quiet_until=time(13))
    page = client.get("/settings/").text
    assert "end in your quiet hours" in page
    assert at_noon in page and at_four not in page
