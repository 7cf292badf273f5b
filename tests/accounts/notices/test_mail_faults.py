"""What goes on the wire, and what the club makes of a mail server's refusals."""

import re
import time

import pytest

from accounts import tasks
from accounts.club import change_settings
from accounts.notices import account_mail, outbox
from cardclub.mail_check import send_test_mail
from tests.support.mail_server import text_of
from tests.support.notices import queue, row, send

HOSTS = [
    "504 5.5.2 <localhost>: Helo command rejected: need fully-qualified hostname",
    "553 5.7.1 <club@example.org>: Sender address rejected: not owned by user me",
    "550 5.1.0 <club@example.org>: Sender address rejected: User unknown in local table",
    "554 5.7.1 <anna@example.org>: Relay access denied",
    "554 5.7.1 <anna@example.org>: Recipient address rejected: Access denied",
    "554 5.7.1 <unknown[192.0.2.1]>: Client host rejected: Access denied",
    "550 relay not permitted",
    "550 Sender verify failed",
    "530 5.7.0 Must issue a STARTTLS command first",
    "550 5.4.5 Daily user sending limit exceeded",
]
RECIPIENTS = [
    "550 5.1.1 <anna@example.org>: Recipient address rejected: User unknown in relay table",
    "556 5.1.10 <anna@example.org>: Recipient address rejected: Domain does not accept mail",
    "504 5.5.2 <anna@example.org>: Recipient address rejected: need fully-qualified address",
    "552 5.2.2 Mailbox over quota",
    "550 Unrouteable address",
]


@pytest.mark.parametrize(
    ("reply", "at_data"),
    [*((reply, False) for reply in HOSTS), (HOSTS[-1], True), ("554 5.2.252 SendAsDenied", True)],
)
def test_the_hosts_fault_is_kept_for_staff_and_retried(anna, mail_server, clock, reply, at_data):
    if at_data:
        mail_server.while_receiving = lambda: reply
    else:
        mail_server.refusals[anna.email] = reply
    key = queue(anna)
    send()
    assert row(key).state == "waiting"
    assert reply.replace(anna.email, "…") in outbox.backlog().host_fault

    mail_server.refusals, mail_server.while_receiving = {}, lambda: None
    clock.shift(10)
    send()
    assert (row(key).state, outbox.backlog().host_fault) == ("sent", "")


@pytest.mark.parametrize("reply", RECIPIENTS)
def test_the_recipients_fault_ends_that_mail_alone(anna, mail_server, reply):
    mail_server.refusals[anna.email] = reply
    key = queue(anna)
    send()
    assert (row(key).state, outbox.backlog().host_fault) == ("failed", "")
    assert reply.replace(anna.email, "…") in row(key).error


def test_the_hosts_fault_outlasts_the_notice_until_a_test_mail_is_taken(anna, mail_server):
    mail_server.refusals[anna.email] = HOSTS[0]
    queue(anna)
    send()
    outbox.withdraw(anna.pk, "match:1")
    assert "CARDCLUB_MAIL_GREETING" in send_test_mail(anna.email).detail
    assert outbox.backlog().host_fault

    mail_server.refusals.clear()
    assert send_test_mail(anna.email).ok
    assert not outbox.backlog().host_fault


def test_a_server_that_is_slow_after_the_final_dot_gets_one_copy(anna, mail_server, settings):
    settings.EMAIL_TIMEOUT = 1.5
    mail_server.while_receiving = lambda: time.sleep(2)
    key = queue(anna)
    send()
    assert (row(key).state, len(mail_server.messages)) == ("sent", 1)


def test_every_mail_is_seven_bit_and_names_a_full_host(anna, mail_server, settings):
    settings.CLUB_URL = "https://club.example.org"
    change_settings(name="Åsas klubb, Lund")
    queue(anna, "invited", by="Åke")
    account_mail.queue(anna, "email_changed", anna.email, "sv")
    tasks.send_mail()
    send_test_mail(anna.email)

    assert len(mail_server.received) == 3
    for greeting, wire in mail_server.received:
        assert greeting == "club.example.org"
        assert wire.isascii()
        assert re.search(rb"^Message-ID: <[^@]+@club\.example\.org>\r$", wire, re.MULTILINE)
    for mail in mail_server.messages:
        assert mail["From"].addresses[0].display_name == "Åsas klubb, Lund"
    assert "Åke invites you" in text_of(mail_server.messages[1])
    assert re.search(rb"\nList-Unsubscribe: <http\S{60,}>\r\n", mail_server.received[1][1])
