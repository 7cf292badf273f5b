import pytest
from allauth.account.models import EmailAddress
from django.test import Client

from accounts.models import Member
from tests.support.accounts import (
    PASSWORD,
    browser_of,
    errors,
    link_in,
    sign_in,
    sign_up,
    signed_in,
)

pytestmark = pytest.mark.django_db

ADDRESS = "/settings/address/"
NEW = "new@example.org"


def move_to(client, email=NEW, password=PASSWORD):
    return client.post(ADDRESS, {"email": email, "password": password})


def test_without_mail_an_address_changes_at_once(as_asa, asa, bo, client):
    assert errors(move_to(as_asa, bo.email)) == {"email": "Another account has this address."}
    move_to(as_asa, " New@Example.org")
    sign_in(client)
    assert signed_in(client) is None
    sign_in(client, NEW)
    assert signed_in(client) == asa


def test_with_mail_it_changes_when_confirmed(with_mail, as_asa, mailoutbox):
    assert "We sent a link to new@example.org." in as_asa.get(move_to(as_asa).url).text
    assert signed_in(as_asa).email == "asa@example.org"
    as_asa.post(link_in(mailoutbox[0].body))
    assert signed_in(as_asa).email == EmailAddress.objects.get().email == NEW
    assert [mail.to for mail in mailoutbox] == [[NEW], ["asa@example.org"]]


def test_a_cancelled_change_cannot_be_confirmed(with_mail, as_asa, mailoutbox):
    move_to(as_asa)
    as_asa.post(ADDRESS, {"cancel": ""})
    as_asa.post(link_in(mailoutbox[0].body))
    assert signed_in(as_asa).email == "asa@example.org"


def test_an_address_that_another_has_signed_up_with_cannot_be_confirmed(
    with_mail, as_asa, mailoutbox
):
    sign_up(Client(), "Bo", NEW)
    move_to(as_asa)
    response = as_asa.post(link_in(mailoutbox[-1].body), follow=True)
    assert "Another account has this address." in response.text
    assert signed_in(as_asa).email == "asa@example.org"


def test_an_unconfirmed_change_keeps_nobody_from_signing_up(with_mail, as_asa):
    move_to(as_asa)
    sign_up(Client(), "Bo", NEW)
    assert Member.objects.get(email=NEW).name == "Bo"


def test_who_joined_before_the_club_had_mail_can_confirm_later(with_mail, as_asa, mailoutbox):
    EmailAddress.objects.update(verified=False)
    assert "is not confirmed yet" in as_asa.get(ADDRESS).text
    as_asa.post(ADDRESS, {"resend": ""})
    as_asa.post(link_in(mailoutbox[0].body))
    assert EmailAddress.objects.get().verified


def test_a_new_password_signs_out_the_other_devices(with_mail, as_asa, asa, mailoutbox):
    other = browser_of(asa)
    as_asa.post("/settings/password/", {"password": PASSWORD, "new_password": " new secret "})
    assert signed_in(as_asa).check_password(" new secret ")
    assert signed_in(other) is None
    assert mailoutbox[0].subject.startswith("Your password was changed")


@pytest.mark.parametrize("page", [ADDRESS, "/settings/password/", "/settings/delete/"])
def test_grave_steps_take_the_password_and_few_guesses(as_asa, settings, page):
    settings.ACCOUNT_RATE_LIMITS = settings.ACCOUNT_RATE_LIMITS | {"login_failed": "1/h/key"}
    form = {"email": NEW, "new_password": "a new secret", "password": "a guess"}
    assert errors(as_asa.post(page, form)) == {"password": "That is not your password."}
    assert "Too many" in errors(as_asa.post(page, form | {"password": PASSWORD}))["password"]
    assert signed_in(as_asa).email == "asa@example.org"


@pytest.mark.parametrize("how", ["change", "reset"])
def test_a_new_password_ends_a_pending_change_of_address(with_mail, as_asa, asa, mailoutbox, how):
    thief = browser_of(asa)
    move_to(thief)
    if how == "change":
        as_asa.post("/settings/password/", {"password": PASSWORD, "new_password": "a new secret"})
    else:
        as_asa.post("/accounts/password/reset/", {"email": asa.email})
        as_asa.post(as_asa.get(link_in(mailoutbox[-1].body)).url, {"password1": "a new secret"})
    assert "no longer in use" in thief.post(link_in(mailoutbox[0].body), follow=True).text
    assert signed_in(as_asa).email == EmailAddress.objects.get().email == "asa@example.org"


def test_a_member_with_neither_can_add_an_address_and_a_password(with_mail, mailoutbox):
    child = browser_of(Member.objects.create_user("Child"))
    child.post("/settings/password/", {"new_password": PASSWORD})
    move_to(child)
    child.post(link_in(mailoutbox[0].body))
    assert signed_in(child).email == NEW
    assert signed_in(child).check_password(PASSWORD)
    assert [mail.to for mail in mailoutbox] == [[NEW]]
