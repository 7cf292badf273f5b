"""The club's settings in tests that run in this process."""

import math
from dataclasses import replace

import pytest

from accounts import club
from cardclub.hosting import address, reach
from cardclub.hosting.home import Home


@pytest.fixture(autouse=True)
def new_club_settings(monkeypatch):
    """A new club's, and not read again, so that no test's count of queries depends on the time."""
    monkeypatch.setattr(club, "_reading", club.CachedClub(at=math.inf))


@pytest.fixture
def set_club(db):
    """set_club(closed=True, signup="invitation"), as staff would. A real club takes variables."""

    def change(**changes):
        club.change_settings(**changes)
        club._reading = replace(club._reading, at=math.inf)

    return change


@pytest.fixture
def reach_file(settings, tmp_path, monkeypatch):
    """The club as under `up` with no CARDCLUB_URL, on a machine at 192.168.1.5."""
    monkeypatch.setattr(address, "network_address", lambda: "192.168.1.5")
    monkeypatch.setattr(reach, "REREAD_SECONDS", 0)
    settings.HOME = Home(tmp_path / "home")
    settings.HOME.create()
    settings.CLUB_URL, settings.PROXIES, settings.SUPERVISED = "", None, True
    settings.REACH = reach.ReachFile(settings.HOME)
    return settings.REACH
