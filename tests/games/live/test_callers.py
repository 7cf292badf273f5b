"""The short cut by which a socket's member is known must let in nobody whom Django would not."""

import asyncio

import pytest
from django.conf import settings
from django.contrib.sessions.models import Session
from django.utils import timezone

from accounts.models import Member
from games.live import callers
from games.live.database import LoopConnections
from tests.support.matches import new_member
from tests.support.tables import signed_in


@pytest.fixture
def scope(transactional_db):
    key = signed_in(new_member(language="sv")).cookies[settings.SESSION_COOKIE_NAME].value
    return {"headers": [(b"cookie", f"sessionid={key}".encode())], "client": ["127.0.0.1", 1]}


@pytest.fixture
def on_loop(monkeypatch):
    monkeypatch.setattr(callers, "on_loop", LoopConnections())
    with asyncio.Runner() as runner:
        yield lambda scope: runner.run(callers.identify_on_loop(scope))
        runner.run(callers.on_loop.close())


def test_it_finds_what_django_finds(scope, on_loop):
    caller, language = on_loop(scope)
    assert (caller, language) == callers.identify(scope, "match socket")
    assert (caller.member_id, language) == (Member.objects.get().pk, "sv")


@pytest.mark.parametrize(
    "spoil",
    [
        lambda scope: Member.objects.update(password="another"),
        lambda scope: Member.objects.update(is_active=False),
        lambda scope: Member.objects.update(is_guest=True, email=""),
        lambda scope: Session.objects.update(expire_date=timezone.now()),
        lambda scope: Session.objects.update(session_data="forged"),
        lambda scope: Session.objects.all().delete(),
        lambda scope: scope["headers"].append((b"authorization", b"Bearer wrong")),
    ],
    ids=["password", "suspended", "guest", "expired", "forged", "signed out", "token"],
)
def test_it_leaves_everybody_else_to_django(scope, on_loop, spoil):
    spoil(scope)
    assert on_loop(scope) is None
