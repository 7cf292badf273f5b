"""From the settings page, through the real worker and beat, to a notification on the device."""

import json
import re
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
import requests
from playwright.sync_api import expect

from accounts.notices import outbox
from tests.support.accounts import PASSWORD
from tests.support.browser import assert_accessible, launch
from tests.support.club import PATIENCE, wait_until
from tests.support.mail_server import html_of
from tests.support.pages import Profiles

PAGE = "/settings/notices/"
# Chromium would subscribe at its maker's push service, so the stand-in's device takes its place.
SUBSCRIBE_LOCALLY = """
const { endpoint, ...keys } = %s;
const subscription = {
    endpoint,
    toJSON: () => ({ endpoint, keys }),
    unsubscribe: async () => localStorage.removeItem("clubKey"),
};
PushManager.prototype.subscribe = async (options) => {
    localStorage.clubKey = options.applicationServerKey;
    return subscription;
};
PushManager.prototype.getSubscription = async () => (localStorage.clubKey ? subscription : null);
"""
AS_AN_IPHONE = "delete globalThis.PushManager; navigator.standalone = false;"
SHOWN = """async () => {
    const shown = await (await navigator.serviceWorker.ready).getNotifications();
    return shown.map((each) => [each.title, each.data.url]);
}"""


@pytest.fixture(scope="module")
def profiles(browser):
    with launch(browser.browser_type, whole=True) as whole:
        yield Profiles(whole)


def queue_a_turn(member):
    params = {"game": "Bluffstopp", "players": ["Bo"], "bots": 0, "urgent": True, "deadline": None}
    outbox.queue(member, "your_turn", key="turn", topic="match:1", url="/matches/1/", params=params)


def test_a_member_turns_push_on_is_told_of_a_turn_unsubscribes_and_connects_a_chat_app(
    make_club, pages, mail_server, push_server, chat_server
):
    hosts = {"CARDCLUB_PUSH_HOSTS": push_server.origin, "CARDCLUB_CHAT_HOSTS": chat_server.origin}
    club = make_club({"EMAIL_URL": mail_server.url, **hosts})
    anna, phone = club.member("Anna"), push_server.device()
    page = pages.open(club, anna, None, size="phone", permissions=["notifications"])
    page.add_init_script(SUBSCRIBE_LOCALLY % json.dumps(phone.subscription))
    page.goto(PAGE)
    page.get_by_role("button", name="Turn push on").click()
    expect(page.get_by_role("button", name="Turn push off")).to_be_visible()
    page.get_by_role("radio", name="Only what needs me").check()
    page.get_by_text("Choose one by one").click()
    expect(page.get_by_role("checkbox", name="A match is over Email")).not_to_be_checked()
    page.get_by_role("checkbox", name="A match is over Push").check()
    expect(page.get_by_role("radio", name="My own choice")).to_be_checked()
    page.get_by_role("button", name="Save").click()
    expect(page.get_by_text("Your settings are saved.")).to_be_visible()
    expect(page.get_by_role("radio", name="My own choice")).to_be_checked()
    page.get_by_text("Choose one by one").click()
    expect(page.get_by_role("checkbox", name="A match is over Push")).to_be_checked()
    expect(page.get_by_role("checkbox", name="A match is over Email")).not_to_be_checked()
    expect(page.get_by_role("button", name="Turn push off")).to_be_visible()
    assert_accessible(page)

    club.call(queue_a_turn, member=anna.id)
    push = phone.wait_for("Your turn")
    assert push.club_key == page.evaluate("localStorage.clubKey")
    hand_to_service_worker(page, club, push.message)
    assert wait_until(lambda: page.evaluate(SHOWN)) == [["Your turn in Bluffstopp", "/matches/1/"]]

    # As iOS does: the subscription is gone, and nobody is told.
    page.evaluate("localStorage.clear()")
    page.goto("/")
    wait_until(lambda: page.evaluate("localStorage.clubKey"), "a new subscription")
    page.goto(PAGE)
    page.get_by_role("button", name="Turn push off").click()
    expect(page.get_by_role("button", name="Turn push on")).to_be_visible()

    reader = pages.open(club, path=None, size="phone")
    reader.set_content(html_of(mail_server.wait_for(anna.email, "Your turn")))
    assert_accessible(reader)
    reader.get_by_role("link", name="Unsubscribe").click()
    reader.get_by_role("button", name="Stop all email").click()
    expect(reader.get_by_text("no way to tell you")).to_be_visible()
    assert_accessible(reader)
    assert (len(mail_server.messages), len(phone.pushes)) == (1, 1)

    page.goto(PAGE)
    connect_ntfy(page, chat_server)


