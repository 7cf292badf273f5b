"""Another Django site on the same machine uses the names `sessionid` and `csrftoken`."""

import pytest

from tests.support.matches import new_member

pytestmark = pytest.mark.django_db
THEIRS = "t" * 32


def test_another_sites_cookies_sign_nobody_out_and_are_left_alone(client):
    client.force_login(new_member())
    client.cookies["sessionid"] = client.cookies["csrftoken"] = THEIRS
    assert client.get("/settings/").status_code == 200
    client.post("/accounts/logout/", {"anyway": ""})
    assert client.get("/api/v1/me").status_code == 401
    assert client.cookies["sessionid"].value == client.cookies["csrftoken"].value == THEIRS
