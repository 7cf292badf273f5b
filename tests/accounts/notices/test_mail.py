import re
from datetime import timedelta

import pytest
from allauth.account.models import EmailAddress
from django.db import connection
from django.test.utils import CaptureQueriesContext

from accounts.models import Member, Notice
from accounts.notices import attempts, outbox, sending
from tests.support.mail_server import html_of, text_of
from tests.support.notices import DAY, NOON, new_member, queue, row, send

SECOND = timedelta(seconds=1)


def test_a_notice_is_mailed_once_in_text_and_html(anna, mail_server):
    queue(anna, "your_turn", deadline=NOON + DAY)
    queue(anna, "your_turn", deadline=NOON + DAY)
    send()
    send()

    (mail,) = mail_server.to(anna.email)
    assert mail["Subject"] == "Your turn in Stop the Bus"
    for body in (text_of(mail), html_of(mail)):
        assert "Move by Saturday 6 March at 13:00 CET, or a move is made for you." in body
        assert "/matches/1/" in body


def test_the_link_leads_to_the_table_through_sign_in_if_need_be(anna, mail_server, client):
    anna.set_password("a long password")
    anna.save()
    queue(anna)
    send()
    link = re.search(r"http\S+/matches/1/", text_of(mail_server.messages[0]))[0]

    assert client.get(link).status_code == 200
    assert client.post(link, {"login": anna.email, "password": "a long password"}).url == (
        "/matches/1/"
    )
    assert client.get(link).url == "/matches/1/"


def test_a_name_stays_text(anna, mail_server):
    queue(anna, "invited", by="<b>Åke</b> & O'Neil\nBcc: x@example.org")
    send()

    (mail,) = mail_server.messages
    assert "<b>Åke</b> & O'Neil Bcc: x@example.org invites you" in mail["Subject"]
    assert "<b>Åke</b> & O'Neil" in text_of(mail)
    assert "&lt;b&gt;Åke" in html_of(mail)
    assert "<b>" not in html_of(mail)


def test_nothing_goes_before_its_time(anna, mail_server, clock):
    queue(anna, send_at=NOON + 120 * SECOND)
    clock.shift(119)
    send()
    assert not mail_server.messages
    clock.shift(1)
    send()
    assert len(mail_server.messages) == 1


def test_a_backlog_is_sorted_once_a_batch_and_sent_in_order(anna, mail_server, monkeypatch):
    monkeypatch.setattr(sending, "BATCH", 10)
    for match in range(25):
        queue(anna, match=match)
    with CaptureQueriesContext(connection) as queries:
        sending.send_due("mail")

    sorts = [query for query in queries if re.search("ORDER BY.*attempts", query["sql"])]
    assert len(sorts) == 4  # The last finds nothing.
    links = [re.search(r"/matches/(\d+)/", text_of(mail)) for mail in mail_server.messages]
    assert [int(link[1]) for link in links] == list(range(25))


def test_a_withdrawn_or_expired_notice_is_not_sent(anna, mail_server):
    withdrawn = queue(anna, "your_turn")
    expired = queue(anna, "invited", match=2, by="Bo", expires_at=NOON)
    queue(anna, "match_started")
    outbox.withdraw(anna.pk, "match:1", ["your_turn"])
    send()

    assert mail_server.subjects() == ["Your Stop the Bus match has started"]
    assert (row(withdrawn).state, row(expired).state) == ("withdrawn", "expired")


def test_a_turn_past_its_deadline_is_not_told_of_until_it_gets_more_time(anna, mail_server, clock):
    key = queue(anna, "reminder", deadline=NOON - SECOND)
    send()
    assert not mail_server.messages
    assert outbox.is_unsent(key)

    outbox.amend(key, params={"deadline": (NOON + 2 * DAY).isoformat()})
    clock.shift(sending.OVERDUE_RECHECK)
    send()
    assert "Sunday 7 March at 13:00" in text_of(mail_server.messages[0])
    assert not outbox.is_unsent(key)


