"""Throw-away servers for every run, and the markers that `make quick` leaves out.

A test is `slow` if it says so, or if it uses a real club or a browser.
"""

import os

import pytest
from django.conf import settings
from django.core.cache import cache

from cardclub.hosting.postgres import Postgres
from cardclub.hosting.private_servers import running
from cardclub.hosting.valkey import Valkey

SLOW_FIXTURES = {"club", "make_club", "browser"}
NEED_NOT_LAST = {"fsync": "off", "full_page_writes": "off"}


def pytest_configure():
    # Commands that tests run as subprocesses get the real settings, and this run's data folder.
    os.environ["DJANGO_SETTINGS_MODULE"] = "cardclub.settings"


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        if SLOW_FIXTURES & set(item.fixturenames):
            item.add_marker(pytest.mark.slow)


@pytest.fixture(scope="session")
def test_home():
    with settings.HOME.claimed():
        yield settings.HOME


@pytest.fixture(scope="session")
def django_db_modify_db_settings(test_home):
    """pytest-django asks for this just before it makes the test database."""
    with running([Postgres(test_home, NEED_NOT_LAST)]):
        yield


@pytest.fixture(scope="session")
def django_db_keepdb():
    """The whole server is thrown away, so a connection that a thread left open does no harm."""
    return True


@pytest.fixture(scope="session", autouse=True)
def valkey(test_home):
    server = Valkey(test_home)
    with running([server]):
        yield server


@pytest.fixture(autouse=True)
def empty_redis(valkey):
    cache.clear()