def connect_ntfy(page, chat_server):
    page.get_by_text("Chat app", exact=True).click()
    page.get_by_role("link", name="ntfy").click()
    assert_accessible(page)
    topic = page.get_by_label("Topic").input_value()
    page.get_by_label("Topic").fill(f"{chat_server.origin}/{topic}")
    page.get_by_role("button", name="Connect").click()
    expect(page.get_by_text("The test message is sent.")).to_be_visible()
    page.get_by_text("Choose one by one").click()
    expect(page.get_by_role("checkbox", name="It is your turn App")).to_be_checked()
    assert_accessible(page)
    assert [(post.body["topic"], post.body["title"]) for post in chat_server.posts] == [
        (topic, "It works!")
    ]


@pytest.mark.drill
def test_nobody_waits_for_a_silent_mail_server_and_a_chat_app_works_meanwhile(
    make_club, pages, mail_server, chat_server
):
    wakes = threading.Event()
    mail_server.while_receiving = lambda: wakes.wait(PATIENCE) and None
    mail_server.refusals["typo@example.org"] = "550 5.1.1 No such user"
    club = make_club({"EMAIL_URL": mail_server.url, "CARDCLUB_CHAT_HOSTS": chat_server.origin})
    with ThreadPoolExecutor(16) as pool:
        assert set(pool.map(lambda number: sign_up(club, number), range(16))) == {302}

    newcomer = pages.open(club, path="/accounts/signup/", size="phone")
    for field, text in {
        "username": "Typo",
        "email": "typo@example.org",
        "password1": PASSWORD,
    }.items():
        newcomer.locator(f"[name={field}]").fill(text)
    newcomer.keyboard.press("Enter")
    expect(newcomer.locator("[data-progress]")).to_be_visible()

    page = pages.open(club, club.member("Anna"), PAGE, size="phone")
    connect_ntfy(page, chat_server)

    assert not mail_server.messages
    wakes.set()
    expect(newcomer.get_by_text("Check how the address is spelled.")).to_be_visible()
    assert len(mail_server.messages) == 16


def sign_up(club, number):
    with requests.Session() as session:
        session.trust_env = False
        address = f"{club.url}/accounts/signup/"
        token = re.search(r'csrfmiddlewaretoken" value="(\w+)', session.get(address).text)[1]
        fields = {"username": f"New {number}", "email": f"new{number}@example.org"}
        fields |= {"password1": PASSWORD, "csrfmiddlewaretoken": token}
        return session.post(address, fields, allow_redirects=False).status_code


def test_an_iphone_is_shown_how_to_install_the_club(club, open_page):
    page = open_page(club.member(), None, size="phone", color_scheme="dark")
    page.add_init_script(AS_AN_IPHONE)
    page.goto(PAGE)
    expect(page.get_by_text("Choose Add to Home Screen.")).to_be_visible()
    expect(page.get_by_role("button", name="Turn push on")).to_be_hidden()
    assert_accessible(page)


def hand_to_service_worker(page, club, message):
    tools, workers = page.context.new_cdp_session(page), []
    tools.on(
        "ServiceWorker.workerRegistrationUpdated",
        lambda event: workers.extend(event["registrations"]),
    )
    tools.send("ServiceWorker.enable")
    # Playwright hands over events only while it is being asked something.
    wait_until(lambda: page.title() and workers, "the service worker")
    where = {"origin": club.url, "registrationId": workers[0]["registrationId"]}
    tools.send("ServiceWorker.deliverPushMessage", {**where, "data": json.dumps(message)})
