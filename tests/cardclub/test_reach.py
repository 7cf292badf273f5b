"""Choosing who can reach the club, and what its pages offer under each choice."""

import json
import math
import time
from io import StringIO

import pytest
from django.core.exceptions import ValidationError
from django.core.management import call_command
from django.test import Client

from accounts.club import change_settings, club_settings
from accounts.models import Member
from accounts.sign_in import keys
from cardclub import certificate
from cardclub.hosting import address, caddy
from cardclub.hosting.reach import Way
from cardclub.staff.reach import typed_address
from cardclub.web.reach_check import proof
from tests.support.accounts import browser_of
from tests.support.tables import member, table

pytestmark = pytest.mark.django_db

PAGE, LAN, PUBLIC = "/admin/reach/", "http://192.168.1.5:8000", "https://club.example.org"


@pytest.fixture
def staff(reach_file):
    browser = Client(headers={"Host": "localhost:8000"})
    browser.force_login(Member.objects.create_superuser("Host", "host@example.org"))
    return browser


def test_no_page_offers_a_link_until_another_device_can_open_it(staff):
    host = Member.objects.get()
    keys.issue(member("Mormor"), keys.Source.STAFF)
    evening = {"name": "Friday", "kind": "evening", "game": "stress", "table_size": 2, "rounds": 2}
    made = staff.post("/api/v1/tournaments", evening, "application/json").json()
    paths = [
        f"/matches/{table(host)}/",
        f"/tournaments/{made['id']}/",
        "/admin/accounts/member/links/",
    ]
    for path in paths:
        page = staff.get(path).text
        assert "Let this network in" in page, path
        assert "localhost" not in page and "QR code of" not in page, path

    assert staff.post(PAGE, {"reach": "network", "next": paths[0]}).url == paths[0]
    for path in paths:
        page = staff.get(path).text
        assert f"{LAN}/" in page and "QR code of" in page and "Let this network" not in page, path


def test_a_member_is_told_why_and_gets_no_button(reach_file):
    page = browser_of(anna := member("Anna")).get(f"/matches/{table(anna)}/").text
    assert "The staff can change that." in page and PAGE not in page


def test_links_follow_a_changed_network_address_and_staff_are_told(staff, reach_file, monkeypatch):
    staff.post(PAGE, {"reach": "network"})
    lobby = {"path": "/", "headers": {"Accept": "text/html"}}
    assert "has changed" not in staff.get(**lobby).text
    monkeypatch.setattr(address, "network_address", lambda: "192.168.1.77")
    assert reach_file.now().url == "http://192.168.1.77:8000"
    assert "has changed" in staff.get(**lobby).text
    assert f"no longer has the address {LAN}" in staff.get(PAGE).text
    staff.post(PAGE, {"reach": "network"})
    assert "has changed" not in staff.get(**lobby).text


@pytest.mark.parametrize("own", [None, "93.184.215.14"], ids=["offline", "a rented server"])
def test_without_a_home_network_nobody_is_let_in(staff, reach_file, monkeypatch, own):
    monkeypatch.setattr(address, "network_address", lambda: own)
    staff.post(PAGE, {"reach": "network"})
    assert (reach_file.now().links_work, reach_file.now().listening.host) == (False, "127.0.0.1")
    assert "not on a home network" in staff.get(PAGE).text


def test_a_container_learns_of_a_new_address_from_its_staff(staff, reach_file, monkeypatch):
    monkeypatch.setenv("CARDCLUB_CONTAINER", "1")
    reach_file.move(Way("network", "http://192.168.1.20:9000"))
    there = {"Host": "192.168.1.21:9000", "Accept": "text/html"}
    assert "has changed" in staff.get("/", headers=there).text
    staff.post(PAGE, {"reach": "network"}, headers=there)
    assert reach_file.now().url == "http://192.168.1.21:9000"
    assert "--bg http://127.0.0.1:9000" in staff.get(f"{PAGE}?choice=tunnel", headers=there).text


def test_an_address_counts_only_with_both_proofs(staff, reach_file):
    staff.post(f"{PAGE}?choice=tunnel", {"address": "club.example.org"})
    trial = staff.get(PAGE)
    assert 'value="invitation" selected' in trial.text
    assert "wss://club.example.org" in trial["Content-Security-Policy"]
    assert Client().get("/", secure=True, headers={"Host": "club.example.org"}).status_code == 400
    confirm = {"confirm": "", "club-signup": "invitation", "page": proof("page")}
    staff.post(PAGE, confirm | {"socket": proof("page")})
    assert (reach_file.now().choice, club_settings().signup) == ("computer", "open")
    staff.post(PAGE, confirm | {"socket": proof("socket")})
    assert (reach_file.now().url, club_settings().signup) == (PUBLIC, "invitation")
    assert reach_file.now().listening.host == "127.0.0.1"


def test_the_check_names_what_is_wrong(client, reach_file):
    key = reach_file.try_out(Way("tunnel", PUBLIC)).chosen.trial_key

    def fault(key, host):
        return client.get(f"{PAGE}check/", {"key": key}, headers={"Host": host}).json()["fault"]

    assert fault("other", "club.example.org") == "club"
    assert fault(key, "localhost:8000") == "host"
    assert fault(key, "club.example.org") == "client"


def test_a_stranger_in_a_tunnel_cannot_pass_for_a_neighbour(client, reach_file):
    reach_file.move(Way("network", LAN))
    for host in ("localhost:8000", "192.168.1.5:8000"):
        assert client.get("/", headers={"Host": host}).status_code == 200
        refusal = client.get("/", headers={"Host": host, "X-Forwarded-Proto": "https"})
        assert refusal.status_code == 400 and "192.168" not in refusal.text


