import pytest

from tests.support.sockets import Socket


@pytest.fixture
def connect(club):
    opened = []

    def connect(path, **how):
        opened.append(Socket(club, path, **how))
        return opened[-1]

    yield connect
    for socket in opened:
        socket.connection.close()
