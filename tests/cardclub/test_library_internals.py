"""Where the club reaches into a library. Each test fails if that stops having its effect.

daphne's sockets and requests are in web/test_bounds.py.
"""

import asyncio
import json
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from itertools import pairwise
from unittest.mock import Mock

import pytest
from allauth.core import context
from allauth.core.internal import ratelimit
from allauth.mfa.webauthn.internal import auth as webauthn
from asgiref.testing import ApplicationCommunicator
from django.conf import settings
from django.core.cache import caches
from kombu import Connection
from kombu.exceptions import OperationalError
from redis import Redis
from twisted.internet.abstract import FileDescriptor
from twisted.internet.task import Clock
from twisted.internet.testing import StringTransport

from accounts.models import Member
from accounts.sign_in.passkeys import passkeys_of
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
                thread.submit(lambda: caches["redis"].get("anything")).result()
        assert redis.info()["total_connections_received"] - before <= 1


def test_the_pauses_between_attempts_to_reach_the_broker_do_not_grow(tmp_path, monkeypatch):
    def pauses(connect):
        found = []
        with connect(f"redis+socket://{tmp_path}/none") as broker, pytest.raises(OperationalError):
            broker.ensure_connection(lambda error, pause: found.append(pause), 4)
        return found

    monkeypatch.setattr("kombu.utils.functional.sleep", lambda seconds: None)
    assert pauses(app.connection_for_read) == [1, 1, 1, 1]
    assert max(pauses(Connection)) > 1


def test_allauth_counts_an_ipv6_network_as_one_address(rf):
    first, neighbour, other = (
        ratelimit.get_ip(rf.get("/", REMOTE_ADDR=address))
        for address in ("2001:db8::1", "2001:db8::2", "2001:db9::1")
    )
    assert first == neighbour != other


@pytest.mark.django_db
def test_allauth_can_limit_a_get(rf):
    limit = {"app": "allauth.account", "action": "a", "config": {"a": "1/h/ip"}, "limit_get": True}
    assert [bool(ratelimit.consume(rf.get("/"), **limit)) for _ in range(2)] == [True, False]


@pytest.mark.django_db
def test_allauth_keeps_a_passkeys_challenge_in_the_session_until_it_is_cleared(rf):
    request, member = rf.get("/"), Member.objects.create_user("Åsa")
    request.session = {}
    with context.request_context(request):
        for begin in (
            webauthn.begin_authentication,
            lambda: webauthn.begin_registration(member, passwordless=True),
        ):
            assert begin()["publicKey"]["challenge"] in str(request.session)
            webauthn.clear_state()
            assert request.session == {}


@pytest.mark.django_db
def test_allauth_stores_a_passkey_where_the_club_finds_it():
    member = Member.objects.create_user("Åsa")
    webauthn.WebAuthn.add(member, "Phone", {})
    assert passkeys_of(member).get().wrap().name == "Phone"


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


def started_server(monkeypatch):
    """The web server as daphne sets it up, and the mock that stands in for its reactor."""
    reactor = Mock(_asyncioEventloop=asyncio.get_running_loop())
    monkeypatch.setattr("daphne.server.reactor", reactor)
    for unwanted in (
        "daphne.server.serverFromString",
        "daphne.server.globalLogBeginner",
        "gc.freeze",
    ):
        monkeypatch.setattr(unwanted, Mock())
    server = BoundedServer(application=None, endpoints=["none"])
    server.run()
    return server, reactor


@pytest.mark.asyncio
async def test_an_idle_connection_outlasts_tailscale_s_90_seconds_and_caddy_s_120(monkeypatch):
    server, _reactor = started_server(monkeypatch)
    clock, wire = Clock(), StringTransport()
    server.http_factory.reactor = clock
    server.http_factory.buildProtocol(None).makeConnection(wire)
    clock.advance(120 + 10)
    assert not wire.disconnecting
    clock.advance(10 * 60)
    assert wire.disconnecting


@pytest.mark.asyncio
async def test_daphne_checks_every_connection_s_timeouts_a_few_at_a_time(monkeypatch):
    checked, counts, sleep = [], [], asyncio.sleep

    async def pause(seconds):
        counts.append(len(checked))
        await sleep(0)

    server, reactor = started_server(monkeypatch)
    everybody = list(range(200))
    server.connections = {Mock(check_timeouts=lambda n=n: checked.append(n)): {} for n in everybody}
    monkeypatch.setattr(asyncio, "sleep", pause)
    # Only what daphne itself has scheduled is called, so an override that it ignores fails here.
    for scheduled in list(reactor.callLater.call_args_list):
        scheduled.args[1]()
    assert checked == []
    async with asyncio.timeout(60):
        while len(checked) < 2 * len(everybody):
            await sleep(0)
    server.checking.cancel()
    assert checked[: 2 * len(everybody)] == 2 * everybody
    assert max(after - before for before, after in pairwise(counts)) <= len(everybody) / 4
