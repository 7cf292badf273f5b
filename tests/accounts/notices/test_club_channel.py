"""The club's own channel, and the open tables that are posted there."""

from contextlib import suppress
from importlib import import_module

import pytest
from django.apps import apps
from django.core.management import call_command

from accounts import tasks
from accounts.membership import delete_member, rename
from accounts.models import ClubPost
from accounts.notices import club_channel, outbox
from games.lobby import announcements
from games.tables import open_tables
from tests.support.chat_server import HANG, Limited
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
    open_tables.leave_table(table(anna), anna)
    table(new_member("Demo", is_demo=True))
    table(new_member("Guest", is_guest=True))
    clock.shift(30)
    tasks.send_chat()
    assert not chat_server.paths


@pytest.mark.parametrize(
    ("text", "posted"),
    [
        ("See https://example.org/a_b_/~c?d=1#map.", None),
        ("At www.example.org/#where or maps.example.org/@59.3,18.1", None),
        ("Write to anna_b@example.org, or (bo+cards@example.co.uk).", None),
        ("https://example.org/@everyone/*a*", "https://example.org/@%65veryone/%2Aa%2A"),
        ("a@here.org @bo.ek #1", "a＠here.org ＠bo.ek ＃1"),
        ("[a](https://example.org)<@1>", "(a)(https://example.org)‹＠1›"),
    ],
)
def test_links_and_addresses_stay_whole(chat_server, text, posted):
    post(text=text)
    tasks.send_chat()
    assert chat_server.posts[0].body["message"].splitlines()[0] == (posted or text)


def test_a_rate_limited_thread_gets_its_post_once(chat_server, settings, clock):
    settings.CHANNEL_URLS = [f"https://discord.com/api/webhooks/12345678/{TOKEN}?thread_id=77"]
    chat_server.answers = [Limited(60)]
    post()
    for seconds, posts in ((0, 0), (59, 0), (12, 1), (900, 1)):
        clock.shift(seconds)
        tasks.send_chat()
        assert len(chat_server.posts) == posts
    assert chat_server.paths == [f"/webhooks/12345678/{TOKEN}?thread_id=77"] * 2


def test_a_broken_post_does_not_stand_in_front_of_the_others(chat_server):
    post("broken")
    ClubPost.objects.update(params={})
    post()
    tasks.send_chat()
    assert chat_server.titles() == ["News"]


@pytest.mark.parametrize("with_test", [False, True])
def test_a_telegram_address_must_name_its_chat(chat_server, settings, capsys, with_test):
    settings.CHANNEL_URLS = [f"tgram://123456:{TOKEN}"]
    with suppress(SystemExit):
        call_command("doctor", channel=with_test)
    assert "PROBLEM Channel 1   The Telegram address names no chat." in capsys.readouterr().out
    post()
    tasks.send_chat()
    assert (ClubPost.objects.get().state, chat_server.paths) == ("failed", [])


@pytest.mark.parametrize("leave", [delete_member, lambda member: rename(member, "Eva")])
def test_a_post_that_only_holds_the_letters_of_a_name_is_left_alone(chat_server, leave):
    post("sent", title="Card evening: New Year's Eve")
    tasks.send_chat()
    post(title="Card evening: New Year's Eve")
    leave(new_member("Eve", is_guest=True))
    tasks.send_chat()
    assert chat_server.titles() == ["Card evening: New Year's Eve"] * 2
    assert all(each.params["title"] for each in ClubPost.objects.all())


def test_a_post_has_the_name_that_its_member_has_when_it_goes_out(anna, chat_server, clock):
    table(anna)
    rename(anna, "Annika")
    clock.shift(30)
    tasks.send_chat()
    assert chat_server.titles() == ["Annika is looking for players: Stop the Bus"]
    assert "Ann" not in str(ClubPost.objects.get().params)


def test_a_deleted_members_name_leaves_the_posts(anna, chat_server):
    bo, stranger = new_member("Bo"), new_member("Cy")
    her, him, other = map(club_channel.placeholder, (anna, bo, stranger))
    post("alone", text=f"{her} wins.", naming=[anna])
    post("shared", text=f"{her}, {him} and {other}", naming=[anna, bo])
    delete_member(anna)
    tasks.send_chat()
    [only] = chat_server.posts
    assert only.body["message"].startswith(f"Former member, Bo and {other}")


def test_the_names_in_posts_from_before_an_upgrade_become_placeholders(anna, chat_server):
    berg = new_member("Anna Berg")
    post("tournament-won:1", "Anna's cup is decided", "Anna Berg, Hanna share the win.")
    post("open-table:1", "Anna is looking for players")
    post("announcement:1", text="Thank you, Anna")
    import_module("accounts.migrations.0012_chat_quota_and_names").replace_names(apps, None)
    rename(berg, "Bea")
    delete_member(anna)
    tasks.send_chat()
    texts = [each.body["message"].splitlines()[0] for each in chat_server.posts]
    assert texts == ["Bea, Hanna share the win.", "Thank you, Anna"]
    assert "Anna" not in str(ClubPost.objects.get(key="open-table:1").params)


@pytest.mark.parametrize(
    ("change", "posted"),
    [
        (lambda: announcements.pin("At eight"), ["At eight"]),
        (lambda: announcements.pin("At eight", post=True), ["At eight"]),
        (announcements.unpin, []),
    ],
)
def test_an_announcement_that_waits_follows_its_correction(chat_server, clock, change, posted):
    announcements.pin("At seven", post=True)
    clock.shift(1)
    change()
    tasks.send_chat()
    assert [each.body["message"].splitlines()[0] for each in chat_server.posts] == posted


def test_doctor_tries_each_address(chat_server, settings, capsys):
    settings.CHANNEL_URLS += [f"json://{chat_server.host}/second"]
    chat_server.answers = [200, 404]
    with suppress(SystemExit):
        call_command("doctor", channel=True)
    said = capsys.readouterr().out
    assert "Channel 1   The test was posted." in said
    assert "Channel 2   JSON answered 404." in said


def test_a_club_on_one_computer_posts_no_link(chat_server, reach_file):
    post()
    tasks.send_chat()
    (sent,) = chat_server.posts
    assert sent.body["message"] == "Text" and "localhost" not in str(sent.body)
