"""Signing in by a code or a link: from the mail, from another device and from the staff."""

import re
from datetime import timedelta

import pytest
import time_machine
from django.test import Client
from django.utils import timezone

from accounts import tasks
from accounts.addresses import set_address
from accounts.membership import delete_member, restore, suspend
from accounts.models import LinkRequest, Member, SignInKey
from accounts.sign_in import keys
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

ASK, CONFIRM, TYPE = "/accounts/login/code/", "/accounts/login/code/confirm/", "/accounts/code/"


def code_in(mail):
    return re.search(r"^[A-Z]{4}-[A-Z]{4}$", mail.body, re.MULTILINE)[0]


def later(**span):
    return time_machine.travel(timezone.now() + timedelta(**span))


def typed(code, page=TYPE, client=None):
    client = client or Client()
    client.post(page, {"code": code})
    return signed_in(client)


@pytest.mark.parametrize("who", ["åSA", " Asa@example.org"])
def test_a_mailed_code_works_once_in_the_browser_that_asked(
    with_mail, client, asa, mailoutbox, who
):
    page = client.post(ASK, {"email": who, "next": "/x/"}, follow=True)
    assert "asa@example.org" not in page.text
    code = code_in(mailoutbox[0])
    assert typed(code, CONFIRM) is None
    assert (
        client.post(CONFIRM, {"code": code.lower().replace("-", " "), "next": "/x/"}).url == "/x/"
    )
    assert signed_in(client) == asa
    client.post("/accounts/logout/")
    assert typed(code, CONFIRM, client) is None


def test_another_members_code_is_just_wrong(with_mail, client, asa, bo, mailoutbox):
    Client().post(ASK, {"email": "Bo"})
    client.post(ASK, {"email": "Åsa"})
    assert "wrong" in errors(client.post(CONFIRM, {"code": code_in(mailoutbox[0])}))["code"]
    assert typed(code_in(mailoutbox[1]), CONFIRM, client) == asa


@pytest.mark.parametrize("mail", [0, 1])
def test_asking_again_spoils_neither_code(with_mail, client, asa, mailoutbox, mail):
    client.post(ASK, {"email": "Åsa"})
    with later(minutes=10):
        client.post(ASK, {"email": "Åsa"})
        assert typed(code_in(mailoutbox[mail]), CONFIRM, client) == asa


def test_each_code_has_its_own_fifteen_minutes(with_mail, client, asa, mailoutbox):
    client.post(ASK, {"email": "Åsa"})
    with later(minutes=10):
        client.post(ASK, {"email": "Åsa"})
    with later(minutes=16):
        assert typed(code_in(mailoutbox[0]), CONFIRM, client) is None
        assert typed(code_in(mailoutbox[1]), CONFIRM, client) == asa


def test_a_mailed_code_takes_five_guesses(with_mail, client, asa, mailoutbox):
    client.post(ASK, {"email": "Åsa"})
    for guess in ["a", "å", "-", "b", "c"]:
        assert typed(guess, CONFIRM, client) is None
    assert typed(code_in(mailoutbox[0]), CONFIRM, client) is None


@pytest.mark.parametrize("change", ["time", "address", "password"])
def test_a_mail_stops_working(with_mail, client, asa, mailoutbox, change):
    client.post(ASK, {"email": "Åsa"})
    if change == "address":
        set_address(asa, "new@example.org", verified=True)
    if change == "password":
        browser_of(asa).post(
            "/settings/password/", {"password": PASSWORD, "new_password": "x y z 9 8"}
        )
    with later(minutes=16 if change == "time" else 0):
        assert typed(code_in(mailoutbox[0]), CONFIRM, client) is None
        assert Client().post(link_in(mailoutbox[0].body)).status_code == 410


def test_a_mailed_link_survives_a_scanner_and_works_once_anywhere(with_mail, asa, mailoutbox):
    Client().post(ASK, {"email": "Åsa", "next": "/x/"})
    link, scanner, phone = link_in(mailoutbox[0].body), Client(), Client()
    assert "Sign in as Åsa" in scanner.get(link).text
    assert signed_in(scanner) is None
    assert phone.post(link).url == "/x/"
    assert signed_in(phone) == asa
    assert "no longer in use" in scanner.post(link).text
    assert signed_in(scanner) is None


