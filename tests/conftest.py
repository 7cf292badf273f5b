"""Throw-away servers for every run, and the markers that `make quick` leaves out.

A test is `slow` if it says so, or if it uses a real club or a browser.
"""

import os
import secrets
from contextlib import ExitStack
from functools import partial

import psycopg
import pytest
from django.conf import settings
from django.core.cache import caches
from django.db import connection
from django.utils import translation

from cardclub.hosting.postgres import Postgres, private_url
from cardclub.hosting.private_servers import running
from cardclub.hosting.valkey import Valkey
from tests.support.club import Club
from tests.support.prepared import prepare

pytest_plugins = [
    "tests.support.api_calls",
    "tests.support.club_settings",
    "tests.support.chat_server",
    "tests.support.mail_server",
    "tests.support.push_server",
    "tests.support.same_deals",
]

SLOW_FIXTURES = {"club", "make_club", "browser"}


def pytest_configure():
    # Commands that tests run as subprocesses get the real settings, and this run's data folder.
    os.environ["DJANGO_SETTINGS_MODULE"] = "cardclub.settings"


@pytest.hookimpl(wrapper=True)
def pytest_collection_modifyitems(items):
    for item in items:
        if SLOW_FIXTURES & set(item.fixturenames):
            item.add_marker(pytest.mark.slow)
        if "browser" in item.fixturenames and not item.get_closest_marker("every_time"):
            item.add_marker(pytest.mark.browser)
    yield
    # Playwright keeps an event loop running in this thread, which would upset every other test.
    # And a club takes CPU from its first test on, so that comes late too.
    items.sort(key=lambda item: ("browser" in item.fixturenames, "club" in item.fixturenames))


@pytest.fixture(scope="session")
def test_home():
    with settings.HOME.claimed():
        yield settings.HOME


@pytest.fixture(scope="session")
def postgres(test_home):
    prepare(test_home.path)
    with running([Postgres(test_home)]):
        yield


@pytest.fixture(scope="session")
def django_db_modify_db_settings(postgres):
    """pytest-django asks for this just before it makes the test database."""
    # After a transactional test Django would truncate, which makes each table and index anew.
    type(connection.ops).sql_flush = lambda self, style, tables, **_: [
        f"DELETE FROM {self.quote_name(table)}" for table in tables
    ]


@pytest.fixture(scope="session")
def new_database(postgres, test_home):
    """Makes an empty database, and returns a DATABASE_URL for it."""

    def make():
        name = f"outside_{secrets.token_hex(4)}"
        with psycopg.connect(private_url(test_home), autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name}")
        return private_url(test_home, name)

    return make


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
    caches["redis"].clear()


@pytest.fixture(autouse=True)
def in_english():
    """A test client's request leaves its language active."""
    translation.deactivate()


@pytest.fixture(scope="session")
def lasting_club(tmp_path_factory):
    club = Club(tmp_path_factory.mktemp("club"), {"CARDCLUB_SHORTEST_TURN": "1"})
    prepare(club.home)
    yield club.start()
    club.discard()


@pytest.fixture(scope="module")
def club(lasting_club):
    """A real club, empty when a file's tests begin. A test that stops it must start it again.

    Which files share a process differs from run to run, so none may find what another left.
    """
    yield lasting_club
    lasting_club.empty()


@pytest.fixture
def make_club(tmp_path_factory):
    """Makes clubs of the test's own, with extra environment, and stops them afterwards.

    With `start=False` the data folder is empty, as a restore needs it to be.
    """
    with ExitStack() as stack:

        def make(env=None, *, start=True, folder=None, **options):
            club = Club(folder or tmp_path_factory.mktemp("club"), env, **options)
            stack.callback(club.discard)
            if start and not club.home.exists() and "DATABASE_URL" not in club.env:
                prepare(club.home)
            return club.start() if start else club

        yield make


@pytest.fixture(scope="session")
def browser():
    from tests.support.browser import NoBrowser, chromium

    with ExitStack() as stack:
        try:
            browser = stack.enter_context(chromium())
        except NoBrowser as problem:
            (pytest.fail if os.environ.get("CI") else pytest.skip)(str(problem))
        # Django takes Playwright's loop for async code, and would refuse to tidy up its database.
        stack.enter_context(pytest.MonkeyPatch.context()).setenv("DJANGO_ALLOW_ASYNC_UNSAFE", "1")
        yield browser


@pytest.fixture(scope="session")
def profiles(browser):
    from tests.support.pages import Profiles

    return Profiles(browser)


@pytest.fixture
def pages(profiles):
    """Fails the test on a script error, a CSP violation, a 500 or a missing static file."""
    from tests.support.pages import Pages

    pages = Pages(profiles)
    yield pages
    pages.close()
    assert not pages.errors


@pytest.fixture
def open_page(pages, club):
    """open_page(member=None, path="/", size="desktop" or "phone", **context_options)"""
    return partial(pages.open, club)
