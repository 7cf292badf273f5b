"""The link that makes the first staff member, and the page of the club's settings."""

import pytest
from django.test import Client

from accounts.club import club_settings
from accounts.models import Club, Member
from cardclub.staff.first_run import new_setup_path
from tests.support.accounts import PASSWORD, browser_of, signed_in

pytestmark = pytest.mark.django_db

CLUB = {"club-name": " Åsas  klubb", "club-time_zone": "Europe/Oslo", "club-signup": "invitation"}
FOUNDER = {"username": "Åsa", "email": "", "password": PASSWORD}


def test_the_link_makes_the_first_staff_once(client):
    path = new_setup_path()
    assert client.get(path).status_code == Client().get(path).status_code == 200
    assert "Get the club going" in client.post(path, CLUB | FOUNDER, follow=True).text
    founder, club = signed_in(client), club_settings()
    assert (founder.name, founder.is_staff, founder.time_zone) == ("Åsa", True, "Europe/Oslo")
    assert (club.name, club.signup, club.closed) == ("Åsas klubb", "invitation", True)
    assert new_setup_path() == ""

    client.post("/admin/")
    assert "Get the club going" not in client.get("/admin/").text
    Member.objects.update(is_staff=False)
    assert Client().post(path, CLUB | FOUNDER | {"username": "Bo"}).status_code == 404


def test_a_wrong_replaced_or_needless_link_does_nothing(client):
    assert client.post("/admin/setup/guess/", CLUB | FOUNDER).status_code == 404
    earlier, later = new_setup_path(), new_setup_path()
    assert later.split("/")[-2] not in str(list(Club.objects.values()))
    assert client.post(earlier, CLUB | FOUNDER).status_code == 404
    Member.objects.create_superuser("Host", "host@example.org")
    assert client.post(later, CLUB | FOUNDER).status_code == 404
    assert (Member.objects.count(), club_settings().name) == (1, "Card Club")


@pytest.mark.parametrize(
    "mistake",
    [{"username": "BO"}, {"email": "bo@example.org"}, {"password": "x"}, {"club-time_zone": "?"}],
)
def test_a_mistake_does_not_spend_the_link(client, mistake):
    Member.objects.create_user("Bo", "bo@example.org")
    path = new_setup_path()
    assert "errorlist" in client.post(path, CLUB | FOUNDER | mistake).text
    assert (Member.objects.count(), club_settings().name) == (1, "Card Club")
    assert client.post(path, CLUB | FOUNDER).url == "/admin/"


def test_a_member_who_is_signed_in_becomes_the_staff():
    browser = browser_of(Member.objects.create_user("Bo", "bo@example.org"))
    browser.post(new_setup_path(), CLUB)
    assert list(Member.objects.values_list("name", "is_staff")) == [("Bo", True)]


def test_staff_change_what_the_environment_leaves_free(settings, client):
    settings.CLUB_FIXED = {"signup": "open", "guests": True}
    staff = browser_of(Member.objects.create_superuser("Host", "host@example.org"))
    assert "sets this with CARDCLUB_SIGNUP" in staff.get("/admin/settings/").text
    staff.post("/admin/settings/", CLUB | {"club-welcome": "<b>Hej</b>\r\nalla", "club-closed": 1})
    assert Club.objects.get().chosen == {
        "name": "Åsas klubb",
        "welcome": "<b>Hej</b>\nalla",
        "time_zone": "Europe/Oslo",
        "closed": True,
    }
    assert "&lt;b&gt;Hej&lt;/b&gt;<br>alla" in client.get("/").text
