"""Whole matches with a moved clock: every mail, and the minute at which it arrives."""

import time
from datetime import timedelta

import pytest
from django.db.models import Min
from django.utils import timezone

from accounts.models import Member, Notice
from accounts.notices import outbox
from games.engine.time.outages import beat
from games.models import Match, Move
from games.tables.seen import note_looked
from tests.support.matches import happenings, move_for, new_member, started_match, table_of
from tests.support.notices import send

HOUR, DAY = 3600, 86400


class Post:
    def __init__(self, clock, mail_server):
        self.clock, self.server, self.read = clock, mail_server, 0
        # The clock starts on Friday at 12:00 UTC, which is 18:00 there.
        self.members = [new_member(name, time_zone="Asia/Dhaka") for name in ("Ann", "Bo", "Cy")]

    def after(self, seconds):
        """Lets time pass, stopping at everything that is due, and gives the mail that came."""
        end, came = timezone.now() + timedelta(seconds=seconds), []
        while True:
            notice = Notice.objects.filter(state="waiting").aggregate(at=Min("next_try_at"))["at"]
            due = Match.objects.aggregate(at=Min("due_at"))["at"]
            self.clock.go_to(max(timezone.now(), min(filter(None, [notice, due, end]))))
            self.clock.wait(0)
            send()
            for message in self.server.messages[self.read :]:
                member = Member.objects.get(email=message["To"])
                when = timezone.now().astimezone(member.zone)
                came.append(f"{when:%a %H:%M} {member.name}: {message['Subject']}")
            self.read = len(self.server.messages)
            if timezone.now() >= end:
                return came


@pytest.fixture
def post(clock, mail_server):
    return Post(clock, mail_server)


def led_by_seat_0(game, members, **setup):
    for seed in range(100):
        match_id = started_match(game, members, seed=str(seed), pace="correspondence", **setup)
        if table_of(match_id).wait.seats == (0,):
            return match_id
        Match.objects.all().delete()
        Notice.objects.all().delete()
    pytest.fail("Seat 0 never leads.")


def look(match_id, member):
    note_looked(match_id, member.pk, table_of(match_id).revision)


def test_stop_the_bus_with_a_member_who_never_comes(post):
    ann, bo, _ = post.members
    match_id = led_by_seat_0("stop-the-bus", [ann, bo], rated=True)
    assert post.after(HOUR) == [
        "Fri 18:00 Ann: Your Stop the Bus match has started",
        "Fri 18:02 Ann: Your turn in Stop the Bus",
    ]
    look(match_id, ann)
    move_for(match_id, 0, legal_swap(match_id, 0))
    assert post.after(DAY + HOUR) == [
        "Fri 19:02 Bo: Your turn in Stop the Bus",
        "Sat 13:00 Bo: Your time is running out in Stop the Bus",
        "Sat 19:00 Bo: You missed a turn in Stop the Bus",
        "Sat 19:02 Ann: Your turn in Stop the Bus",
    ]
    move_for(match_id, 0, legal_swap(match_id, 0))
    # Bo has not been back since the last turn mail, so only the reminder comes.
    assert post.after(2 * DAY) == [
        "Sun 14:00 Bo: Your time is running out in Stop the Bus",
        "Sun 20:00 Bo: You forfeited your seat in Stop the Bus",
        "Sun 20:00 Ann: You won at Stop the Bus",
        "Sun 20:00 Bo: Your Stop the Bus match is over",
    ]


def test_bluffstopp_with_a_hold_that_lasts_the_night(post):
    match_id = led_by_seat_0("bluffstopp", post.members)
    for member in post.members:
        look(match_id, member)
    card = table_of(match_id).state.hands[0][0]
    move_for(match_id, 0, f"lay {card} as 5H")
    assert post.after(16 * HOUR) == [
        "Fri 18:02 Bo: Your turn in Bluffstopp",
        "Fri 22:00 Bo: Your time is running out in Bluffstopp",
    ]
    assert [f"{move.at:%a %H:%M}" for move in Move.objects.filter(seat=1)] == ["Sat 03:00"]
    look(match_id, post.members[1])
    move_for(match_id, 1, "pass")
    assert post.after(HOUR) == ["Sat 10:02 Cy: Your turn in Bluffstopp"]
    move_for(match_id, 2, "leave")
    move_for(match_id, 1, "leave")
    look(match_id, post.members[1])
    assert post.after(3 * DAY) == [
        "Sat 11:00 Ann: You won at Bluffstopp",
        "Sat 11:00 Cy: Your Bluffstopp match is over",
    ]


def legal_swap(match_id, seat):
    table = table_of(match_id)
    return table.rules.legal(table.state, seat)[0]


def test_a_turn_that_is_played_or_looked_at_in_time_is_not_mailed(post):
    ann, bo, _ = post.members
    match_id = led_by_seat_0("stop-the-bus", [ann, bo])
    look(match_id, ann)
    assert post.after(HOUR) == []
    move_for(match_id, 0, legal_swap(match_id, 0))
    post.clock.wait(100)
    move_for(match_id, 1, legal_swap(match_id, 1))
    assert post.after(HOUR) == ["Fri 19:03 Ann: Your turn in Stop the Bus"]


def test_a_look_at_an_earlier_moment_does_not_count(post):
    ann, bo, _ = post.members
    match_id = led_by_seat_0("stop-the-bus", [ann, bo])
    look(match_id, ann)
    earlier = table_of(match_id).revision
    move_for(match_id, 0, legal_swap(match_id, 0))
    note_looked(match_id, bo.pk, earlier)
    assert post.after(HOUR) == ["Fri 18:02 Bo: Your turn in Stop the Bus"]


def test_a_reminder_that_cannot_be_sent_earns_one_extension(post):
    match_id = led_by_seat_0("stop-the-bus", post.members[:2])
    post.server.stop()
    post.clock.wait(DAY - 60)
    send()
    assert outbox.backlog().unsent
    post.clock.wait(60)
    assert happenings(match_id, "extended") == [
        {"code": "extended", "seat": 0, "seconds": 6 * HOUR}
    ]
    assert not Move.objects.exists()
    post.clock.wait(table_of(match_id).timing.clocks[0].due - time.time())
    assert Move.objects.get().missed


def test_the_reminder_arrives_in_the_extension_if_mail_comes_back(post):
    ann, bo, _ = post.members
    look(led_by_seat_0("stop-the-bus", [ann, bo]), ann)
    post.clock.wait(DAY)
    assert post.after(HOUR) == ["Sat 18:00 Ann: Your time is running out in Stop the Bus"]


def test_a_reminder_that_fell_due_in_an_outage_comes_once_and_at_its_new_time(post):
    ann, bo, _ = post.members
    led_by_seat_0("stop-the-bus", [ann, bo])
    post.after(17 * HOUR)
    post.clock.skip(2 * HOUR)
    # The worker may get to the outbox before the outage is noticed, and before it is given back.
    send()
    post.clock.skip(5)
    beat("web_at")
    beat("sweep_at")
    send()
    assert [mail[:13] for mail in post.after(2 * HOUR)] == ["Sat 14:00 Ann"]
