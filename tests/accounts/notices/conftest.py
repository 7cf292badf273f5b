import pytest
import time_machine

from tests.support.notices import NOON, new_member


@pytest.fixture(autouse=True)
def clock(monkeypatch):
    # On a slow machine a run would otherwise end before the outbox is empty.
    monkeypatch.setattr("accounts.notices.sending.RUN_SECONDS", 600)
    with time_machine.travel(NOON, tick=False) as traveller:
        yield traveller


@pytest.fixture
def anna(db):
    return new_member("Anna")


@pytest.fixture
def phone(anna, push_server):
    return push_server.device(anna)
