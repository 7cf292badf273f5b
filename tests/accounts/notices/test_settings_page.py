from django.contrib.staticfiles import finders
from django.db import connection
from django.test.utils import CaptureQueriesContext

from accounts.models import Member
from accounts.notices.kinds import KINDS

PAGE = "/settings/notices/"
FOR_ALL = [kind.name for kind in KINDS.values() if not kind.staff_only]
EVERYTHING = {f"{channel}:{kind}": "on" for channel in ("mail", "push") for kind in FOR_ALL}


def test_a_visitor_is_sent_to_sign_in(client, db):
    assert client.get(PAGE).url == f"/accounts/login/?next={PAGE}"


def test_a_member_chooses_each_kind_and_channel(anna, client, settings):
    settings.SENDS_MAIL = True
    client.force_login(anna)
    assert client.get(PAGE).text.count(" checked>") == len(EVERYTHING)

    off = ["mail:match_over", "push:invited"]
    ticked = {name: "on" for name in EVERYTHING if name not in off}
    page = client.post(PAGE, {**ticked, "daily_digest": "on"}, follow=True)
    anna.refresh_from_db()
    assert (anna.muted_notices, anna.daily_digest) == (off, True)
    assert [name for name in EVERYTHING if not page.context["form"][name].value()] == off


def test_a_club_without_mail_leaves_mail_choices_as_they_were(anna, client):
    Member.objects.update(muted_notices=["mail:invited"], daily_digest=True)
    client.force_login(anna)
    assert "This club sends no email." in client.get(PAGE).text

    client.post(PAGE, {f"push:{kind}": "on" for kind in FOR_ALL})
    anna.refresh_from_db()
    assert (anna.muted_notices, anna.daily_digest) == (["mail:invited"], True)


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
    assert worker["Cache-Control"] == "no-cache"
    assert worker["Content-Type"].startswith("text/javascript")
