"""The daily quota of an ntfy server, which the whole club shares."""

from datetime import timedelta

import pytest

from accounts import tasks
from accounts.models import ChatAddress, ClubPost, Notice
from accounts.notices import club_channel
from accounts.notices.channels import ntfy_quota
from accounts.notices.channels.apprise import service_at
from accounts.notices.kinds import words_for
from cardclub.health import check_notices
from tests.support.chat_server import QUOTA_SPENT, Limited
from tests.support.notices import new_member, queue, row, send


@pytest.fixture(autouse=True)
def connected(anna, chat_server, settings):
    anna.quiet_until = anna.quiet_from
    anna.save()
    ChatAddress.objects.create(member=anna, app="ntfy", url=f"ntfy://{chat_server.host}/anna")
    settings.CHANNEL_URLS = [f"ntfy://{chat_server.host}/news?mode=private"]


@pytest.fixture
def staff(db):
    return new_member("Sam", is_staff=True)


def states(*keys):
    tasks.send_chat()
    return [row(key, "chat").state for key in keys]


@pytest.mark.parametrize(
    ("url", "server"),
    [
        ("ntfy://topic", "ntfy.sh"),
        ("ntfys://ntfy.sh/topic?mode=private", "ntfy.sh"),
        ("https://ntfy.sh/topic", "ntfy.sh"),
        ("ntfy://own.test:8080/topic", "own.test:8080"),
        ("ntfys://me:pw@ntfy.sh/topic?mode=private", None),
        ("json://ntfy.sh/topic", None),
    ],
)
def test_whose_quota_an_address_uses(url, server):
    assert ntfy_quota.server_of(service_at(url)) == server


def test_the_end_of_the_quota_is_kept_for_reminders(anna, staff, chat_server, clock, monkeypatch):
    monkeypatch.setitem(ntfy_quota.BEFORE_RESERVE, chat_server.host, 2)
    club_channel.post("first", lambda: ("News", ""), "/")
    assert states(queue(anna)) == ["sent"]
    club_channel.post("second", lambda: ("News", ""), "/")
    later, reminder = queue(anna, match=2), queue(anna, "reminder")
    assert states(later, reminder) == ["waiting", "sent"]
    assert (len(chat_server.paths), ClubPost.objects.get(key="second").state) == (3, "waiting")
    assert row(f"chat_quota:{staff.pk}:2027-03-05")
    assert not check_notices().ok and "daily quota" in check_notices().detail

    clock.shift(timedelta(hours=12))
    assert states(later) == ["sent"]
    assert ClubPost.objects.get(key="second").state == "sent"


def test_a_spent_quota_is_named_to_staff_and_tried_once_an_hour(
    anna, staff, client, chat_server, clock
):
    chat_server.answers = [QUOTA_SPENT, QUOTA_SPENT]
    keys = [queue(anna), queue(anna, "reminder")]
    for minutes, requests in ((0, 1), (59, 1), (2, 2)):
        clock.shift(timedelta(minutes=minutes))
        assert states(*keys) == ["waiting", "waiting"]
        assert len(chat_server.paths) == requests
    assert not check_notices().ok and chat_server.host in check_notices().detail
    told = Notice.objects.get(kind="chat_quota", channel="mail")
    assert told.member == staff and "daily quota" in words_for(told).title

    client.force_login(anna)
    client.post("/notices/chat/test/")
    tasks.send_chat()
    assert "daily quota" in client.get("/notices/progress/chat/").json()["text"]

    clock.shift(timedelta(hours=1))
    assert states(*keys) == ["sent", "sent"]
    send()
    assert check_notices().ok


def test_another_429_is_not_the_quota(anna, staff, chat_server, clock):
    chat_server.answers = [Limited()]
    key = queue(anna)
    assert states(key) == ["waiting"]
    clock.shift(10)
    assert states(key) == ["sent"]
    assert not staff.notices.exists()
