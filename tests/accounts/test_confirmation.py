"""Signing up where the club sends mail."""

from datetime import timedelta
from urllib.parse import parse_qs, urlsplit

import pytest
from django.test import Client
from django.utils import timezone

from accounts.club import change_settings
from accounts.models import Member, Notice
from tests.support.accounts import browser_of, errors, link_in, sign_in, sign_up, signed_in

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("with_mail")]

SEAT = "/matches/7/?key=a&b=c"


def test_nobody_gets_in_before_confirming(client, mailoutbox):
    assert "Check your email" in client.get(sign_up(client).url).text
    sign_in(client)
    client.get(link_in(mailoutbox[0].body))  # As a mail scanner would.
    sign_in(client)
    assert signed_in(client) is None


def test_the_link_signs_in_and_leads_back_to_the_seat(client, mailoutbox):
    sign_up(client, next=SEAT)
    [mail] = mailoutbox
    assert mail.subject == "Confirm your address · Card Club"
    assert link_in(mail.alternatives[0].content) == link_in(mail.body)
    assert client.post(link_in(mail.body)).url == SEAT
    assert signed_in(client).name == "Åsa"


def test_in_another_browser_the_link_leads_through_sign_in_to_the_seat(client, mailoutbox):
    sign_up(client, next=SEAT)
    other = Client()
    onward = urlsplit(other.post(link_in(mailoutbox[0].body)).url)
    assert signed_in(other) is None
    assert (onward.path, parse_qs(onward.query)) == ("/accounts/login/", {"next": [SEAT]})
    assert sign_in(other, next=SEAT).url == SEAT


def test_a_used_link_explains_itself(client, mailoutbox):
    sign_up(client)
    client.post(link_in(mailoutbox[0].body))
    assert "no longer in use" in Client().post(link_in(mailoutbox[0].body), follow=True).text


def test_only_its_owner_learns_that_an_address_has_an_account(client, asa, mailoutbox):
    assert sign_up(client, "Bo").url == "/accounts/confirm-email/"
    assert mailoutbox[0].subject.startswith("You already have an account")
    assert list(Member.objects.all()) == [asa]


def test_a_mistyped_address_does_not_cost_the_name(client, mailoutbox):
    sign_up(client, email="asa@exmaple.org")
    assert "taken" in errors(sign_up(Client(), email="thief@example.org"))["username"]
    sign_up(client)
    client.post(link_in(mailoutbox[-1].body))
    assert (signed_in(client).name, signed_in(client).email) == ("Åsa", "asa@example.org")


def test_an_abandoned_signup_gives_up_its_name_but_a_member_never_does(client, bo):
    sign_up(client)
    Member.objects.update(joined_at=timezone.now() - timedelta(days=3, minutes=1))
    assert "taken" in errors(sign_up(Client(), "Bo", "new@example.org"))["username"]
    sign_up(Client(), email="new@example.org")
    assert Member.objects.named("Åsa").get().email == "new@example.org"


def test_signing_up_again_is_not_refused_ones_own_name(client, mailoutbox):
    sign_up(client)
    assert sign_up(client, password1="another secret").url == "/accounts/confirm-email/"
    assert sign_up(Client(), password1="another secret").url == "/accounts/confirm-email/"
    assert "taken" in errors(sign_up(Client(), password1="a thief's choice"))["username"]
    client.post(link_in(mailoutbox[0].body))
    assert Member.objects.joined().get().check_password("another secret")


def test_a_signup_whose_mail_was_refused_holds_no_name(client):
    sign_up(client, email="asa@exmaple.org")
    Notice.objects.update(state=Notice.State.FAILED)
    page = client.get("/accounts/confirm-email/").text
    assert "could not be delivered" in page
    assert "We sent" not in page
    sign_up(Client())
    assert Member.objects.named("Åsa").get().email == "asa@example.org"


def test_a_reset_link_confirms_the_address_and_signs_in(client, mailoutbox):
    sign_up(Client())
    client.post("/accounts/password/reset/", {"email": "asa@example.org"})
    form = client.get(link_in(mailoutbox[-1].body)).url
    assert client.post(form, {"password1": "a new secret"}).url == "/"
    assert signed_in(client).emailaddress_set.get().verified


def test_an_unconfirmed_signup_has_no_page(client, bo, mailoutbox):
    sign_up(client)
    pages = ["/members/Åsa/", "/members/Åsa/block/", "/members/Åsa/report/"]
    assert {browser_of(bo).get(page).status_code for page in pages} == {404}
    client.post(link_in(mailoutbox[0].body))
    assert {browser_of(bo).get(page).status_code for page in pages} == {200}


def test_a_signup_needs_an_address_only_where_guests_are_turned_away(client, mailoutbox):
    sign_up(client, email="")
    assert (signed_in(client).email, mailoutbox) == ("", [])
    assert sign_up(Client(), "Bo", "").url == "/"
    change_settings(guests=False)
    assert "email" in errors(sign_up(Client(), "Cia", ""))
