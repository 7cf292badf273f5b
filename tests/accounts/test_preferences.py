import re
from datetime import time
from pathlib import Path

import pytest
from django.contrib.staticfiles import finders
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from accounts import blocks, invitations, tokens
from accounts.download import member_data
from accounts.faces import FACES
from accounts.membership import delete_member
from accounts.models import Member
from accounts.urls import settings_pages
from tests.support.accounts import errors

pytestmark = pytest.mark.django_db

FORM = {"name": "Åsa", "time_zone": "UTC", "quiet_from": "23:00", "quiet_until": "08:00"}


def save(client, **changes):
    return client.post("/settings/", FORM | changes)


def test_every_preference_is_saved(as_asa, asa):
    save(
        as_asa,
        name=" ÅSA ",
        language="sv",
        time_zone="Europe/Paris",
        quiet_from="21.30",
        quiet_until="9:30",
        four_colours="on",
    )
    asa.refresh_from_db()
    assert (asa.name, asa.language, asa.time_zone) == ("ÅSA", "sv", "Europe/Paris")
    assert (asa.quiet_from, asa.quiet_until) == (time(21, 30), time(9, 30))
    assert (asa.four_colours, asa.sounds, asa.confirm_moves) == (True, False, False)


def test_midnight_and_no_quiet_hours_are_accepted(as_asa):
    save(as_asa, quiet_from="00:00", quiet_until="00:00")
    assert Member.objects.values_list("quiet_from", "quiet_until").get() == (time(0), time(0))


@pytest.mark.parametrize(
    ("field", "value", "cause"),
    [
        ("quiet_until", "11:01", "at most 12 hours"),
        ("quiet_from", "25:00", "valid time"),
        ("name", "BO", "taken"),
        ("time_zone", "Mars/Olympus", "valid choice"),
        ("face", "fox", "valid choice"),
        ("text_size", "900", "valid choice"),
        ("language", "de", "valid choice"),
    ],
)
def test_a_refusal_names_its_cause_and_saves_nothing(as_asa, asa, bo, field, value, cause):
    response = save(as_asa, **{field: value}, four_colours="on")
    assert cause in errors(response)[field]
    assert response.context["user"].name == "Åsa"
    assert not Member.objects.get(pk=asa.pk).four_colours


def test_one_can_go_back_to_the_browsers_language(as_asa):
    as_asa.post("/language/", {"language": "sv"})
    save(as_asa, language="")
    assert as_asa.get("/settings/", headers={"Accept-Language": "fr"})["Content-Language"] == "fr"


def test_a_zone_outside_the_list_of_places_can_be_kept(as_asa):
    Member.objects.update(time_zone="Etc/GMT-2")
    assert save(as_asa, time_zone="Etc/GMT-2").status_code == 302


def test_the_mute_button_sets_sounds(as_asa):
    for choice, status, sounds in [("off", 204, False), ("loud", 400, False), ("on", 204, True)]:
        assert as_asa.post(reverse("set-sounds"), {"sounds": choice}).status_code == status
        assert Member.objects.get().sounds == sounds


def test_a_zone_is_detected_only_while_it_is_unknown(as_asa):
    assert "time-zone.js" in as_asa.get("/settings/data/").text
    for zone, status in [("\0", 400), ("Asia/Calcutta", 204), ("Europe/Paris", 204)]:
        assert as_asa.post("/settings/time-zone/", {"time_zone": zone}).status_code == status
    assert Member.objects.get().time_zone == "Asia/Calcutta"
    assert "time-zone.js" not in as_asa.get("/settings/data/").text


def test_visitors_are_sent_to_sign_in(client):
    for page in settings_pages:
        address = reverse(page.name, kwargs=dict.fromkeys(page.pattern.converters, "ntfy"))
        assert client.post(address).url == f"/accounts/login/?next={address}"


def test_long_lists_take_no_more_queries_than_short_ones(as_asa, asa):
    def grow(numbers):
        for number in numbers:
            blocks.block(asa, Member.objects.create(name=f"m{number}", email=f"{number}@x.org"))
            tokens.issue_token(asa, "bot")
            invitations.make_link(asa)

    def reads(name):
        with CaptureQueriesContext(connection) as queries:
            assert as_asa.get(reverse(name)).status_code == 200
        return sum(query["sql"].startswith("SELECT") for query in queries)

    pages = ["blocked-members", "api-tokens", "signup-links"]
    grow(range(1))
    few = [reads(page) for page in pages]
    grow(range(1, 27))
    assert [reads(page) for page in pages] == few
    assert len(as_asa.get("/settings/blocked/?page=2").context["page"]) == 2


def test_a_face_and_a_text_size_are_picked_shown_and_kept(as_asa, asa):
    save(as_asa, face="ghost", text_size="150")
    save(as_asa)
    page = as_asa.get("/members/").text
    assert 'data-text-size="150"' in page
    assert "faces.svg#ghost" in page
    assert as_asa.get("/api/v1/me").json()["face"] == "ghost"
    asa.refresh_from_db()
    assert member_data(asa)["member"]["face"] == "ghost"
    delete_member(asa)
    assert (asa.face, asa.picked_face, asa.text_size) == (None, "", 100)


def test_members_who_join_in_a_row_get_different_faces_that_are_all_drawn():
    faces = {Member.objects.create(name=f"m{number}").face for number in range(len(FACES))}
    drawn = re.findall(r'<g id="(.+?)"', Path(finders.find("img/faces.svg")).read_text())
    assert faces == set(drawn) - {"smile"}


def test_the_table_sets_only_a_text_size_that_there_is(as_asa):
    for choice, status in [("200", 204), ("900", 400), ("on", 400)]:
        assert as_asa.post(reverse("set-text-size"), {"text_size": choice}).status_code == status
        assert Member.objects.get().text_size == 200
