import pytest
from django.core.signals import request_finished

from accounts import tasks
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
def with_mail_unsent(settings):
    """A club with mail, whose worker runs when the test says so."""
    settings.SENDS_MAIL = True
    settings.ACCOUNT_EMAIL_VERIFICATION = "mandatory"


@pytest.fixture
def with_mail(with_mail_unsent, listen):
    """A club with mail, whose worker makes a round after each request."""
    listen(request_finished, lambda **_: tasks.send_mail())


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
