import signal

import pytest

from cardclub.hosting.child import Child
from cardclub.hosting.home import Home
from cardclub.hosting.supervisor import Supervisor, started
from tests.support.club import wait_until


@pytest.fixture
def home(tmp_path):
    Home(tmp_path).create()
    return Home(tmp_path)


def sleeper(home, name="sleeper"):
    return Child(name, home, ["sleep", "600"])


def test_a_leftover_of_an_earlier_run_is_stopped(home):
    old, new = sleeper(home), sleeper(home)
    with started([old]), started([new]):
        assert old.process.wait(60) == -signal.SIGTERM
        assert new.running


def test_a_stranger_with_the_old_pid_is_left_alone(home):
    stranger, child = sleeper(home, "stranger"), sleeper(home)
    with started([stranger]):
        child.pid_file.write_text(str(stranger.process.pid))
        with started([child]):
            assert stranger.running


def test_a_dead_child_is_restarted(home):
    child, said = sleeper(home), []
    with started([child]):
        supervisor = Supervisor([child], said.append)
        child.kill()
        wait_until(lambda: supervisor.tend() or child.running)
        assert int(child.pid_file.read_text()) == child.process.pid
    assert said == ["The sleeper process stopped, and is being restarted."]
