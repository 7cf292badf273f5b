"""Where the club reaches into a library. Each test fails if that stops having its effect.

daphne's sockets and requests are in web/test_bounds.py.
"""

import json
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest
from asgiref.testing import ApplicationCommunicator
from django.conf import settings
from django.core.cache import cache
from kombu.exceptions import OperationalError
from redis import Redis

from cardclub.celery import app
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
