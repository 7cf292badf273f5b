"""Nobody is signed out, or left without staff, with no way back."""

from datetime import timedelta

import pytest
from django.contrib.sessions.models import Session
from django.test import Client
from django.utils import timezone

from accounts.invitations import make_link
from accounts.links import password_link
from accounts.membership import suspend
from accounts.models import LinkRequest, Member
from accounts.sign_in import keys
from tests.support.accounts import PASSWORD, browser_of, errors, link_in, signed_in
from tests.support.tables import table

pytestmark = pytest.mark.django_db


@pytest.fixture
def staff(db):
    return Member.objects.create_user("Host", "host@example.org", PASSWORD, is_staff=True)


@pytest.mark.parametrize(
    "fields",
    [{}, {"is_guest": True}, {"email": "tova@example.org"}],
    ids=["child", "guest", "no mail"],
)
def test_somebody_with_no_way_back_is_asked_before_signing_out(fields):
    tablet = browser_of(Member.objects.create_user("Tova", **fields))
    assert "You have no password" in tablet.post("/accounts/logout/", follow=True).text
    assert signed_in(tablet)
    tablet.post("/accounts/logout/", {"anyway": ""})
    assert signed_in(tablet) is None
    tablet.post("/accounts/login/code/", {"email": "tova"})
    assert LinkRequest.objects.get().member.name == "Tova"


def test_an_address_that_mail_reaches_is_a_way_back(with_mail):
    tablet = browser_of(Member.objects.create_user("Tova", "tova@example.org"))
    tablet.post("/accounts/logout/")
    assert signed_in(tablet) is None


def test_opening_a_parents_mail_does_not_sign_the_child_out(with_mail, asa, as_asa, mailoutbox):
    child = Member.objects.create_user("Tova")
    tablet = browser_of(child)
    as_asa.post("/settings/address/", {"password": PASSWORD, "email": "new@example.org"})
    confirmation = link_in(mailoutbox[0].body)
    tablet.get(confirmation), tablet.post(confirmation)
    asa.refresh_from_db()
    assert asa.email == "new@example.org"
    assert "Tova stays signed in" in tablet.get(password_link(asa), follow=True).text
    assert signed_in(tablet) == child


@pytest.mark.parametrize("is_guest", [True, False])
def test_restoring_somebody_with_no_password_gives_a_link_that_works(staff, client, is_guest):
    tova = Member.objects.create_user("Tova", is_guest=is_guest)
    suspend(tova)
    page = browser_of(staff).post(f"/admin/accounts/member/{tova.pk}/restore/", follow=True)
    assert "Give them this link" in page.text
    client.post(keys.link_of(page.context["keys"][0]))
    assert signed_in(client) == tova


def test_a_guest_in_another_browser_is_told_how_to_get_back(staff, client):
    tova = Member.objects.create_user("Tova", is_guest=True)
    assert (
        "ask your table’s host" in errors(client.post("/accounts/guest/", {"name": "tova"}))["name"]
    )
    page = browser_of(staff).post(f"/admin/accounts/member/{tova.pk}/link/", follow=True)
    client.post(keys.link_of(page.context["keys"][0]))
    assert signed_in(client) == tova


def test_the_only_staff_member_must_first_make_another(staff, asa):
    browser, sure = browser_of(staff), {"password": PASSWORD}
    assert "Make another member staff first" in browser.post("/settings/delete/", sure).text
    assert signed_in(browser) == staff
    Member.objects.filter(pk=asa.pk).update(is_staff=True)
    browser.post("/settings/delete/", sure)
    assert Member.objects.get(pk=staff.pk).deleted_at


def test_the_only_member_is_warned_and_may_go(staff):
    browser = browser_of(staff)
    assert "The club will have no staff" in browser.get("/settings/delete/").text
    browser.post("/settings/delete/", {"password": PASSWORD})
    assert Member.objects.get().deleted_at


def test_following_a_link_stores_no_session(asa, as_asa):
    evening = {"name": "Friday", "kind": "evening", "game": "stress", "table_size": 2, "rounds": 2}
    evening["visibility"] = "private"
    made = as_asa.post("/api/v1/tournaments", evening, "application/json").json()
    for link in (
        f"/matches/{table(asa, visibility='private')}/",
        f"/tournaments/{made['id']}/",
        f"/accounts/invitation/{make_link(asa).code}/",
    ):
        assert Client().get(link, follow=True).status_code == 200
    assert Session.objects.count() == 1


def test_a_visitors_session_lasts_days_and_a_members_a_year(asa, client):
    def days_left():
        return round((Session.objects.get().expire_date - timezone.now()) / timedelta(days=1))

    client.post("/accounts/login/code/", {"email": "nobody"})
    assert days_left() == 3
    client.post(keys.link_of(keys.issue(asa, "staff")))
    assert days_left() == 365