def test_cookies_are_secure_exactly_over_https(reach_file):
    reach_file.move(Way("tunnel", PUBLIC))
    for host, secure in (("club.example.org", True), ("localhost:8000", False)):
        response = Client().get("/accounts/login/", secure=secure, headers={"Host": host})
        assert {bool(cookie["secure"]) for cookie in response.cookies.values()} == {secure}
        assert ("Strict-Transport-Security" in response) is secure


def test_staff_cannot_shut_themselves_out(staff, reach_file):
    reach_file.move(Way("network", LAN))
    staff.post(PAGE, {"reach": "computer"}, headers={"Host": "192.168.1.5:8000"})
    assert reach_file.now().choice == "network"
    staff.post(PAGE, {"reach": "computer"})
    assert reach_file.now().listening.host == "127.0.0.1"
    assert staff.get("/", headers={"Host": "192.168.1.5:8000"}).status_code == 400


def test_a_flag_or_a_variable_wins(staff, reach_file, settings):
    reach_file.note_start("0.0.0.0", 8000)
    staff.post(PAGE, {"reach": "computer"})
    assert (reach_file.now().url, reach_file.now().listening.host) == (LAN, "0.0.0.0")
    reach_file.note_start("127.0.0.1", 8000)
    reach_file.move(Way("network", LAN))
    assert (reach_file.now().links_work, reach_file.now().listening.host) == (False, "127.0.0.1")

    settings.CLUB_URL = "https://given.example.org"
    staff.post(f"{PAGE}?choice=tunnel", {"address": PUBLIC})
    assert "sets this with CARDCLUB_URL" in staff.get(PAGE).text
    assert not reach_file.now().chosen.trial.choice


def run(*arguments):
    call_command("reach", *arguments, stdout=(said := StringIO()))
    return said.getvalue()


def test_a_club_on_the_internet_is_by_invitation_unless_somebody_chose(staff, settings):
    settings.CLUB_REREAD_SECONDS = -math.inf
    assert not club_settings().by_invitation
    assert "Only those who are invited can" in run("tunnel", "club.example.org")
    assert club_settings().by_invitation
    change_settings(signup="open")
    assert "Anybody can sign up" in run("tunnel", "club.example.org")


def test_the_command_sets_and_resets_the_choice(staff, reach_file):
    change_settings(signup="invitation")
    assert run("tunnel", "club.example.org") == (
        f"Anywhere, through a tunnel: {PUBLIC}/\n"
        "Only those who are invited can sign up. Staff choose that under Staff → Settings.\n"
    )
    assert run("reset") == "Only this computer: http://localhost:8000/\n"
    Member.objects.update(is_staff=False)
    assert f"Set it up at {LAN}/admin/setup/" in run("network")


def test_a_damaged_file_means_only_this_computer(reach_file):
    reach_file.file.write_text('{"way": ["tun')
    assert reach_file.now().choice == "computer"


@pytest.mark.parametrize(
    ("choice", "typed", "meant"),
    [
        ("tunnel", " https://Kitchen.tail12.ts.net/ ", "https://kitchen.tail12.ts.net"),
        ("domain", "http://kortspel.öberg.se./lobby", "https://kortspel.xn--berg-4qa.se"),
        (
            "tunnel",
            "Available on the internet: https://box.ts.net/ |-- proxy http://127.0.0.1:8000",
            "https://box.ts.net",
        ),
        ("tunnel", "https://https://box.ts.net", "https://box.ts.net"),
        ("tunnel", "https://", None),
        ("network", "192.168.1.20:9000", "http://192.168.1.20:9000"),
        ("network", "localhost:8000", None),
        ("network", "example.org", None),
        ("domain", "8.8.8.8", None),
        ("domain", "kitchen.local", None),
        ("domain", "*.example.org", None),
        ("tunnel", "a-b.trycloudflare.com", None),
        ("tunnel", "two words", None),
    ],
)
def test_an_address_is_read_as_people_type_it(choice, typed, meant):
    if meant:
        assert typed_address(choice, typed) == meant
    else:
        with pytest.raises(ValidationError):
            typed_address(choice, typed)


@pytest.mark.parametrize(
    ("lowest", "words"),
    [
        (0, "port 443 to its port 443."),
        (1024, "port 443 to its port 8443."),
        (9000, "cannot open any of the ports 443, 8443."),
    ],
)
def test_the_page_names_the_ports_that_this_user_may_bind(
    reach_file, settings, monkeypatch, lowest, words
):
    monkeypatch.setattr(caddy, "_can_bind", lambda host, port: port >= lowest)
    monkeypatch.setattr(caddy.Caddy, "start", lambda self: None)
    reach = reach_file.try_out(Way("domain", PUBLIC))
    caddy.Caddy(settings.HOME).follow(reach)
    assert words in certificate.progress(reach, PUBLIC).ports.detail


def test_a_caddy_that_will_not_run_is_named(reach_file, settings):
    reach = reach_file.try_out(Way("domain", PUBLIC))
    entry = {"ts": time.time(), "logger": caddy.SUPERVISOR, "error": "Caddy is not installed"}
    caddy.log_file(settings.HOME).write_text(f"Downloading\n{json.dumps(entry)}\n")
    assert certificate.progress(reach, PUBLIC).certificate == (False, "Caddy is not installed")
