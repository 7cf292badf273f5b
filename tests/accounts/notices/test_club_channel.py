"""The club's own channel, and the open tables that are posted there."""

import json
from contextlib import suppress

import pytest
from django.core.management import call_command

from accounts import tasks
from accounts.membership import delete_member
from accounts.models import ClubPost
from accounts.notices import club_channel, outbox
from games.actions import tables
from tests.support.chat_server import HANG
from tests.support.notices import DAY, new_member
from tests.support.tables import table

pytestmark = pytest.mark.django_db
TOKEN = "t" * 35


@pytest.fixture(autouse=True)
def channel(settings, chat_server):
    settings.CHANNEL_URLS = [f"ntfy://{chat_server.host}/news?mode=private"]


def post(key="news", title="News", text="Text", **more):
    club_channel.post(key, lambda: (title, text), "/news/", **more)


def test_a_post_goes_once_to_each_address_whatever_the_others_do(chat_server, settings, clock):
    settings.CHANNEL_URLS += [f"json://{chat_server.host}/second", "nonsense://secret"]
    chat_server.answers = [200, 500]
    post()
    post()
    tasks.send_chat()
    assert (outbox.backlog().unsent, outbox.backlog().failed) == (1, 1)
    assert outbox.backlog().last_error.startswith("Address 3 of CARDCLUB_CHANNEL_URLS")
    clock.shift(10)
    tasks.send_chat()
    assert [each.path for each in chat_server.posts] == ["/", "/second"]
    assert chat_server.posts[0].body["message"] == f"Text\n{settings.CLUB_URL}/news/"
    stored = str(list(ClubPost.objects.values()))
    assert "secret" not in stored and chat_server.host not in stored


def test_no_text_mentions_anybody_or_holds_markup(chat_server, settings):
    settings.CHANNEL_URLS = [f"discord://12345678/{TOKEN}", f"tgram://123456:{TOKEN}/7"]
    signs = ["@everyone", "<@&12>", "<!channel>", "[a](b)", "**c**", "__d__", "`e`", "||f||", "<i>"]
    post(title=" ".join(signs), text="\n# ".join(signs) + "g" * 3000)
    tasks.send_chat()
    discord, telegram = (each.body for each in chat_server.posts)
    for text in (discord["content"], telegram["text"]):
        assert "everyone" in text and text.endswith("/news/") and len(text) < 2000
        assert not [sign for sign in [*signs, "@", "#"] if sign in text]


def test_news_that_could_not_go_out_in_time_is_dropped(chat_server, settings, clock):
    chat_server.answers, settings.CHAT_TIMEOUT = [HANG], 0.2
    post()
    tasks.send_chat()
    clock.shift(DAY)
    tasks.send_chat()
    assert (ClubPost.objects.get().state, chat_server.posts) == ("expired", [])


def test_a_public_table_that_still_waits_is_posted_once_for_its_host(anna, chat_server, clock):
    first = table(anna, pace="correspondence", turn_seconds=86400)
    table(anna)
    tasks.send_chat()
    assert not chat_server.posts
    clock.shift(30)
    tasks.send_chat()
    [only] = chat_server.posts
    assert only.body["title"] == "Anna is looking for players: Stop the Bus"
    assert "for 3, with 1 day for each turn" in only.body["message"]
    assert only.body["message"].endswith(f"/matches/{first}/")


def test_no_other_table_is_posted(anna, chat_server, clock):
    for visibility in ("members", "private"):
        table(anna, visibility=visibility)
    table(anna, new_member("Bo"), seats=2)
    tables.leave_table(table(anna), anna)
    table(new_member("Demo", is_demo=True))
    table(new_member("Guest", is_guest=True))
    clock.shift(30)
    tasks.send_chat()
    assert not chat_server.paths


def test_a_deleted_members_name_leaves_the_posts(anna, chat_server):
    post(text="Won by Anna.")
    delete_member(anna)
    tasks.send_chat()
    assert not chat_server.paths
    assert "Anna" not in json.dumps(ClubPost.objects.get().params)


def test_doctor_tries_each_address(chat_server, settings, capsys):
    settings.CHANNEL_URLS += [f"json://{chat_server.host}/second"]
    chat_server.answers = [200, 404]
    with suppress(SystemExit):
        call_command("doctor", channel=True)
    said = capsys.readouterr().out
    assert "Channel 1   The test was posted." in said
    assert "Channel 2   JSON answered 404." in said
