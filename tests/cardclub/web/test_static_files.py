import gzip
import os
from urllib.error import HTTPError
from urllib.request import Request

import pytest
from django.conf import settings

from tests.support.club import CHECKOUT, DIRECT


@pytest.fixture
def collected(settings, tmp_path):
    settings.SERVESTATIC_USE_FINDERS = settings.SERVESTATIC_AUTOREFRESH = False
    settings.STATIC_URL, settings.STATIC_ROOT = "/static/v-2b/", tmp_path / "v-2b"
    for age, name in enumerate(("v-1a", "v-0f")):
        (tmp_path / name).mkdir()
        os.utime(tmp_path / name, (0, 1000 - age))
    return tmp_path


def test_this_version_is_kept_for_ever_and_others_are_still_answered(client, db, collected):
    current = client.head("/static/v-2b/css/base.css", headers={"Accept-Encoding": "gzip"})
    assert "immutable" in current["Cache-Control"]
    assert current["Content-Encoding"] == "gzip"
    for other in ("/static/v-1a/css/base.css", "/static/css/base.css"):
        response = client.head(other)
        assert response.status_code == 200
        assert "immutable" not in response["Cache-Control"]
    assert client.head("/static/v-2b/css/none.css").status_code == 404
    assert {folder.name for folder in collected.iterdir()} == {"v-1a", "v-2b"}


def test_a_missing_file_needs_no_database(client, collected):
    client.cookies[settings.SESSION_COOKIE_NAME] = "x" * 32
    for path in ("/static/", "/static/none.css", "/static/%0A"):
        assert client.get(path).status_code == 404


def test_a_running_club_sends_a_file_whole_or_in_part_with_its_headers(club):
    source = (CHECKOUT / "cardclub/static/css/base.css").read_bytes()

    def get(**headers):
        with DIRECT.open(Request(f"{club.url}/static/css/base.css", headers=headers)) as answer:
            return answer.status, answer.headers, answer.read()

    status, headers, body = get(**{"Accept-Encoding": "gzip", "Daphne-Root-Path": "/static"})
    assert (status, gzip.decompress(body)) == (200, source)
    assert headers["Content-Type"].startswith("text/css")
    assert headers["X-Content-Type-Options"] == "nosniff"
    status, _, body = get(Range="bytes=2-9")
    assert (status, body) == (206, source[2:10])
    with pytest.raises(HTTPError, match="304"):
        get(**{"If-None-Match": headers["ETag"]})
