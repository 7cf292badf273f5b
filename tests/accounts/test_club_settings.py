"""Which value of a setting is in force, and how soon."""

import pytest
from django.db import OperationalError

from accounts import club
from accounts.club import change_settings, club_settings, last_club_settings
from accounts.models import Club

pytestmark = pytest.mark.django_db


def test_a_choice_shows_on_pages_and_the_environment_wins(client, set_club, settings):
    set_club(name="Åsas klubb")
    assert "· Åsas klubb</title>" in client.get("/").text
    settings.CLUB_FIXED = {"name": "Fixed"}
    assert "· Fixed</title>" in client.get("/").text


@pytest.mark.parametrize(
    ("upgraded", "mail", "signup", "guests", "closed"),
    [
        (False, True, "open", True, False),
        (False, False, "invitation", True, True),
        (True, True, "invitation", False, False),
        (True, False, "open", True, False),
    ],
)
def test_defaults(settings, upgraded, mail, signup, guests, closed):
    settings.SENDS_MAIL = mail
    Club.objects.create(upgraded=upgraded)
    change_settings(signup=signup)
    assert (club_settings().guests, club_settings().closed) == (guests, closed)


def test_another_process_s_change_is_read_once_the_last_reading_is_old(
    settings, django_assert_num_queries
):
    settings.CLUB_REREAD_SECONDS = 3600
    change_settings(name="Old")
    Club.objects.update(chosen={"name": "New"})
    with django_assert_num_queries(0):
        assert club_settings().name == "Old"
        settings.CLUB_REREAD_SECONDS = 0
        assert last_club_settings().name == "Old"
    assert club_settings().name == "New"


def test_a_closed_club_stays_closed_while_the_database_is_away(settings, monkeypatch):
    def away(*args):
        raise OperationalError

    change_settings(closed=True)
    settings.CLUB_REREAD_SECONDS = 0
    monkeypatch.setattr(club.Club.objects, "values_list", away)
    assert club_settings().closed
