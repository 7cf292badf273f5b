"""A member's chat app, from the settings page to a stand-in for its service."""

import io
import json
import logging
import subprocess
import sys
import time
from datetime import timedelta

import pytest
from django.core.exceptions import ValidationError

from accounts.download import member_data
from accounts.membership import delete_member, rename
from accounts.models import ChatAddress, Member
from accounts.notices import outbox
from accounts.notices.chat_addresses import read_address
from accounts.notices.deadlines import waiting_turns
from tests.support.chat_server import HANG, WORDS_OF_THE_SERVER, Limited
from tests.support.notices import NOON, new_member, queue, row, send
from tests.support.tables import table

PAGE, PROGRESS = "/settings/notices/", "/notices/progress/chat/"
SECRET = "s3cretS3cret-s3cret_S3cretS3cretS3c"
WEBHOOK, BOT = f"123456789012345678/{SECRET}", f"123456789:{SECRET}"
APPS = ["ntfy", "discord", "telegram"]


@pytest.fixture
def club_log():
    """What reaches the root logger. `caplog` also listens to loggers that do not pass it on."""
    handler = logging.StreamHandler(io.StringIO())
    logging.root.addHandler(handler)
    yield handler.stream
    logging.root.removeHandler(handler)


@pytest.fixture
def connect(anna, client, chat_server):
    typed = {
        "ntfy": f"{chat_server.origin}/{SECRET}",
        "discord": f"https://discord.com/api/webhooks/{WEBHOOK}",
        "telegram": f"Done! Use this token to access the HTTP API: {BOT} Keep your token secure",
    }

    def connect(app="ntfy", member=anna):
        client.force_login(member)
        assert client.post(f"{PAGE}chat/{app}/", {"address": typed[app]}).status_code == 302
        send()

    return connect


@pytest.mark.parametrize(
    ("app", "typed", "url"),
    [
        ("ntfy", " cards-abc\n", "ntfys://ntfy.sh/cards-abc"),
        ("ntfy", "Ntfy.sh/Cards_1/", "ntfys://ntfy.sh/Cards_1"),
        ("ntfy", "http://ntfy.sh/a", "ntfys://ntfy.sh/a"),
        ("ntfy", "ntfy://a", "ntfys://ntfy.sh/a"),
        ("ntfy", "https://me:pw@own.test:443/a", "ntfys://me:pw@own.test/a"),
        (
            "discord",
            f"https://ptb.discordapp.com/api/v10/webhooks/{WEBHOOK}",
            f"discord://{WEBHOOK}",
        ),
        ("discord", f"discord.com/api/webhooks/{WEBHOOK}?wait=true", f"discord://{WEBHOOK}"),
        (
            "discord",
            f"https://discord.com/api/webhooks/{WEBHOOK}?wait=true&thread_id=77",
            f"discord://{WEBHOOK}?thread_id=77",
        ),
        ("telegram", f"HTTP API:{BOT}Keep your token secure", f"tgram://{BOT}"),
        ("telegram", f"tgram://{BOT}/-100123?template=/x", f"tgram://{BOT}/-100123"),
    ],
)
def test_an_address_is_read_as_people_paste_it(settings, app, typed, url):
    settings.CHAT_HOSTS = ["https://own.test"]
    assert read_address(app, typed).url == read_address(app, url).url == url


@pytest.mark.parametrize(
    ("app", "typed"),
    [
        ("ntfy", "https://other.test/a"),
        ("ntfy", "http://own.test/a"),
        ("ntfy", "https://own.test:8443/a"),
        ("ntfy", "https://ntfy.sh@other.test/a"),
        ("ntfy", "https://ntfy.sh.other.test/a"),
        ("ntfy", "ntfy.sh/a?email=x@other.test"),
        ("ntfy", "a,json://other.test"),
        ("ntfy", "json://own.test/a"),
        ("ntfy", "två ord"),
        ("discord", f"https://discord.com.other.test/api/webhooks/{WEBHOOK}"),
        ("discord", f"discord://{WEBHOOK}?template=x"),
        ("telegram", "@my_bot"),
    ],
)
def test_no_other_host_scheme_or_option_is_taken(settings, app, typed):
    settings.CHAT_HOSTS = ["https://own.test"]
    with pytest.raises(ValidationError):
        read_address(app, typed)


