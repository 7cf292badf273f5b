import os

import pytest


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
    client.cookies["sessionid"] = "x" * 32
    for path in ("/static/", "/static/none.css", "/static/%0A"):
        assert client.get(path).status_code == 404
