"""The club's settings in tests that run in this process."""

import math

import pytest

from accounts import club


@pytest.fixture(autouse=True)
def new_club_settings(monkeypatch):
    """A new club's, and not read again, so that no test's count of queries depends on the time."""
    monkeypatch.setattr(club, "_reading", club.Reading(at=math.inf))


@pytest.fixture
def set_club(db):
    """set_club(closed=True, signup="invitation"), as staff would. A real club takes variables."""

    def change(**changes):
        club.change_settings(**changes)
        club._reading = club.Reading(club._reading.chosen, club._reading.upgraded, math.inf)

    return change
