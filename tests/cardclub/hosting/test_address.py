import socket

import pytest

from cardclub.hosting import address
from cardclub.hosting.address import Address
from cardclub.hosting.problems import HostingProblem
from tests.support.club import free_port


def test_a_taken_port_is_named():
    with socket.create_server(("127.0.0.1", 0)) as other:
        port = other.getsockname()[1]
        with pytest.raises(HostingProblem, match=f"Port {port} is taken"):
            Address.claimable("127.0.0.1", port)


@pytest.mark.parametrize("port", [0, -1, 70000])
def test_an_impossible_port_is_refused(port):
    with pytest.raises(HostingProblem, match="from 1 to 65535"):
        Address.claimable("127.0.0.1", port)


def test_localhost_is_private():
    found = Address.claimable("localhost", free_port())
    assert found.is_private
    assert found.url() == f"http://localhost:{found.port}"


@pytest.mark.parametrize(
    ("own", "url"), [("192.168.1.5", "http://192.168.1.5:8000"), (None, "http://localhost:8000")]
)
def test_listening_everywhere_gives_the_address_to_share(monkeypatch, own, url):
    monkeypatch.setattr(address, "network_address", lambda: own)
    assert Address("0.0.0.0", 8000).url() == url
