import pytest

from tests.support.club import Club

pytestmark = pytest.mark.slow


def test_an_https_address_makes_the_deployment_check_clean(tmp_path):
    club = Club(tmp_path, {"CARDCLUB_URL": "https://club.example"})
    assert "no issues" in club.run("check", "--deploy", "--fail-level=WARNING").stdout
    assert not club.home.exists()


def test_a_bad_setting_gets_one_sentence(tmp_path):
    refusal = Club(tmp_path, {"CARDCLUB_URL": "club.example"}).run("up", check=False)
    assert refusal.returncode == 1
    assert refusal.stderr.startswith("CARDCLUB_URL must be")


@pytest.mark.drill
def test_commands_work_while_the_club_is_stopped(tmp_path):
    club = Club(tmp_path)
    assert "There is no club" in club.run("backup", "none", check=False).stderr
    assert "holds no club" in club.run("doctor", check=False).stdout
    made = club.run("member", "Åsa", "--email", "asa@example.org", "--token")
    assert made.stdout.splitlines()[-1].startswith("cc_")
    assert not (club.home / "postgres/postmaster.pid").exists()
    assert "start it with `cardclub up`" in club.run("doctor", check=False).stdout


def test_with_no_command_the_clubs_own_are_explained(tmp_path):
    said = Club(tmp_path).run().stdout
    assert "  backup           Write the whole club to one file\n" in said
    assert "flush" not in said
