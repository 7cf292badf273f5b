from datetime import timedelta

import pytest
import time_machine
from django.utils import timezone

from accounts.invitations import MOST_LINKS
from accounts.membership import suspend
from accounts.models import SignupLink
from tests.support.accounts import browser_of, link_in, sign_up, signed_in
from tests.support.tables import table

pytestmark = pytest.mark.django_db

PAGE = "/settings/invitations/"


@pytest.fixture(autouse=True)
def by_invitation(settings):
    settings.SIGNUP = "invitation"


@pytest.fixture
def link(bo):
    return link_in(browser_of(bo).post(PAGE, follow=True).text)


def test_the_uninvited_cannot_sign_up(client):
    assert "By invitation only" in sign_up(client).text
    assert signed_in(client) is None


def test_a_members_link_lets_a_newcomer_in(client, link, bo):
    assert "Bo has invited you." in client.get(link, follow=True).text
    sign_up(client)
    assert signed_in(client).invited_by == bo


def test_a_private_table_can_admit_a_visitor(client, bo):
    client.get(f"/matches/{table(bo, visibility='private')}/")
    assert sign_up(client, next="/matches/7/").url == "/matches/7/"
    assert signed_in(client).invited_by == bo


@pytest.mark.parametrize("end", ["revoked", "expired", "suspended"])
def test_an_ended_link_stops_even_those_who_have_followed_it(client, link, bo, end):
    client.get(link)
    if end == "revoked":
        browser_of(bo).post(PAGE, {"revoke": SignupLink.objects.get().pk})
    if end == "suspended":
        suspend(bo)
    with time_machine.travel(timezone.now() + timedelta(days=14 if end == "expired" else 0)):
        assert "no longer in use" in client.get(link).text
        sign_up(client)
    assert signed_in(client) is None


def test_nobody_revokes_anothers_link(as_asa, link):
    as_asa.post(PAGE, {"revoke": SignupLink.objects.get().pk})
    assert SignupLink.objects.exists()


def test_links_are_limited(as_asa):
    for _ in range(MOST_LINKS + 1):
        as_asa.post(PAGE)
    assert "Revoke one first" in as_asa.get(PAGE).text
    assert SignupLink.objects.count() == MOST_LINKS
