import re

import pytest
from django.contrib.staticfiles import finders
from django.db import connection
from django.test.utils import CaptureQueriesContext

from accounts.models import Member
from accounts.notices.kinds import KINDS, wants

PAGE = "/settings/notices/"
FOR_ALL = [kind.name for kind in KINDS.values() if not kind.staff_only]
EVERYTHING = {f"{channel}:{kind}": "on" for channel in ("mail", "push") for kind in FOR_ALL}


@pytest.fixture
def client(client):
    """A browser on the club's own computer, where push works."""
    client.defaults["HTTP_HOST"] = "localhost"
    return client


def level_shown(client):
    [level] = re.findall(r'name="level" value="(\w+)" checked', client.get(PAGE).text)
    return level


def test_a_visitor_is_sent_to_sign_in(client, db):
    assert client.get(PAGE).url == f"/accounts/login/?next={PAGE}"


def test_a_member_chooses_each_kind_and_channel(anna, client, settings):
    settings.SENDS_MAIL = True
    client.force_login(anna)
    ticked_boxes = re.findall(r'type="checkbox"[^>]* checked>', client.get(PAGE).text)
    assert (len(ticked_boxes), level_shown(client)) == (len(EVERYTHING), "everything")

    off = ["mail:match_over", "push:invited"]
    ticked = {name: "on" for name in EVERYTHING if name not in off}
    page = client.post(PAGE, {**ticked, "daily_digest": "on"}, follow=True)
    anna.refresh_from_db()
    assert (anna.muted_notices, anna.daily_digest) == (off, True)
    assert [name for name in EVERYTHING if not page.context["form"][name].value()] == off
    assert level_shown(client) == "own"

    client.post(PAGE, {**ticked, "level": "own"})
    anna.refresh_from_db()
    assert anna.muted_notices == off


@pytest.mark.parametrize(
    ("level", "turns", "results"),
    [("everything", True, True), ("needed", True, False), ("nothing", False, False)],
)
def test_a_level_holds_for_every_channel(anna, client, settings, level, turns, results):
    settings.SENDS_MAIL = True
    Member.objects.update(muted_notices=["mail:*", "push:your_turn"])
    client.force_login(anna)
    client.post(PAGE, {"level": level})
    anna.refresh_from_db()
    assert level_shown(client) == level
    for channel in ("mail", "push", "chat"):
        assert wants(anna, channel, "your_turn") == turns
        assert wants(anna, channel, "match_over") == results


def test_channels_that_cannot_work_are_not_offered_and_only_staff_are_told_why(anna, client):
    client.force_login(anna)
    page = client.get(PAGE, HTTP_HOST="testserver").text
    assert "ntfy" in page
    assert not re.search('id="push"|name="(push:|mail:|level|daily)|To offer', page)
    assert 'id="push"' in client.get(PAGE).text

    Member.objects.update(is_staff=True)
    page = client.get(PAGE, HTTP_HOST="testserver").text
    assert re.findall(r"To offer (\w+)", page) == ["push", "email"]


def test_push_that_still_arrives_can_be_chosen_over_plain_http(anna, client, phone):
    client.force_login(anna)
    assert 'name="push:your_turn"' in client.get(PAGE, HTTP_HOST="testserver").text


def test_a_guest_is_offered_only_push(anna, client, settings):
    settings.SENDS_MAIL = True
    Member.objects.update(is_guest=True, email="")
    client.force_login(anna)
    page = client.get(PAGE)
    assert list(page.context["form"].channels) == ["push"]
    assert "ntfy" not in page.text


def test_a_club_without_mail_leaves_mail_choices_as_they_were(anna, client):
    Member.objects.update(muted_notices=["mail:invited"], daily_digest=True)
    client.force_login(anna)
    assert 'name="mail:' not in client.get(PAGE).text

    client.post(PAGE, {f"push:{kind}": "on" for kind in FOR_ALL})
    anna.refresh_from_db()
    assert (anna.muted_notices, anna.daily_digest) == (["mail:invited"], True)

    client.post(PAGE, {"level": "nothing"})
    anna.refresh_from_db()
    assert anna.muted_notices == ["chat:*", "mail:invited", "push:*"]


def test_a_member_whom_nothing_reaches_is_warned(anna, client, push_server):
    client.force_login(anna)
    assert '<div id="unreachable">' in client.get(PAGE).text
    push_server.device(anna)
    assert '<div id="unreachable" hidden>' in client.get(PAGE).text


def test_the_page_makes_as_many_queries_with_many_devices(anna, client, phone, push_server):
    def count():
        with CaptureQueriesContext(connection) as queries:
            client.get(PAGE)
        return len(queries)

    client.force_login(anna)
    client.get(PAGE)
    with_one = count()
    for _ in range(5):
        push_server.device(anna)
    assert count() == with_one


def test_the_club_can_be_installed(client, settings):
    settings.CLUB_NAME = "Åsa's club"
    app = client.get("/manifest.webmanifest").json()
    assert (app["name"], app["display"], app["start_url"]) == ("Åsa's club", "standalone", "/")
    assert [icon["sizes"] for icon in app["icons"]] == ["192x192", "512x512"]
    assert all(finders.find(icon["src"].removeprefix("/static/")) for icon in app["icons"])

    worker = client.get("/service-worker.js")
    assert worker["Cache-Control"] == "no-cache, no-transform"
    assert worker["Content-Type"].startswith("text/javascript")