def test_a_refused_address_is_explained_and_a_topic_outlasts_a_reload(anna, client):
    client.force_login(anna)
    first, second = (client.get(f"{PAGE}chat/ntfy/").context["form"].initial for _ in range(2))
    assert first == second and len(first["address"]) == 17
    assert "is not a webhook" in client.post(f"{PAGE}chat/discord/", {"address": "hi"}).text
    assert client.get(f"{PAGE}chat/json/").status_code == 404
    assert not ChatAddress.objects.exists()


@pytest.mark.parametrize("app", APPS)
def test_connecting_sends_a_test_and_then_notices(anna, client, chat_server, connect, app):
    assert not outbox.can_reach(anna)
    connect(app)
    assert client.get(PROGRESS).json()["state"] == "sent"
    assert outbox.can_reach(anna)

    chat_server.written_to_by = []
    queue(anna, "your_turn", players=["Bo_Ek", "O'Neil"])
    send()
    send()
    test, turn = (json.dumps(post.body) for post in chat_server.posts)
    assert "It works!" in test
    assert all(part in turn for part in ("Your turn in Stop the Bus", "Bo_Ek", "/matches/1/"))
    assert SECRET in chat_server.posts[1].path + turn


def test_a_bot_that_nobody_has_started_is_the_members_to_put_right(client, chat_server, connect):
    chat_server.written_to_by = []
    connect("telegram")
    assert client.get(PROGRESS).json()["state"] == "refused"
    key = queue(Member.objects.get())
    send()
    assert (row(key, "chat").state, outbox.backlog().unsent) == ("failed", 0)
    assert "The last notice did not get through" in client.get(PAGE).text

    chat_server.written_to_by = [7]
    client.post("/notices/chat/test/")
    send()
    assert str(chat_server.posts[0].body["chat_id"]) == "7"
    assert outbox.backlog().failed == 1  # The notice, and not the test.
    assert "The last notice" not in client.get(PAGE).text


@pytest.mark.parametrize("app", APPS)
@pytest.mark.parametrize(
    ("answer", "state"), [(403, "failed"), (307, "failed"), (503, "sent"), (HANG, "sent")]
)
def test_only_what_may_pass_is_retried(
    anna, chat_server, connect, clock, settings, club_log, app, answer, state
):
    connect(app)
    chat_server.answers = [answer]
    key = queue(anna)
    settings.CHAT_TIMEOUT = 0.2 if answer == HANG else 30
    send()
    assert row(key, "chat").error
    kept = row(key, "chat").error + club_log.getvalue()
    assert "was not sent" in kept
    assert SECRET not in kept and WORDS_OF_THE_SERVER not in kept
    settings.CHAT_TIMEOUT = 30
    clock.shift(10)
    send()
    assert row(key, "chat").state == state
    assert "/elsewhere" not in chat_server.paths


def test_a_silent_server_is_waited_for_once_in_a_run(anna, chat_server, connect, settings):
    bo = new_member("Bo")
    connect()
    connect(member=bo)
    chat_server.answers, chat_server.paths, settings.CHAT_TIMEOUT = [HANG, HANG], [], 0.5
    keys = [queue(anna), queue(bo)]
    send()
    assert [row(key, "chat").state for key in keys] == ["waiting", "waiting"]
    assert len(chat_server.paths) <= 1


@pytest.mark.parametrize(("retry_after", "waits"), [(0.3, 11), (600, 610), (10**9, 3600)])
def test_a_rate_limit_holds_back_only_its_own_webhook_and_the_message_arrives_once(
    anna, chat_server, connect, clock, monkeypatch, retry_after, waits
):
    bo, cy = new_member("Bo"), new_member("Cy")
    connect("discord")
    connect("ntfy", bo)
    ChatAddress.objects.create(member=cy, app="discord", url=f"discord://99999/{SECRET}")
    slept = []
    monkeypatch.setattr(time, "sleep", slept.append)
    chat_server.answers, chat_server.paths, chat_server.posts = [Limited(retry_after)], [], []
    keys = [queue(anna), queue(anna, match=2), queue(bo), queue(cy)]
    send()
    assert [row(key, "chat").state for key in keys] == ["waiting", "waiting", "sent", "sent"]
    assert row(keys[0], "chat").error == "Discord answered 429."
    assert (slept, len(chat_server.paths)) == ([], 3)
    clock.shift(waits - 1)
    send()
    assert len(chat_server.posts) == 2
    clock.shift(2)
    send()
    assert len(chat_server.posts) == 4