def test_amending_moves_a_waiting_notice_and_leaves_a_sent_one(anna, mail_server, clock):
    key = queue(anna, "reminder", deadline=NOON + DAY)
    outbox.amend(key, params={"forfeits": True}, send_at=NOON + 60 * SECOND)
    send()
    assert not mail_server.messages

    clock.shift(60)
    send()
    outbox.amend(key, params={"forfeits": False}, send_at=NOON)
    send()
    (mail,) = mail_server.messages
    assert "6 March at 13:00 CET, or you forfeit your seat" in text_of(mail)


@pytest.mark.parametrize(
    "change",
    [{"muted_notices": ["mail:match_started"]}, {"is_active": False}, {"is_demo": True}, None],
    ids=["turned off", "suspended", "demo", "unverified"],
)
def test_no_mail_goes_to_a_member_who_should_get_none(anna, mail_server, change):
    key = queue(anna)
    if change:
        Member.objects.update(**change)
    else:
        EmailAddress.objects.update(verified=False)
    send()

    assert not mail_server.messages
    assert row(key).state == "skipped"
    assert not outbox.is_unsent(key)


def test_with_the_server_down_mail_is_retried_ever_more_slowly(anna, mail_server, clock):
    mail_server.stop()
    key = queue(anna)
    waits, now = [], NOON
    for _ in range(9):
        send()
        waits.append((row(key).next_try_at - now).seconds)
        clock.move_to(now := row(key).next_try_at)
    assert waits == [10, 20, 40, 80, 160, 320, 640, 900, 900]
    assert outbox.is_unsent(key)
    assert outbox.backlog().unsent == 1
    assert "No connection to the mail server" in outbox.backlog().last_error

    mail_server.start()
    send()
    assert len(mail_server.messages) == 1
    assert outbox.backlog().unsent == 0


def test_retrying_ends(anna, mail_server):
    mail_server.stop()
    key = queue(anna)
    Notice.objects.update(attempts=attempts.MOST_ATTEMPTS - 1)
    send()
    assert row(key).state == "failed"
    assert outbox.backlog().failed == 1


def test_bad_addresses_and_broken_notices_hold_up_no_other(anna, mail_server, clock):
    gone, full, odd = new_member("Gone"), new_member("Full"), new_member("Odd")
    Member.objects.filter(pk=odd.pk).update(email="a@b@c")
    EmailAddress.objects.filter(user=odd).update(email="a@b@c")
    mail_server.refusals = {gone.email: "550 No such user", full.email: "452 Mailbox full"}
    keys = [queue(gone), queue(full), queue(odd), queue(anna, "turn_missed"), queue(anna)]
    send()
    assert [row(key).state for key in keys] == ["failed", "waiting", "failed", "waiting", "sent"]

    mail_server.refusals = {}
    clock.shift(10)
    send()
    assert [mail["To"] for mail in mail_server.messages] == [anna.email, full.email]


def test_a_run_ends_when_its_time_is_up_and_the_next_goes_on(anna, mail_server, monkeypatch):
    monkeypatch.setattr(sending, "RUN_SECONDS", 0)
    queue(anna, match=1)
    queue(anna, match=2)
    for sent in (1, 2):
        send()
        assert len(mail_server.messages) == sent


def test_old_notices_are_pruned(anna, clock):
    queue(anna, match=1)
    later = queue(anna, match=2, send_at=NOON + 10 * DAY)
    clock.shift(61 * DAY)
    sending.prune()
    assert set(Notice.objects.values_list("key", flat=True)) == {later}


def test_a_club_on_one_computer_mails_no_link(anna, mail_server, reach_file):
    queue(anna)
    send()
    (mail,) = mail_server.messages
    assert "has started" in text_of(mail)
    assert "href" not in html_of(mail) and "List-Unsubscribe" not in mail
    assert "localhost" not in text_of(mail) and "Unsubscribe" not in text_of(mail)
