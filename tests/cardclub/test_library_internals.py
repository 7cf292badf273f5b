"""Where the club reaches into a library. Each test fails if that stops having its effect.

daphne's sockets and requests are in web/test_bounds.py.
"""

import asyncio
import json
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from unittest.mock import Mock

import pytest
from asgiref.testing import ApplicationCommunicator
from django.conf import settings
from django.core.cache import cache
from kombu.exceptions import OperationalError
from redis import Redis
from twisted.internet.abstract import FileDescriptor

from cardclub.celery import app
from cardclub.web.bounded_server import BoundedServer
from cardclub.web.sockets import BoundedSocket
from games.live.consumers import ClubSocket


def fresh_python(function):
    command = [sys.executable, "-m", "tests.support.fresh_process", function]
    return json.loads(subprocess.check_output(command))


def test_daphne_gets_uvloop_and_asyncio_is_left_as_it_was():
    assert fresh_python("loops") == {"daphne": "uvloop", "others": "asyncio"}


def test_the_higher_threshold_still_saves_most_collections_at_a_start():
    assert 4 * fresh_python("collections") < fresh_python("collections_by_default")


def test_the_threads_of_requests_share_their_connections_to_redis():
    with Redis.from_url(settings.REDIS_URL) as redis:
        before = redis.info()["total_connections_received"]
        for _ in range(10):
            with ThreadPoolExecutor(1) as thread:
                thread.submit(lambda: cache.get("anything")).result()
        assert redis.info()["total_connections_received"] - before <= 1


def test_the_pauses_between_attempts_to_reach_the_broker_do_not_grow(tmp_path, monkeypatch):
    pauses = []
    monkeypatch.setattr("kombu.utils.functional.sleep", lambda seconds: None)
    with (
        app.connection_for_read(f"redis+socket://{tmp_path}/none") as broker,
        pytest.raises(OperationalError),
    ):
        broker.ensure_connection(lambda error, pause: pauses.append(pause), 4)
    assert pauses == [1, 1, 1, 1]


class Echo(ClubSocket):
    async def receive(self, text_data):
        await self.send(text_data)


@pytest.mark.asyncio
async def test_a_socket_message_is_handled_without_a_visit_to_the_shared_thread(monkeypatch):
    visits = []

    async def visit():
        visits.append(1)

    monkeypatch.setattr("channels.consumer.aclose_old_connections", visit)
    socket = ApplicationCommunicator(Echo.as_asgi(), {"type": "websocket"})
    await socket.send_input({"type": "websocket.receive", "text": "hello"})
    assert ((await socket.receive_output(60))["text"], visits) == ("hello", [])
    socket.stop()


class Wire(FileDescriptor):
    """Twisted's buffering, before a connection that takes `room` more bytes."""

    connected, room, sent = True, 0, b""

    def writeSomeData(self, data):
        taken = bytes(data[: self.room])
        self.sent, self.room = self.sent + taken, self.room - len(taken)
        return len(taken)


def test_a_socket_writes_at_once_but_never_ahead_of_what_twisted_holds():
    socket, wire = BoundedSocket(), Wire(Mock())
    vars(socket).update(transport=wire, state=socket.STATE_OPEN, send_queue=[], logOctets=False)
    socket.peer, socket.trafficStats = "", Mock(outgoingOctetsWireLevel=0)
    wire.room = 5
    socket.sendData(b"one ")
    assert wire.sent == b"one "
    socket.sendData(b"two ")
    wire.room = 1
    socket.sendData(b"three ")
    wire.doWrite()
    wire.room = 100
    socket.sendData(b"four")
    wire.doWrite()
    assert wire.sent == b"one two three four"


@pytest.mark.asyncio
async def test_every_connection_s_timeouts_are_checked_a_few_at_a_time(monkeypatch):
    checked, counts, sleep = [], [], asyncio.sleep

    async def pause(seconds):
        counts.append(len(checked))
        await sleep(0)

    server = BoundedServer(application=None, endpoints=["tcp:0"])
    server.connections = {Mock(check_timeouts=lambda n=n: checked.append(n)): {} for n in range(60)}
    monkeypatch.setattr(asyncio, "sleep", pause)
    server.timeout_checker()
    while len(checked) < 120:
        await sleep(0)
    server.checking.cancel()
    assert checked[:120] == 2 * list(range(60))
    assert counts[:4] == [0, 25, 50, 60]
