import pytest
from django.conf import settings
from django.db import OperationalError

from games.access.sessions import SessionStore


@pytest.fixture
def fail_with(client, db, monkeypatch):
    def fail_with(error):
        def load(self):
            raise error

        client.raise_request_exception = False
        client.cookies[settings.SESSION_COOKIE_NAME] = "x" * 32
        monkeypatch.setattr(SessionStore, "load", load)

    return fail_with


def test_a_database_outage_means_try_again(client, fail_with):
    fail_with(OperationalError("the server closed the connection"))
    page, call = client.get("/"), client.get("/api/v1/me")
    assert (page.status_code, call.status_code) == (503, 503)
    assert "Try again" in page.text
    assert call.json()["code"] == "try_again"


def test_a_fault_is_still_a_500(client, fail_with):
    fail_with(RuntimeError())
    assert client.get("/").status_code == 500