def test_asking_tells_nobody_who_is_a_member(with_mail, asa, mailoutbox):
    Member.objects.create_user("Child")
    pages = set()
    for who in ["Åsa", "Child", "Nobody", "nobody@example.org"]:
        text = Client().post(ASK, {"email": who}, follow=True).text
        pages.add(re.sub(r'value="\w{64}"', "", text))
    assert len(pages) == len(mailoutbox) == 1
    assert LinkRequest.objects.get().member.name == "Child"


def test_a_stranger_cannot_use_up_a_members_codes(with_mail, client, asa, mailoutbox):
    statuses = [Client().post(ASK, {"email": "ÅSA"}).status_code for _ in range(6)]
    assert statuses == [302] * 5 + [429]
    client.post(ASK, {"email": "asa@example.org"})
    assert typed(code_in(mailoutbox[-1]), CONFIRM, client) == asa


def test_a_code_takes_an_unconfirmed_signup_from_whoever_made_it(with_mail, client, mailoutbox):
    sign_up(Client())
    client.post(ASK, {"email": "asa@example.org"})
    member = typed(code_in(mailoutbox[-1]), CONFIRM, client)
    assert member.emailaddress_set.get().verified
    assert not member.has_usable_password()


@pytest.mark.parametrize(("source", "asked"), [("staff", False), ("mail", False), ("device", True)])
def test_who_has_just_come_in_by_a_link_can_replace_a_forgotten_password(
    client, asa, source, asked
):
    typed(keys.code_of(keys.issue(asa, source)), client=client)
    assert ("Current password" in client.get("/settings/password/").text) == asked
    with later(minutes=16):
        assert "Current password" in client.get("/settings/password/").text


def device_code(client):
    page = client.post("/settings/devices/add/", follow=True)
    return re.search(r'translate="no">([A-Z-]+)<', page.text)[1]


def test_a_code_for_another_device_works_once_for_five_minutes(as_asa, asa):
    replaced, code = device_code(as_asa), device_code(as_asa)
    assert code in as_asa.get("/settings/devices/add/").text
    assert code.replace("-", "") not in str(SignInKey.objects.values().get())
    assert typed(replaced) is None
    with later(minutes=5, seconds=1):
        assert typed(code) is None
    assert typed(f" {code.lower().replace('-', '–')} ") == asa
    assert typed(code) is None
    assert signed_in(as_asa) == asa


def test_a_whole_link_can_be_pasted_as_the_code(asa):
    assert typed(keys.link_of(keys.issue(asa, "staff")) + "?next=/a/") == asa


def test_somebody_elses_link_says_that_nobody_is_signed_out(as_asa, asa, bo):
    link = keys.link_of(keys.issue(bo, "staff"))
    assert "Åsa stays signed in" in as_asa.get(link).text
    assert signed_in(as_asa) == asa
    as_asa.post(link)
    assert signed_in(as_asa) == bo
    assert as_asa.get(f"/api/v1/me?as={asa.pk}").json()["name"] == "Åsa"


def test_a_suspension_or_a_deletion_ends_a_code(asa, bo):
    codes = [keys.code_of(keys.issue(member, "staff")) for member in (asa, bo)]
    suspend(asa)
    restore(asa)
    delete_member(bo)
    assert [typed(code) for code in codes] == [None, None]


def test_guesses_at_links_are_limited_too(client, settings):
    settings.ACCOUNT_RATE_LIMITS = settings.ACCOUNT_RATE_LIMITS | {"sign_in_key": "2/h/ip"}
    assert [client.get(f"{TYPE}{n}/").status_code for n in range(3)] == [410, 410, 429]


def test_signing_in_some_other_way_withdraws_the_request_to_the_staff(client, asa):
    client.post("/accounts/password/reset/", {"email": "åsa"})
    assert LinkRequest.objects.get().member == asa
    sign_in(client)
    assert not LinkRequest.objects.exists()


def test_what_has_run_out_is_cleared_away(client, asa):
    client.post(ASK, {"email": "Åsa"})
    keys.issue(asa, "staff")
    tasks.prune()
    assert (SignInKey.objects.count(), LinkRequest.objects.count()) == (1, 1)
    with later(days=15):
        tasks.prune()
    assert (SignInKey.objects.count(), LinkRequest.objects.count()) == (0, 0)


@pytest.mark.parametrize("path", ["/accounts/login/code/", "/accounts/password/reset/"])
def test_a_mail_drops_a_destination_that_cannot_be_stored(client, asa, with_mail, mailoutbox, path):
    assert client.post(path, {"email": asa.email, "next": "/a\0b"}).status_code == 302
    assert "next=" not in mailoutbox[0].body
