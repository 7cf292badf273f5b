"""From a club on one computer to an https address, with nobody signed out on the way."""

import json
import re
import sys

import pytest
from allauth.usersessions.models import UserSession
from playwright.sync_api import expect

from accounts.models import PushDevice
from cardclub.hosting.address import network_address
from tests.browser.test_notices import SUBSCRIBE_LOCALLY
from tests.support.browser import assert_accessible, launch
from tests.support.club import PASSWORD, free_port, wait_until
from tests.support.outside import FAR_AWAY, Pebble, funnel, is_listening
from tests.support.pages import Profiles

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="Needs more loopback addresses.")

CHOSEN_IN_THE_BROWSER = {"CARDCLUB_URL": ""}
# A browser that only overlooks a certificate's fault registers no service worker.
NO_WORKER = """if (navigator.serviceWorker) {
    navigator.serviceWorker.register = async () => {};
    const pushManager = Object.create(PushManager.prototype);
    Object.defineProperty(navigator.serviceWorker, "ready", { value: { pushManager } });
}"""


@pytest.fixture(scope="module")
def profiles(browser):
    with launch(browser.browser_type, whole=True) as whole:
        yield Profiles(whole)


def device_addresses():
    return set(UserSession.objects.values_list("ip", flat=True))


def push_devices():
    return PushDevice.objects.count()


def check_address(page, choice, address):
    page.get_by_label(choice).check()
    page.get_by_role("button", name="Continue").click()
    assert_accessible(page)
    page.get_by_label("The club’s address").fill(address)
    page.get_by_role("button", name="Check the address").click()


@pytest.mark.skipif(not network_address(), reason="This machine is on no network.")
def link_at(address, table):
    return re.compile(rf"^{re.escape(address + table)}/\?key=\w+$")


def test_a_club_moves_to_its_network_and_then_behind_a_tunnel(
    make_club, pages, tmp_path, push_server
):
    club = make_club(CHOSEN_IN_THE_BROWSER | {"CARDCLUB_PUSH_HOSTS": push_server.origin})
    wait_until(lambda: "Press Ctrl-C" in club.output())
    web, port = club.pid("web"), free_port()
    at_home, tunnel = f"http://{network_address()}:{club.port}", f"https://funnel.localhost:{port}"
    assert not is_listening(club.port, network_address())

    (link,) = re.findall(r"http\S+/admin/setup/\S+", club.output())
    staff = pages.open(club, None, link, ignore_https_errors=True)
    assert_accessible(staff)
    staff.get_by_label("Your name").fill("Åsa")
    staff.get_by_label("Password", exact=True).fill(PASSWORD)
    staff.get_by_role("button", name="Open the club").click()
    wait_until(lambda: is_listening(club.port, network_address()), "the network to be let in")

    mormor, bo = club.member("Mormor"), club.member("Bo")
    options = {"ignore_https_errors": True, "permissions": ["notifications"]}
    phone = pages.open(club, None, None, size="phone", **options)
    phone.add_init_script(NO_WORKER)
    phone.add_init_script(SUBSCRIBE_LOCALLY % json.dumps(push_server.device().subscription))
    phone.context.add_cookies([mormor.cookie_at(at_home)])
    slow = {"game": "stop-the-bus", "seats": 3, "pace": "correspondence", "turn_seconds": 86400}
    table = f"/matches/{club.api(mormor, 'POST', '/matches', slow)['id']}"
    phone.goto(f"{at_home}{table}/")
    expect(phone.get_by_label("Link to this table")).to_have_value(link_at(at_home, table))

    staff.get_by_label("Staff pages").get_by_role("link", name="Reach").click()
    check_address(staff, "through a tunnel", tunnel)
    expect(staff.get_by_text("gets no answer")).to_be_visible()
    with funnel(tmp_path, port, club.port):
        expect(staff.get_by_text("Pages and live play both get through.")).to_be_visible()
        assert_accessible(staff)
        staff.get_by_role("button", name="Move the club there").click()
        assert_accessible(staff)
        staff.get_by_role("link", name="Go to the club’s address").click()
        expect(staff).to_have_url(f"{tunnel}/")
        assert staff.evaluate("fetch('/api/v1/me').then((r) => r.json())")["name"] == "Åsa"

        # The page that was open hears of a newcomer, and its form leads to the new address.
        club.api(bo, "POST", f"{table}/join")
        expect(phone.locator("#seats")).to_contain_text("Bo")
        phone.locator("#invite summary").click()
        phone.get_by_label("Invite a member by name").fill("Åsa")
        phone.get_by_role("button", name="Invite", exact=True).click()
        expect(phone).to_have_url(f"{tunnel}{table}/")
        expect(phone.get_by_label("Link to this table")).to_have_value(link_at(tunnel, table))
        expect(phone.get_by_role("link", name="Yes, tell me")).to_be_visible()
        assert_accessible(phone)
        phone.get_by_role("link", name="Yes, tell me").click()
        expect(phone.get_by_text("Push is on for this device.")).to_be_visible()
        assert club.call(push_devices) == 1

        # The table makes the offer to somebody who has not seen the waiting room.
        club.api(mormor, "POST", f"{table}/start")
        tablet = pages.open(club, None, None, size="phone", **options)
        tablet.context.add_cookies([bo.cookie_at(at_home)])
        tablet.goto(f"{at_home}{table}/")
        expect(tablet.get_by_role("link", name="Yes, tell me")).to_be_visible()
        assert_accessible(tablet)
        tablet.get_by_role("button", name="No, thanks").click()
        expect(tablet.get_by_role("link", name="Yes, tell me")).to_be_hidden()
        expect(phone.locator("#table")).to_be_visible()
        for page in (phone, tablet):
            page.close()

        laptop = pages.open(club, None, f"{tunnel}/accounts/login/", ignore_https_errors=True)
        laptop.locator("[name=login]").fill("Bo")
        laptop.locator("[name=password]").fill(PASSWORD)
        laptop.locator("[name=password]").press("Enter")
        expect(laptop).to_have_url(f"{tunnel}/")
        assert FAR_AWAY in club.call(device_addresses)
        laptop.close()

    assert club.pid("web") == web
    club.run("reach", "reset")
    wait_until(lambda: not is_listening(club.port, network_address()), "the network to be shut out")
    staff.goto("/admin/reach/")
    expect(staff.get_by_role("heading", name="Only this computer")).to_be_visible()


