"""Pages and sockets read a session in two ways, and must find the same member."""

from datetime import timedelta

import pytest
from django.conf import settings
from django.contrib.auth import BACKEND_SESSION_KEY
from django.contrib.sessions.backends import db
from django.contrib.sessions.models import Session
from django.utils import timezone

from accounts.models import Member
from tests.support.handshakes import identified
from tests.support.tables import member, signed_in

pytestmark = pytest.mark.django_db


def store_under_allauth_s_backend(key):
    stored = db.SessionStore(key)
    stored[BACKEND_SESSION_KEY] = "allauth.account.auth_backends.AuthenticationBackend"
    stored.save()


CHANGES = {
    "nothing": (lambda key: None, True),
    "stored by an earlier release": (store_under_allauth_s_backend, True),
    "expired": (
        lambda key: Session.objects.update(expire_date=timezone.now() - timedelta(1)),
        False,
    ),
    "deleted": (lambda key: Session.objects.all().delete(), False),
    "unreadable": (lambda key: Session.objects.update(session_data="spoilt"), False),
    "another password": (lambda key: Member.objects.update(password="other"), False),
    "another generation": (lambda key: Member.objects.update(session_generation=1), False),
    "suspended": (lambda key: Member.objects.update(is_active=False), False),
}


@pytest.mark.parametrize("asker", ["page", "socket"])
@pytest.mark.parametrize("change", CHANGES)
def test_who_a_session_signs_in(change, asker):
    asa = member("Asa")
    client = signed_in(asa)
    key, (make, lasts) = client.cookies[settings.SESSION_COOKIE_NAME].value, CHANGES[change]
    make(key)
    if asker == "page":
        found = client.get("/").wsgi_request.user.pk
    else:
        cookie = f"{settings.SESSION_COOKIE_NAME}={key}".encode()
        found = identified({"headers": [(b"cookie", cookie)]}, "match socket")[0].member_id
    assert found == (asa.pk if lasts else None)
