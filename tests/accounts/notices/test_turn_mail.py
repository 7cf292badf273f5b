from datetime import UTC, datetime, time, timedelta

import pytest

from accounts.models import Member
from accounts.notices import outbox
from accounts.notices.turn_mail import next_digest
from tests.support.mail_server import text_of
from tests.support.notices import DAY, NOON, queue, row, send

MORNING = datetime(2027, 3, 6, 7, tzinfo=UTC)


def test_turns_that_are_due_together_share_a_mail_soonest_first(anna, mail_server):
    queue(anna, "your_turn", match=1, deadline=None)
    queue(anna, "your_turn", match=2, deadline=NOON + 2 * DAY)
    queue(anna, "your_turn", match=3, deadline=NOON + DAY)
    queue(anna, "your_turn", match=4, send_at=NOON + timedelta(minutes=2))
    send()

    assert mail_server.subjects() == ["Your turn in 3 matches"]
    text = text_of(mail_server.messages[0])
    assert text.index("/matches/3/") < text.index("/matches/2/") < text.index("/matches/1/")


def test_one_turn_mail_until_the_next_visit_but_reminders_and_push_go_on(anna, mail_server, phone):
    for match, kind in [(1, "your_turn"), (2, "your_turn"), (2, "reminder")]:
        queue(anna, kind, match=match, deadline=NOON + DAY)
        send()
    assert mail_server.subjects() == [
        "Your turn in Stop the Bus",
        "Your time is running out in Stop the Bus",
    ]
    assert len(phone.pushes) == 3

    outbox.note_visit(anna.pk)
    queue(anna, "your_turn", match=3)
    send()
    assert len(mail_server.messages) == 3


def test_a_turn_mail_that_failed_does_not_use_up_the_one(anna, mail_server, clock):
    mail_server.stop()
    queue(anna, "your_turn", match=1)
    send()
    mail_server.start()
    clock.shift(1)
    queue(anna, "your_turn", match=2)
    send()
    assert mail_server.subjects() == ["Your turn in 2 matches"]


def test_a_broken_turn_is_left_out_of_the_bundle(anna, mail_server):
    broken = queue(anna, "your_turn", match=1, players=7)
    queue(anna, "your_turn", match=2)
    send()
    assert mail_server.subjects() == ["Your turn in Stop the Bus"]
    assert row(broken).error == "TypeError"


def test_the_digest_comes_once_each_morning_while_a_turn_is_unseen(anna, mail_server, clock):
    Member.objects.update(daily_digest=True)
    for match in (1, 2, 3):
        queue(anna, "your_turn", match=match, deadline=NOON + 7 * DAY)
    queue(anna, "reminder", match=3, deadline=NOON + DAY)
    outbox.withdraw(anna.pk, "match:3", ["your_turn"])
    clock.move_to(MORNING - timedelta(seconds=1))
    send()
    assert mail_server.subjects() == ["Your time is running out in Stop the Bus"]

    clock.move_to(MORNING)
    send()
    assert mail_server.subjects()[1:] == ["Your turn in 2 matches"]
    assert "daily digest" in text_of(mail_server.messages[1])

    # Due before the digest, but committed after it.
    queue(anna, "your_turn", match=4, send_at=MORNING - timedelta(seconds=1))
    outbox.note_visit(anna.pk)
    outbox.withdraw(anna.pk, "match:1")
    send()
    assert len(mail_server.messages) == 2

    clock.move_to(MORNING + DAY)
    send()
    assert mail_server.subjects()[2:] == ["Your turn in 2 matches"]
    assert len({mail["Message-ID"] for mail in mail_server.messages}) == 3


def test_a_turn_with_no_clock_leaves_the_digest_after_two_weeks(anna, mail_server, clock):
    Member.objects.update(daily_digest=True)
    queue(anna, "your_turn", deadline=None)
    for days in (0, 14, 15):
        clock.move_to(MORNING + days * DAY)
        send()
    assert len(mail_server.messages) == 2


def test_turning_the_digest_off_lets_a_held_turn_go(anna, mail_server, client):
    Member.objects.update(daily_digest=True)
    queue(anna, "your_turn")
    send()
    assert not mail_server.messages

    client.force_login(anna)
    client.post("/settings/notices/", {"mail:your_turn": "on"})
    send()
    assert len(mail_server.messages) == 1


@pytest.mark.parametrize(
    ("quiet", "after", "expected"),
    [
        ((23, 8), "2027-03-27 12:00", "2027-03-28 06:00"),
        ((23, 8), "2027-10-30 12:00", "2027-10-31 07:00"),
        ((0, 2), "2027-03-27 12:00", "2027-03-28 01:00"),
        ((0, 2), "2027-10-30 12:00", "2027-10-31 01:00"),
        ((5, 5), "2027-03-05 06:00", "2027-03-05 07:00"),
    ],
    ids=["spring", "autumn", "skipped hour", "repeated hour", "no quiet hours"],
)
def test_the_digest_follows_the_members_wall_clock(quiet, after, expected):
    start, end = map(time, quiet)
    member = Member(time_zone="Europe/Stockholm", quiet_from=start, quiet_until=end)
    due = next_digest(member, datetime.fromisoformat(f"{after}Z"))
    assert due == datetime.fromisoformat(f"{expected}Z")
