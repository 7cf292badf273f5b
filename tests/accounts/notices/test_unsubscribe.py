import pytest
from django.test import Client

from accounts.notices import outbox
from accounts.notices.unsubscribe import unsubscribe_url
from tests.support.mail_server import html_of, text_of
from tests.support.notices import new_member, queue, send


@pytest.fixture
def stranger():
    return Client(enforce_csrf_checks=True)


def test_one_click_stops_all_mail_and_leaves_push(anna, mail_server, phone, stranger):
    queue(anna)
    send()
    (mail,) = mail_server.messages
    # As it was on the wire: a mail program does not decode this header.
    link = dict(mail.raw_items())["List-Unsubscribe"].strip().removeprefix("<").removesuffix(">")
    assert mail["List-Unsubscribe-Post"] == "List-Unsubscribe=One-Click"
    assert link in text_of(mail)
    assert link in html_of(mail)

    assert stranger.post(link, {"List-Unsubscribe": "One-Click"}).status_code == 200
    queue(anna, "reminder")
    send()
    assert (len(mail_server.messages), len(phone.pushes)) == (1, 2)


def test_following_the_link_only_asks(anna, stranger):
    page = stranger.get(unsubscribe_url(anna, "your_turn"))
    assert "Stop email of this kind" in page.text
    anna.refresh_from_db()
    assert anna.muted_notices == []


def test_the_page_is_in_the_language_that_the_member_chose(db, stranger):
    page = stranger.get(unsubscribe_url(new_member("Asa", language="sv"), "your_turn"))
    assert '<html lang="sv"' in page.text


def test_the_page_can_stop_one_kind_and_warns_when_nothing_is_left(anna, stranger, settings):
    settings.SENDS_MAIL = True
    link = unsubscribe_url(anna, "your_turn")
    assert "no way to tell you" not in stranger.post(link, {"stop": "kind"}).text
    anna.refresh_from_db()
    assert anna.muted_notices == ["mail:your_turn"]
    assert outbox.can_reach(anna)

    assert "no way to tell you" in stranger.post(link, {"stop": "all"}).text


def test_a_changed_link_changes_nothing(anna, stranger):
    bo = new_member("Bo")
    link = unsubscribe_url(anna, "your_turn")
    changed = [link.replace(f"/{anna.pk}.", f"/{bo.pk}."), link[:-5] + "/", "/unsubscribe/%00é/"]
    for address in changed:
        page = stranger.post(address)
        assert page.status_code == 404
        assert "This link is incomplete" in page.text
    for member in (anna, bo):
        member.refresh_from_db()
        assert member.muted_notices == []
