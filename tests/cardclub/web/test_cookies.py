"""Another Django site on the same machine uses the names `sessionid` and `csrftoken`."""

import pytest
from django.conf import settings

from tests.support.matches import new_member

pytestmark = pytest.mark.django_db
THEIRS = "t" * 32


def is_signed_in(client):
    return client.get("/api/v1/me").status_code == 200


def test_a_sign_in_under_the_released_name_outlives_the_other_sites_cookie(client):
    client.force_login(new_member())
    client.cookies["sessionid"] = client.cookies.pop(settings.SESSION_COOKIE_NAME).value
    assert is_signed_in(client)
    assert client.cookies[settings.SESSION_COOKIE_NAME]["httponly"]
    client.cookies["sessionid"] = THEIRS
    assert is_signed_in(client)


def test_the_other_sites_sign_in_is_left_alone(client):
    client.cookies["sessionid"] = THEIRS
    assert not is_signed_in(client)
    assert client.cookies["sessionid"].value == THEIRS


def test_a_program_still_finds_its_token_under_the_released_name(client):
    client.get("/accounts/login/")
    assert client.cookies["csrftoken"].value == client.cookies[settings.CSRF_COOKIE_NAME].value
