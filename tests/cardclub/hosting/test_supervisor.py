from unittest.mock import Mock

import pytest

from cardclub.hosting import address, supervisor
from cardclub.hosting.server import Server


@pytest.mark.parametrize(
    ("answers", "killed"),
    [([True] + [False] * 7, True), ([False] * 8, False), ([True, False] * 4, False)],
    ids=["gone silent", "still recovering", "now and then"],
)
def test_a_server_that_stops_taking_connections_is_ended(monkeypatch, answers, killed):
    server = Mock(Server, running=True, answers=Mock(side_effect=answers))
    server.name = "postgres"
    watching = supervisor.Supervisor([server], print)
    for number, _answer in enumerate(answers, 1):
        monkeypatch.setattr(supervisor, "time", Mock(monotonic=lambda number=number: 10.0 * number))
        watching.tend()
    assert server.kill.called == killed


@pytest.mark.parametrize(("mode", "url"), [("nat", "localhost"), ("mirrored", "192.168.1.5")])
def test_under_wsl_only_an_address_that_can_be_reached_is_printed(monkeypatch, tmp_path, mode, url):
    (tmp_path / "wslinfo").write_text(f"#!/bin/sh\necho {mode}\n")
    (tmp_path / "wslinfo").chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setattr(address.platform, "release", lambda: "6.6.87.2-microsoft-standard-WSL2")
    monkeypatch.setattr(address, "network_address", lambda: "192.168.1.5")
    monkeypatch.setattr(address, "hidden_by_wsl", address.hidden_by_wsl.__wrapped__)
    assert address.Address("0.0.0.0", 8000).url() == f"http://{url}:8000"


def test_children_that_will_not_stop_share_one_deadline(monkeypatch):
    clock = Mock(monotonic=lambda: sum(waits))
    waits = []
    monkeypatch.setattr(supervisor, "time", clock)
    with supervisor.started([Mock(wait_until_stopped=waits.append) for _child in range(3)]):
        pass
    assert waits == [5, 0, 0]
