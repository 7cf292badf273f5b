import pytest
from django.test import Client

from accounts.models import Member
from accounts.sign_in.keys import code_of
from tests.support.accounts import PASSWORD, browser_of, errors, link_in, sign_in, signed_in

pytestmark = pytest.mark.django_db

KEEP = "/accounts/keep/"


@pytest.fixture
def guest(db):
    return browser_of(Member.objects.create_user("Gus", is_guest=True))


def test_a_password_makes_the_same_guest_a_member(guest, client):
    before = signed_in(guest)
    assert guest.post(KEEP, {"password1": PASSWORD, "next": "/x/"}).url == "/x/"
    sign_in(client, "gus")
    assert signed_in(client) == signed_in(guest) == before
    assert not signed_in(guest).is_guest


def test_an_address_is_enough_once_it_is_confirmed(with_mail, guest, mailoutbox):
    page = guest.post(KEEP, {"name": "Gustav", "email": "gus@example.org"}, follow=True)
    assert "We sent a link to gus@example.org" in page.text
    assert signed_in(guest).is_guest
    guest.post(link_in(mailoutbox[0].body))
    kept = signed_in(guest)
    assert (kept.name, kept.email, kept.is_guest) == ("Gustav", "gus@example.org", False)


def test_without_mail_an_address_is_no_way_in(guest, asa):
    assert errors(guest.post(KEEP, {"name": "åsa", "email": asa.email})) == {
        "name": "That name is taken. Pick another.",
        "email": "Another account has this address.",
        "password1": "This field is required.",
    }
    assert signed_in(guest).is_guest


def test_it_is_no_way_round_a_members_password(as_asa):
    assert as_asa.post(KEEP, {"password1": "a thief's choice"}).url == "/"
    assert signed_in(as_asa).check_password(PASSWORD)


def test_a_guest_who_goes_to_sign_up_keeps_their_account_instead(guest):
    assert guest.get("/accounts/signup/?next=/x/").url == f"{KEEP}?next=%2Fx%2F"


def test_a_guest_can_sign_in_as_the_member_that_they_are(guest, asa):
    assert "stays signed in on this device too" in guest.get("/accounts/login/").text
    sign_in(guest)
    assert signed_in(guest) == asa


def test_a_guest_takes_their_account_to_an_installed_app_by_a_code(guest):
    key = guest.post("/settings/devices/add/", follow=True).context["key"]
    app = Client()
    app.post("/accounts/code/", {"code": code_of(key)})
    assert signed_in(app) == signed_in(guest)


@pytest.mark.parametrize("same_browser", [True, False])
def test_an_address_alone_leads_to_the_lobby_signed_in(with_mail, guest, mailoutbox, same_browser):
    guest.post(KEEP, {"name": "Gustav", "email": "gus@example.org"})
    browser, link = guest if same_browser else Client(), link_in(mailoutbox[0].body)
    page = browser.post(link, follow=True)
    assert page.redirect_chain == [("/", 302)]
    assert "You are now a member, Gustav" in page.text
    assert signed_in(browser).name == "Gustav"
    late = Client()
    late.post(link)
    assert signed_in(late) is None
