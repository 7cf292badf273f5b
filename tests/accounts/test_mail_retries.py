"""Account email while the mail server is down, or will not take it."""

from datetime import timedelta

import pytest
from django.test import Client
from django.utils import timezone

from accounts import tasks
from accounts.addresses import set_address
from accounts.models import Notice
from accounts.notices import account_mail
from accounts.notices.outbox import backlog
from cardclub.health import check_notices
from tests.support.accounts import PASSWORD, link_in, sign_up, signed_in
from tests.support.mail_server import text_of

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("with_mail_unsent")]

SEAT = "/matches/7/"
PROGRESS = "/notices/progress/account/"


@pytest.fixture
def retry(time_machine):
    def retry(**later):
        time_machine.move_to(timezone.now() + timedelta(**later or {"seconds": 11}))
        tasks.send_mail()

    return retry


def ask_for_password(client):
    return client.post("/accounts/password/reset/", {"email": "asa@example.org"}, follow=True)


def test_a_confirmation_comes_once_the_server_is_back(client, mail_server, retry):
    mail_server.stop()
    page = sign_up(client, next=SEAT).url
    tasks.send_mail()
    assert "The email is delayed" in client.get(page).text
    assert backlog().unsent == 1
    mail_server.start()
    retry()
    retry(hours=1)
    [mail] = mail_server.messages
    assert client.post(link_in(text_of(mail))).url == SEAT
    assert (signed_in(client).name, backlog().unsent) == ("Åsa", 0)


def test_asking_twice_brings_one_link_which_is_never_stored(client, asa, mail_server, retry):
    mail_server.stop()
    ask_for_password(client)
    ask_for_password(Client(headers={"Accept-Language": "sv"}))
    mail_server.start()
    retry()
    [mail] = mail_server.messages
    assert mail["Subject"].startswith("Välj")
    link = link_in(text_of(mail))
    assert link.split("/")[-2] not in str(list(Notice.objects.values()))
    client.post(client.get(link).url, {"password1": "a new secret"})
    assert signed_in(client) == asa


def test_asking_for_a_link_does_not_show_who_is_a_member(client, asa, mail_server):
    mail_server.stop()
    assert list(ask_for_password(client).context["messages"]) == []
    # An attempt would show in the time that the page takes.
    assert Notice.objects.get().attempts == 0


def test_no_link_goes_to_an_address_that_the_member_has_left(client, asa, mail_server, retry):
    mail_server.stop()
    ask_for_password(client)
    set_address(asa, "new@example.org", verified=True)
    mail_server.start()
    retry()
    assert (mail_server.messages, backlog().unsent) == ([], 0)


def test_word_of_a_new_password_waits_without_troubling_the_member(as_asa, mail_server, retry):
    mail_server.stop()
    change = {"password": PASSWORD, "new_password": "a new secret"}
    page = as_asa.post("/settings/password/", change, follow=True)
    assert list(map(str, page.context["messages"])) == ["Your password is changed."]
    mail_server.start()
    retry()
    assert mail_server.subjects() == ["Your password was changed · Card Club"]


def test_a_newcomer_hears_that_their_address_was_refused(client, mail_server):
    mail_server.refusals["asa@example.org"] = "550 No such user"
    page = sign_up(client).url
    tasks.send_mail()
    assert "Check how the address is spelled" in client.get(page).text
    assert "No such user" not in client.get(page).text + client.get(PROGRESS).text
    assert (backlog().unsent, backlog().failed) == (0, 1)


def test_a_mistyped_domain_does_not_set_off_the_monitor(client, mail_server, retry):
    mail_server.refusals["asa@example.org"] = "450 Domain not found"
    sign_up(client)
    for _ in range(32):
        retry(seconds=30)
        assert check_notices().ok
    assert (backlog().unsent, backlog().failed) == (0, 1)


def test_signing_up_never_waits_for_the_mail_server(client, mail_server, time_machine):
    assert "Sending the email to asa@example.org" in client.get(sign_up(client).url).text
    assert Notice.objects.get().attempts == 0
    time_machine.move_to(timezone.now() + timedelta(seconds=21))
    assert client.get(PROGRESS).json()["state"] == "delayed"

    tasks.send_mail()
    sent = {"state": "sent", "text": "We sent a link to asa@example.org."}
    assert client.get(PROGRESS).json() == sent
    assert Client().get(PROGRESS).json() == {"state": "", "text": ""}


def test_a_newcomer_is_not_blamed_for_the_hosts_fault(client, mail_server, retry):
    mail_server.refusals["asa@example.org"] = "504 5.5.2 <x>: Helo command rejected: need FQDN"
    sign_up(client)
    for _ in range(9):
        retry(minutes=1)
    assert client.get(PROGRESS).json()["state"] == "delayed"

    mail_server.refusals.clear()
    retry(minutes=15)
    assert len(mail_server.messages) == 1


def test_a_code_is_mailed_only_while_it_is_good(asa, mail_server, retry):
    def queue(code):
        ends = timezone.now() + timedelta(minutes=5)
        account_mail.queue(asa, "email_changed", asa.email, "en", code=code, expires_at=ends)

    queue("STALE1")
    retry(minutes=6)
    queue("FRESH2")
    retry()
    [mail] = mail_server.messages
    assert "FRESH2" in text_of(mail)