@pytest.mark.drill
def test_a_domain_gets_its_certificate_once_dns_and_ports_are_right(make_club, pages, tmp_path):
    with Pebble(tmp_path).running() as pebble:
        club = make_club(CHOSEN_IN_THE_BROWSER | pebble.club_variables, flags=["--host=127.0.0.1"])
        domain = f"https://club.localhost:{pebble.https}"
        host = club.member("Åsa", is_staff=True)
        staff = pages.open(club, host, "/admin/reach/", size="phone", ignore_https_errors=True)

        def row(name):
            return staff.get_by_role("row").filter(has=staff.get_by_role("rowheader", name=name))

        check_address(staff, "my own domain", domain)
        expect(row("DNS")).to_contain_text("Problem")

        pebble.point("club.localhost", "127.0.0.2")
        staff.get_by_role("button", name="Try again now").click()
        expect(row("Ports")).to_contain_text("Nothing answers there")
        expect(row("DNS")).to_contain_text("OK")
        expect(row("Certificate")).to_contain_text("Not yet")
        assert_accessible(staff)

        pebble.point("club.localhost", "127.0.0.1")
        staff.get_by_role("button", name="Try again now").click()
        expect(row("Certificate")).to_contain_text("It lasts until")
        staff.get_by_role("button", name="Move the club there").click()
        staff.get_by_role("link", name="Go to the club’s address").click()
        expect(staff).to_have_url(f"{domain}/")
        assert re.search(r"ok +Certificate", club.run("doctor", check=False).stdout)
        assert "installing root certificate" not in (club.home / "logs/caddy.log").read_text()

        club.stop()
        assert not is_listening(pebble.https)
        club.start()
        wait_until(lambda: is_listening(pebble.https), "Caddy to be back")
        answer = staff.goto(f"http://club.localhost:{pebble.http}/admin/reach/")
        assert answer.url == f"{domain}/admin/reach/"
        assert answer.security_details()["issuer"].startswith("Pebble")
        expect(staff.get_by_role("heading", name="Anywhere, at my own domain")).to_be_visible()

        club.run("reach", "reset")
        wait_until(lambda: not is_listening(pebble.https), "Caddy to stop")
