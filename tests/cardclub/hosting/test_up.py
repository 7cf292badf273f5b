"""The life of one real club, in the most awkward folder that it has to accept."""

import os
import re
import signal
import stat
import subprocess
import sys
from pathlib import Path

import pytest
import redis
from django.conf import settings
from django.db import connection

from games.engine.time.outages import last_pulse
from tests.support.club import Club, free_port, wait_until

pytestmark = pytest.mark.drill

CHILDREN = ("postgres", "valkey", "web", "worker")


def last_sweep():
    return last_pulse().sweep_at.timestamp()


def listening_on():
    postgres = connection.cursor().connection.execute("SHOW listen_addresses").fetchone()[0]
    return [postgres, redis.from_url(settings.REDIS_URL).config_get("port")["port"]]


@pytest.fixture(scope="module")
def club(tmp_path_factory):
    closed = tmp_path_factory.mktemp("closed")
    closed.chmod(0o700)
    with Club(closed / "Åsa's card club, 100% fun" / ("long" * 30)) as club:
        yield club


def living(groups):
    """The processes in these process groups."""
    listing = subprocess.check_output(["ps", "-A", "-o", "pgid=,stat="], text=True)
    rows = [line.split() for line in listing.splitlines()]
    return [group for group, state in rows if int(group) in groups and state[0] != "Z"]


def test_it_prints_its_address_and_serves_pages(club):
    assert f"The club is open at {club.url}/" in club.output()
    assert club.is_healthy()
    assert club.request("GET", "/static/css/base.css")[0] == 200
    status, page = club.request("GET", "/no/such/page/")
    assert status == 404
    assert "DEBUG" not in page


def test_it_leaves_no_file_outside_its_data_folder(club):
    assert {path.name for path in club.folder.iterdir()} == {club.home.name, club.log.name}


def test_its_supervisor_loads_neither_django_s_models_nor_the_club_s_settings():
    command = [sys.executable, "-X", "importtime", "-c", "import cardclub.hosting.whole_club"]
    loaded = subprocess.run(command, capture_output=True, text=True).stderr.split()
    assert "cardclub.hosting.supervisor" in loaded
    assert {"django.db", "django.conf", "celery"}.isdisjoint(loaded)


def test_nobody_else_can_reach_the_private_servers(club):
    for folder in (club.folder.parent.parent, club.home, club.home / "run", club.home / "postgres"):
        assert stat.S_IMODE(folder.stat().st_mode) == 0o700
    ports = club.call(listening_on)
    assert ports == ["", "0"]


@pytest.mark.skipif(sys.platform != "linux", reason="It is systemd that removes it.")
def test_the_database_outlives_the_removal_of_its_user_s_shared_memory(club):
    member = club.member()
    maps = Path(f"/proc/{club.pid('postgres')}/maps").read_text()
    (segment,) = re.findall(r"/dev/shm/PostgreSQL\.\d+", maps)
    Path(segment).unlink()
    assert club.is_healthy()  # That makes a new connection.
    club.api(member, "POST", "/matches", {"game": "stop-the-bus", "seats": 2})
    assert not list((club.home / "postgres/pg_dynshmem").iterdir())


def test_a_second_club_is_refused_in_one_sentence(club):
    same_folder = club.run("up", "--port", free_port(), check=False)
    assert same_folder.returncode == 1
    assert same_folder.stderr.startswith("A club is already running in")
    assert same_folder.stderr.count("\n") == 1


def test_everything_that_dies_is_restarted(club):
    member = club.member()
    before = {child: club.pid(child) for child in CHILDREN}
    for victims in (("postgres", "valkey"), ("web", "worker")):
        for child in victims:
            os.kill(before[child], signal.SIGKILL)
        wait_until(lambda: all(club.pid(c) not in (0, before[c]) for c in victims))  # noqa: B023
        wait_until(club.is_healthy)
        swept = club.call(last_sweep)
        wait_until(lambda: club.call(last_sweep) > swept)  # noqa: B023
        club.api(member, "POST", "/matches", {"game": "stop-the-bus", "seats": 2})
    assert not living(set(before.values()))


def test_it_recovers_from_being_killed(club):
    member = club.member()
    match = club.api(member, "POST", "/matches", {"game": "stop-the-bus", "seats": 2})
    before = {club.pid(child) for child in CHILDREN}
    club.stop(signal.SIGKILL)
    club.start()
    assert club.api(member, "GET", f"/matches/{match['id']}")["you"] == 0
    assert not living(before)


def test_ctrl_c_stops_everything(club):
    groups = {club.pid(child) for child in CHILDREN}
    assert len(set(living(groups))) == len(CHILDREN)
    assert club.stop(signal.SIGINT) == 0
    assert not living(groups)
    assert club.output().endswith("The club has stopped.\n")
