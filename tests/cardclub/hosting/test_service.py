"""`cardclub service`, with the real `systemd-analyze`, and a `systemctl` that notes its calls."""

import os
import shutil
import stat
import subprocess
from io import StringIO

import pytest
from django.core.management import call_command

from cardclub.hosting import service
from cardclub.hosting.home import Home
from cardclub.hosting.problems import HostingProblem
from cardclub.hosting.reach import ReachFile
from cardclub.hosting.service_settings import note_settings, settings_file, take_settings
from tests.support.club import is_club_variable

pytestmark = pytest.mark.skipif(not shutil.which("systemd-analyze"), reason="It needs systemd.")

AWKWARD = "smtp://a:\"$HOME`x`\\n%h'@b\nSECRET_KEY=no"


@pytest.fixture
def home(tmp_path, monkeypatch, settings):
    home = settings.HOME = Home(tmp_path / "Åsa's club, 100% fun")
    home.create()
    home.postgres.mkdir()
    (home.postgres / "PG_VERSION").write_text("17\n")
    settings.REACH = ReachFile(home)
    (programs := tmp_path / "bin").mkdir()
    for name, script in {
        "systemctl": f'echo "$@" >> {tmp_path}/calls; [ $1 != show ] || cat {tmp_path}/state',
        "journalctl": "echo Port 8000 is taken",
        "sudo": 'exec "$@"',
    }.items():
        (programs / name).write_text(f"#!/bin/sh\n{script}\n")
        (programs / name).chmod(0o755)
    (tmp_path / "state").write_text("running")
    for name in filter(is_club_variable, list(os.environ)):
        monkeypatch.delenv(name)
    monkeypatch.setenv("PATH", f"{programs}:{os.environ['PATH']}")
    monkeypatch.setattr(service, "UNIT", tmp_path / service.NAME)
    monkeypatch.setattr(service, "BOOTED", tmp_path)
    monkeypatch.setattr("cardclub.management.commands.service.is_healthy", lambda _: True)
    return home


def run(*arguments):
    call_command("service", *arguments, stdout=(said := StringIO()))
    return said.getvalue()


def stored(home, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(os, "environ", {})
        take_settings(home)
        return os.environ


def test_the_club_is_installed_as_it_last_ran_and_removed(home, settings, monkeypatch, tmp_path):
    monkeypatch.setenv("EMAIL_URL", AWKWARD)
    settings.REACH.note_start("0.0.0.0", 8123)
    note_settings(home)
    monkeypatch.delenv("EMAIL_URL")
    with pytest.raises(HostingProblem, match="last ran with EMAIL_URL"):
        run()
    assert not service.UNIT.exists()

    monkeypatch.setenv("EMAIL_URL", AWKWARD)
    assert "The club is open" in run()
    assert " up --host 0.0.0.0\n" in (unit := service.UNIT.read_text())
    assert "smtp" not in unit
    verdict = subprocess.run(["systemd-analyze", "verify", service.UNIT], capture_output=True)
    assert verdict.returncode == 0 and service.NAME.encode() not in verdict.stderr
    assert stat.S_IMODE(settings_file(home).stat().st_mode) == 0o600
    kept = stored(home, monkeypatch)
    assert (kept["EMAIL_URL"], kept["PORT"], "SECRET_KEY" in kept) == (AWKWARD, "8123", False)

    assert "stopped and removed" in run("remove")
    assert "No service" in run("remove")
    calls = [line for line in (tmp_path / "calls").read_text().split("\n") if service.NAME in line]
    assert [call.split()[0] for call in calls] == ["enable", "restart", "show", "disable"]
    assert (home.postgres / "PG_VERSION").exists()


def test_installing_again_keeps_what_was_written_by_hand(home, monkeypatch):
    run()
    with settings_file(home).open("a") as file:
        file.write("# Mine\nTZ=Europe/Oslo\nCARDCLUB_NAME = 'A $ club'\n")
    run("--port", "9000")
    kept = stored(home, monkeypatch)
    assert (kept["TZ"], kept["CARDCLUB_NAME"], kept["PORT"]) == ("Europe/Oslo", "A $ club", "9000")
    assert settings_file(home).read_text().count("PORT=") == 1


def test_it_says_what_stands_in_the_way(home, tmp_path):
    (tmp_path / "state").write_text("auto-restart")
    with pytest.raises(HostingProblem, match="Port 8000 is taken"):
        run()
    with home.claimed():
        assert "Press Ctrl-C there" in run()

    service.UNIT.write_text(other := "[Service]\nExecStart=/usr/bin/make run\n")
    with pytest.raises(HostingProblem, match="was not made for the club"):
        run()
    assert service.UNIT.read_text() == other

    shutil.rmtree(home.postgres)
    with pytest.raises(HostingProblem, match="There is no club"):
        run()
