"""A browser that comes to a former address of the club."""

from collections import defaultdict
from urllib.parse import urljoin, urlsplit

import pytest
from allauth.mfa.models import Authenticator
from django.test import Client

from cardclub.hosting.reach import Way
from tests.support.accounts import signed_in
from tests.support.tables import member

pytestmark = pytest.mark.django_db

LAN, PUBLIC = "http://192.168.1.5:8000", "https://club.example.org"


class Browser:
    """It keeps each origin's cookies apart."""

    def __init__(self, member=None, at=LAN):
        self.at = defaultdict(Client)
        if member:
            self.at[at].force_login(member)

    def get(self, url, accept="text/html"):
        scheme, host, path, query, _ = urlsplit(url)
        headers = {"Host": host, "Accept": accept}
        client = self.at[f"{scheme}://{host}"]
        return client.get(f"{path}?{query}", secure=scheme == "https", headers=headers)

    def follow(self, url, until=None):
        """The last address, or the first that holds `until`, which is then not opened."""
        while not (until and until in url):
            response = self.get(url)
            onward = response.get("Location") or response.get("Refresh", "").partition("url=")[2]
            if not onward:
                break
            url = urljoin(url, onward)
        return url


@pytest.fixture(autouse=True)
def moved(reach_file):
    reach_file.move(Way("network", LAN))
    reach_file.move(Way("tunnel", PUBLIC))


def test_a_member_arrives_signed_in_and_an_open_page_goes_on(reach_file):
    phone = Browser(anna := member("Anna"))
    assert phone.follow(f"{LAN}/history/?game=stress") == f"{PUBLIC}/history/?game=stress"
    assert signed_in(phone.at[PUBLIC]) == anna
    assert phone.get(f"{LAN}/api/v1/me", accept="*/*").json()["name"] == "Anna"
    assert reach_file.now().listening.host == "0.0.0.0"
    assert reach_file.forget_former().listening.host == "127.0.0.1"


def test_everybody_on_a_shared_tablet_is_carried(settings):
    tablet = Browser(member("Anna"))
    bo = Browser(member("Bo")).at[LAN]
    key = bo.cookies[settings.SESSION_COOKIE_NAME].value
    tablet.at[LAN].cookies[f"{settings.PERSON_COOKIE_PREFIX}{signed_in(bo).pk}"] = key
    tablet.get(f"{LAN}/api/v1/me", accept="*/*")
    tablet.follow(f"{LAN}/")
    assert tablet.get(f"{PUBLIC}/api/v1/me").json()["name"] == "Anna"
    assert tablet.get(f"{PUBLIC}/api/v1/me?as={signed_in(bo).pk}").json()["name"] == "Bo"
    assert not tablet.at[PUBLIC].cookies[settings.PLAYING_COOKIE_NAME]["httponly"]


def test_every_former_address_leads_on(reach_file):
    reach_file.move(Way("domain", "https://cards.example.org"))
    for name, former in (("Anna", LAN), ("Bo", PUBLIC)):
        phone = Browser(anna := member(name), at=former)
        assert phone.follow(f"{former}/") == "https://cards.example.org/"
        assert signed_in(phone.at["https://cards.example.org"]) == anna


def test_after_a_move_back_the_internet_gets_only_a_signpost(reach_file):
    reach_file.move(Way("network", LAN))
    phone = Browser(anna := member("Anna"), at=PUBLIC)
    assert phone.get(f"{PUBLIC}/api/v1/me", accept="*/*").status_code == 400
    assert phone.follow(f"{PUBLIC}/") == f"{LAN}/"
    assert signed_in(phone.at[LAN]) == anna


def test_the_owner_of_a_passkey_is_told_that_it_stays_behind():
    phone = Browser(anna := member("Anna"))
    Authenticator.objects.create(user=anna, type="webauthn", data={})
    phone.get(phone.follow(f"{LAN}/", until="/move/arrive/"))
    assert f"A passkey that you made at {LAN}" in phone.get(f"{PUBLIC}/").text


def test_a_printed_card_leads_on():
    assert Browser().get(f"{LAN}/accounts/link/ABC/").url == f"{PUBLIC}/accounts/link/ABC/"


@pytest.mark.parametrize("step", ["/move/?", "/move/leave/", "/move/arrive/"])
def test_no_link_of_a_move_signs_another_browser_in(step):
    link = Browser(member("Anna")).follow(f"{LAN}/", until=step)
    other = Browser()
    other.get(f"{PUBLIC}/accounts/move/?from={LAN}")
    assert other.follow(link) == f"{PUBLIC}/"
    assert signed_in(other.at[PUBLIC]) is None


def test_a_ticket_works_once():
    phone = Browser(member("Anna"))
    link = phone.follow(f"{LAN}/", until="/move/arrive/")
    phone.follow(link)
    phone.at[PUBLIC].logout()
    phone.follow(link)
    assert signed_in(phone.at[PUBLIC]) is None


def test_whoever_is_signed_in_at_the_new_address_stays():
    tablet = Browser(member("Anna"))
    tablet.at[PUBLIC].force_login(bo := member("Bo"))
    tablet.follow(f"{LAN}/")
    assert signed_in(tablet.at[PUBLIC]) == bo


@pytest.mark.parametrize(
    "query", ["from=http://192.168.1.66:8000", "from=http://localhost@other.example", "next=.evil"]
)
def test_a_move_leads_nowhere_but_to_the_club(query):
    assert Browser().get(f"{PUBLIC}/accounts/move/?{query}").url == f"{PUBLIC}/"


def test_a_member_at_a_name_that_the_club_never_had_is_left_signed_in_there():
    phone = Browser(member("Anna"), at="http://games.lan")
    assert phone.follow("http://games.lan/") == "http://games.lan/"


def test_staff_can_mend_the_address_from_the_old_one_and_from_the_club_s_own_machine():
    staff = member("Host", is_staff=True)
    assert Browser(staff).follow(f"{LAN}/admin/reach/") == f"{LAN}/admin/reach/"
    assert Browser().follow(f"{LAN}/admin/reach/").startswith(f"{LAN}/accounts/login/")
    assert Browser().follow("http://localhost:8000/") == "http://localhost:8000/"
