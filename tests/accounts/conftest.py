import pytest

from accounts.models import Member
from tests.support.accounts import PASSWORD, browser_of


@pytest.fixture
def asa(db):
    return Member.objects.create_user("Åsa", "asa@example.org", PASSWORD)


@pytest.fixture
def bo(db):
    return Member.objects.create_user("Bo", "bo@example.org", PASSWORD)


@pytest.fixture
def as_asa(asa):
    return browser_of(asa)


@pytest.fixture
def with_mail(settings):
    settings.SENDS_MAIL = True
    settings.ACCOUNT_EMAIL_VERIFICATION = "mandatory"


@pytest.fixture
def listen():
    """Connects a receiver to a signal for one test."""
    connected = []

    def connect(signal, receiver):
        signal.connect(receiver, weak=False)
        connected.append((signal, receiver))

    yield connect
    for signal, receiver in connected:
        signal.disconnect(receiver)
