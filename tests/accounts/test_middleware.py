from datetime import UTC, datetime, timedelta

import pytest
import time_machine
from django.conf import settings
from django.contrib.sessions.models import Session
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from accounts.models import Member
from accounts.presence import note_seen, online_since
from tests.support.accounts import browser_of, sign_in, signed_in

pytestmark = pytest.mark.django_db

PAGE = "/settings/data/"
NOON = datetime(2030, 6, 1, 12, tzinfo=UTC)


@pytest.fixture(autouse=True)
def clock():
    with time_machine.travel(NOON, tick=False) as traveller:
        yield traveller


def writes(client, **headers):
    with CaptureQueriesContext(connection) as queries:
        client.get(PAGE, headers=headers)
    return sum(query["sql"].startswith(("UPDATE", "INSERT")) for query in queries)


def test_being_seen_is_written_once_a_minute(as_asa, asa, clock):
    clock.shift(59)
    assert writes(as_asa) == 0
    clock.shift(1)
    assert [writes(as_asa), writes(as_asa)] == [1, 0]
    assert Member.objects.get().last_seen_at == timezone.now()


def test_online_lasts_two_minutes(asa, clock):
    online = lambda: Member.objects.filter(last_seen_at__gt=online_since()).exists()  # noqa: E731
    note_seen(asa.pk)
    clock.shift(119)
    assert online()
    clock.shift(1)
    assert not online()


def test_a_sign_in_lasts_a_year_from_its_last_use(client, asa, clock):
    sign_in(client)
    clock.shift(timedelta(days=300))
    assert client.get(PAGE).cookies[settings.SESSION_COOKIE_NAME]["max-age"] == 365 * 24 * 3600
    assert Session.objects.get().expire_date == NOON + timedelta(days=665)
    clock.shift(timedelta(days=364))
    assert signed_in(client) == asa
    clock.shift(timedelta(days=2))
    assert signed_in(client) is None


def test_the_language_follows_the_browser_until_one_is_picked(as_asa, asa):
    visit = {"Accept-Language": "nl-BE,nl;q=0.9", "Accept": "text/html"}
    assert as_asa.get(PAGE, headers=visit)["Content-Language"] == "nl"
    assert Member.objects.get().mail_language == "nl"
    as_asa.post("/language/", {"language": "fr"})
    assert browser_of(asa).get(PAGE, headers=visit)["Content-Language"] == "fr"
    assert Member.objects.get().mail_language == "fr"


@pytest.mark.parametrize("language", ["de", "", "\0", "x" * 5000])
def test_a_language_that_the_club_lacks_changes_nothing(as_asa, language):
    response = as_asa.post("/language/", {"language": language, "next": PAGE})
    assert (response.url, settings.LANGUAGE_COOKIE_NAME in response.cookies) == (PAGE, False)
    assert Member.objects.get().language == ""


def test_times_are_shown_in_the_members_zone(as_asa):
    Member.objects.update(time_zone="Europe/Stockholm", away_until=NOON + timedelta(days=1))
    assert "Sunday 2 June at 14:00" in as_asa.get("/settings/away/").text
    assert timezone.get_current_timezone_name() == "UTC"


@pytest.mark.parametrize(
    ("headers", "is_visit"),
    [
        ({"Sec-Fetch-Mode": "navigate"}, True),
        ({"Accept": "text/html,application/xhtml+xml"}, True),
        ({"Sec-Fetch-Mode": "cors", "Accept": "text/html"}, False),
        ({"Sec-Fetch-Mode": "navigate", "Sec-Purpose": "prefetch;prerender"}, False),
        ({"Accept": "*/*"}, False),
    ],
)
def test_only_a_real_visit_lets_turn_mail_go_again(as_asa, headers, is_visit):
    assert writes(as_asa, **headers) == 0
    Member.objects.update(turn_mailed_at=NOON)
    as_asa.get(PAGE, headers=headers)
    assert (Member.objects.get().turn_mailed_at is None) == is_visit
