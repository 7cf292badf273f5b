"""Which value of a setting is in force, and how soon."""

import runpy
from importlib import import_module

import pytest
from django.apps import apps
from django.core.exceptions import ImproperlyConfigured
from django.db import OperationalError

from accounts import club
from accounts.club import change_settings, club_settings, last_club_settings
from accounts.models import Club, Member
from cardclub.settings import club as variables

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


@pytest.mark.parametrize("members", [0, 1])
def test_the_migration_marks_only_a_club_that_has_members(members):
    for _member in range(members):
        Member.objects.create_user("Åsa")
    import_module("accounts.migrations.0006_club").mark_an_existing_club(apps, None)
    assert Club.objects.filter(upgraded=True).count() == members


def test_only_variables_that_are_set_are_fixed(monkeypatch):
    monkeypatch.setenv("CARDCLUB_GUESTS", " Off ")
    monkeypatch.setenv("CARDCLUB_TIME_ZONE", "europe/oslo")
    monkeypatch.setenv("CARDCLUB_CLOSED", "")
    fixed = runpy.run_path(variables.__file__)["CLUB_FIXED"]
    assert fixed == {"guests": False, "time_zone": "Europe/Oslo"}


@pytest.mark.parametrize("name", ["CARDCLUB_CLOSED", "CARDCLUB_TIME_ZONE"])
def test_a_value_that_cannot_be_meant_is_refused_by_name(monkeypatch, name):
    monkeypatch.setenv(name, "perhaps")
    with pytest.raises(ImproperlyConfigured, match=name):
        runpy.run_path(variables.__file__)
