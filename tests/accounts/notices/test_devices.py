import pytest
from django.test import Client

from accounts.notices import push_key
from accounts.notices.devices import MOST_DEVICES, known_origin
from tests.support.accounts import browser_of
from tests.support.notices import new_member, queue, send
from tests.support.push_server import PushServer

ON, OFF = "/notices/push/", "/notices/push/off/"


@pytest.fixture
def signed_in(anna, client):
    client.force_login(anna)
    return client


def test_a_browser_turns_push_on_and_off(anna, signed_in, push_server):
    phone = push_server.device()
    assert signed_in.get(ON).json()["key"] == push_key.public_key()
    for _ in range(2):
        state = signed_in.post(ON, phone.subscription).json()
    assert (state["endpoints"], state["reachable"]) == ([phone.endpoint], True)
    queue(anna)
    send()
    assert len(phone.pushes) == 1

    state = signed_in.post(OFF, {"endpoint": phone.endpoint}).json()
    assert (state["endpoints"], state["reachable"], state["wanted_here"]) == ([], False, False)


def test_a_member_turns_off_their_other_devices_and_nobody_elses(signed_in, phone, push_server):
    laptop, bo = push_server.device(), new_member("Bo")
    bos = push_server.device(bo)
    signed_in.post(ON, laptop.subscription)
    state = signed_in.post(OFF, {"endpoint": laptop.endpoint, "others": "yes"}).json()
    assert state["endpoints"] == [laptop.endpoint]

    signed_in.post(OFF, {"endpoint": bos.endpoint})
    assert bo.push_devices.exists()


def test_signing_out_stops_push_to_that_browser_alone(anna, signed_in, phone, push_server):
    signed_in.post(ON, push_server.device().subscription)
    signed_in.post("/accounts/logout/", {"anyway": ""})
    assert [device.endpoint for device in anna.push_devices.all()] == [phone.endpoint]


def test_a_shared_browser_goes_to_whoever_turned_push_on_last(anna, phone, client):
    client.force_login(bo := new_member("Bo"))
    client.post(ON, phone.subscription)
    assert (anna.push_devices.count(), bo.push_devices.count()) == (0, 1)


def test_everybody_on_a_shared_device_gets_push_by_name(anna, signed_in, push_server):
    tablet = push_server.device()
    signed_in.post(ON, tablet.subscription)
    signed_in.post("/accounts/people/add/", {"name": "Elsa"})
    assert signed_in.post(ON, tablet.subscription).json()["shared_endpoints"] == [tablet.endpoint]
    queue(anna, "your_turn")
    send()
    (push,) = tablet.pushes
    assert push.message["title"] == f"{anna.name} · Your turn in Stop the Bus"
    assert push.message["url"] == "/accounts/people/?next=%2Fmatches%2F1%2F"
    signed_in.post(f"/accounts/people/{anna.pk}/remove/")
    assert not anna.push_devices.exists()
    assert signed_in.get(ON).json()["endpoints"] == [tablet.endpoint]


def test_the_oldest_device_makes_room(anna, phone, push_server):
    for _ in range(MOST_DEVICES):
        answer = browser_of(anna).post(ON, push_server.device().subscription)
    endpoints = answer.json()["endpoints"]
    assert len(endpoints) == MOST_DEVICES
    assert phone.endpoint not in endpoints


def test_a_browser_s_new_subscription_replaces_its_last(signed_in, phone, push_server):
    old, new = push_server.device(), push_server.device()
    signed_in.post(ON, old.subscription)
    endpoints = signed_in.post(ON, new.subscription).json()["endpoints"]
    assert set(endpoints) == {phone.endpoint, new.endpoint}


def test_it_takes_a_member_and_a_csrf_token(anna, push_server):
    client, subscription = Client(enforce_csrf_checks=True), push_server.device().subscription
    assert client.get(ON).status_code == 403
    client.force_login(anna)
    assert client.post(ON, subscription).status_code == 403
    token = client.get(ON).json()["csrf"]
    assert client.post(ON, subscription, headers={"X-CSRFToken": token}).status_code == 200


def test_an_unknown_push_service_is_refused(anna, signed_in, push_server):
    with PushServer() as unknown:
        answer = signed_in.post(ON, unknown.device().subscription)
    assert answer.status_code == 400
    assert "does not know" in answer.json()["detail"]
    assert not anna.push_devices.exists()


def test_a_bad_subscription_is_refused_with_a_reason(anna, signed_in, push_server):
    good = push_server.device().subscription
    for bad in [
        {"p256dh": "B" + "A" * 86},
        {"p256dh": "é"},
        {"auth": "c2hvcnQ"},
        {"auth": ""},
        {"endpoint": good["endpoint"] + "\0"},
        {"endpoint": good["endpoint"] + "x" * 2000},
    ]:
        answer = signed_in.post(ON, good | bad)
        assert answer.status_code == 400
        assert answer.json()["detail"]
    assert not anna.push_devices.exists()


@pytest.mark.parametrize(
    ("endpoint", "origin"),
    [
        ("https://one.test/send/a:b?c=%2b", "https://one.test"),
        ("https://one.test:443/a", "https://one.test"),
        ("https://web.push.two.test/a", "https://web.push.two.test"),
        ("http://one.test/a", None),
        ("http://web.push.two.test/a", None),
        ("https://one.test:8443/a", None),
        ("https://sub.one.test/a", None),
        ("https://notpush.two.test/a", None),
        ("https://one.test.other.test/a", None),
        ("https://one.test@other.test/a", None),
        ("https://other.test\\@one.test/a", None),
        ("https://other.test/.push.two.test/a", None),
        ("https://one.test/a\n", None),
    ],
)
def test_only_listed_hosts_are_known(settings, endpoint, origin):
    settings.PUSH_HOSTS = ["one.test", ".push.two.test"]
    assert known_origin(endpoint) == origin


def test_a_lapsed_device_is_renewed_but_not_one_turned_off_from_elsewhere(anna, push_server):
    phone, laptop, device = browser_of(anna), browser_of(anna), push_server.device()
    assert "push-renewal.js" not in phone.get("/settings/").text
    phone.post("/notices/push/", device.subscription)
    device.answers = [410]
    queue(anna)
    send()
    state = phone.get("/notices/push/").json()
    assert (state["wanted_here"], state["endpoints"]) == (True, [])
    assert "push-renewal.js" in phone.get("/settings/").text

    laptop.post("/notices/push/off/", {"endpoint": "", "others": "yes"})
    assert not phone.get("/notices/push/").json()["wanted_here"]


def test_chromes_other_builds_are_known():
    assert known_origin("https://jmt17.google.com/fcm/send/a") == "https://jmt17.google.com"
