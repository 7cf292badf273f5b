import stat

import pytest

from cardclub.hosting.home import Home
from cardclub.hosting.problems import HostingProblem


def mode(path):
    return stat.S_IMODE(path.stat().st_mode)


def test_the_secret_is_made_once_and_kept_private(tmp_path):
    home = Home(tmp_path / "club")
    assert home.stored_secret() == ""
    secret = home.ensure_secret()
    assert len(secret) >= 50
    assert Home(tmp_path / "club").ensure_secret() == secret
    assert (mode(home.path), mode(home.secret_file)) == (0o700, 0o600)


def test_a_folder_serves_one_club_at_a_time(tmp_path):
    with (
        Home(tmp_path).claimed(),
        pytest.raises(HostingProblem, match="already running"),
        Home(tmp_path).claimed(),
    ):
        pass
    with Home(tmp_path).claimed():
        pass


def test_a_file_in_the_folders_place_is_named(tmp_path):
    (tmp_path / "club").touch()
    with pytest.raises(HostingProblem, match="set CARDCLUB_HOME"):
        Home(tmp_path / "club").create()
