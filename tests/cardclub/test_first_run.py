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


def test_the_first_run_suggests_invitations_and_this_network(client, reach_file):
    path = new_setup_path()
    page = client.get(path).text
    assert 'value="invitation" selected' in page and 'value="network" checked' in page
    assert reach_file.now().listening.host == "127.0.0.1"
    assert client.post(path, CLUB | FOUNDER | {"reach": "network"}).url == "/admin/"
    assert reach_file.now().url == "http://192.168.1.5:8000"


@pytest.mark.parametrize(
    ("host", "onward", "url"),
    [
        ("nas.local:9000", "/admin/", "http://nas.local:9000"),
        ("localhost:9000", "/admin/reach/?choice=network", None),
    ],
)
def test_a_container_learns_its_address_from_the_founder(
    reach_file, monkeypatch, host, onward, url
):
    monkeypatch.setenv("CARDCLUB_CONTAINER", "1")
    founder = Client(headers={"Host": host})
    assert founder.post(new_setup_path(), CLUB | FOUNDER | {"reach": "network"}).url == onward
    reach = reach_file.now()
    assert (reach.url if reach.links_work else None) == url
    assert reach.listening.host == "0.0.0.0"


def test_the_front_page_asks_for_the_set_up_code_until_there_is_staff(client, settings):
    assert client.post("/admin/setup/", {"code": ""}).url == "/"
    settings.SETUP_CODE = "Röda rummet"
    assert "Set-up code" in client.get("/").text
    assert "not the code" in client.post("/admin/setup/", {"code": "Röda"}).text
    path = client.post("/admin/setup/", {"code": " Röda rummet "}).url
    client.post(path, CLUB | FOUNDER)
    assert signed_in(client).is_staff
    assert "Set-up code" not in Client().get("/").text
    assert Client().post("/admin/setup/", {"code": "Röda rummet"}).url == "/"


def test_guesses_at_the_set_up_code_are_limited_from_one_address_and_from_all(settings):
    settings.SETUP_CODE = "right"

    def guess(number, code="wrong"):
        return Client(REMOTE_ADDR=f"192.0.2.{number}").post("/admin/setup/", {"code": code})

    assert [guess(0).status_code for _ in range(7)] == [200] * 5 + [429] * 2
    assert guess(0, "right").status_code == 429
    assert [guess(number).status_code for number in range(1, 27)] == [200] * 25 + [429]