def test_a_webhook_can_lead_to_a_thread(anna, client, chat_server):
    client.force_login(anna)
    link = f"https://discord.com/api/webhooks/{WEBHOOK}"
    refused = client.post(f"{PAGE}chat/discord/", {"address": f"{link}?template=x"})
    assert "Remove the question mark" in refused.text
    client.post(f"{PAGE}chat/discord/", {"address": f"{link}?thread_id=77"})
    send()
    assert chat_server.paths == [f"/webhooks/{WEBHOOK}?thread_id=77"]


def test_one_turn_is_sent_until_the_member_visits_but_every_reminder(
    anna, client, chat_server, connect
):
    connect()
    keys = [queue(anna, "your_turn"), queue(anna, "your_turn", match=2), queue(anna, "reminder")]
    send()
    assert [row(key, "chat").state for key in keys] == ["sent", "bundled", "sent"]
    Member.objects.update(turn_mailed_at=None)
    client.get(PAGE, headers={"Sec-Fetch-Mode": "navigate"})
    chat_server.answers = [403]
    keys = [queue(anna, "your_turn", step=1), queue(anna, "your_turn", match=2, step=1)]
    send()
    assert [row(key, "chat").state for key in keys] == ["failed", "sent"]


def test_that_one_turn_counts_the_others(anna, chat_server, connect):
    connect()
    bo = new_member("Bo")
    while len(turns := waiting_turns(anna)) < 3:
        table(anna, bo, seats=2, pace="correspondence", turn_seconds=86400)
    queue(anna, "your_turn", match=turns[0].topic.removeprefix("match:"))
    send()
    [turn] = [post.body for post in chat_server.posts if "Your turn" in post.body["title"]]
    assert "2 other matches wait for you too." in turn["message"]


def test_notices_follow_a_members_name_and_no_name_like_it(anna):
    eve = new_member("Eve")
    key = queue(anna, "invited", by="Evelyn", players=["Eve Berg", "Eve", "Steve"])
    rename(eve, "Eva")
    assert row(key).params["players"] == ["Eve Berg", "Eva", "Steve"]
    delete_member(eve)
    assert row(key).params["players"] == ["Eve Berg", "", "Steve"]
    assert (row(key).params["by"], row(key).state) == ("Evelyn", "waiting")


def test_quiet_hours_and_choices_hold(anna, client, chat_server, connect, clock):
    connect()
    client.post(PAGE, {"chat:match_started": "on"})
    clock.move_to(NOON + timedelta(hours=11))
    queue(anna)
    queue(anna, "your_turn")
    send()
    assert len(chat_server.posts) == 1
    clock.shift(timedelta(hours=8))
    send()
    assert chat_server.titles()[1:] == ["Your Stop the Bus match has started"]


def test_a_server_that_is_no_longer_listed_gets_nothing(anna, chat_server, connect, settings):
    connect()
    settings.CHAT_HOSTS = []
    key = queue(anna)
    send()
    assert (row(key, "chat").state, len(chat_server.paths)) == ("failed", 1)


def test_the_address_and_the_servers_words_are_shown_nowhere(anna, client, chat_server, connect):
    chat_server.answers = [403]
    connect()
    data = member_data(Member.objects.get())
    shown = str(data) + "".join(client.get(at).text for at in (PAGE, PROGRESS, f"{PAGE}chat/ntfy/"))
    assert "did not get through" in shown
    assert SECRET not in shown and "own words" not in shown
    assert [app["app"] for app in data["notices"]["chat_apps"]] == ["ntfy"]


@pytest.mark.parametrize("by_deletion", [False, True])
def test_the_address_can_be_taken_back(anna, client, connect, by_deletion):
    connect()
    delete_member(anna) if by_deletion else client.post("/notices/chat/off/")
    assert not ChatAddress.objects.exists()


def test_tests_are_limited(client, chat_server, connect):
    connect()
    for _ in range(10):
        page = client.post("/notices/chat/test/", follow=True)
    assert "enough tests" in page.text
    assert Member.objects.get().notices.count() == 10


def test_apprise_is_loaded_only_to_send():
    program = "import tests.support.with_django, sys, accounts.tasks, cardclub.urls; "
    program += "print('apprise' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", program], text=True).strip() == "False"


@pytest.mark.parametrize("app", APPS)
def test_a_club_on_one_computer_sends_no_link(anna, connect, chat_server, request, app):
    connect(app)
    request.getfixturevalue("reach_file")
    queue(anna)
    send()
    sent = json.dumps(chat_server.posts[-1].body)
    assert "has started" in sent and "localhost" not in sent
