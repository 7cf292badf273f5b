"""Hubs on one real Redis, each standing for a web process."""

import asyncio
from contextlib import asynccontextmanager
from datetime import timedelta

import pytest
from channels.layers import get_channel_layer
from django.contrib.sessions.models import Session
from django.db import transaction
from django.utils import timezone

from cardclub.tasks import clear_sessions
from games.access.caller import Caller
from games.engine import broadcast
from games.live import hub as hub_module
from games.live import relay
from games.live.hub import Hub
from games.live.room import Room

MARK = {"chat": "mark"}


class Socket:
    def __init__(self, member_id, match_id=None):
        self.caller, self.match_id = Caller(member_id), match_id


class Process(Hub):
    def __init__(self):
        super().__init__()
        self.heard, self.caught_up = [], []
        self.listeners.add(self.heard.append)
        self.start()
        self.announce = lambda news: self._take_own(news, None)

    async def catch_up(self, match_ids):
        self.caught_up += match_ids

    async def settled(self):
        """Returns when Redis has its subscriptions, which it makes in order."""
        last = Socket(None, f"last{len(self.caught_up)}")
        self.add(last)
        await until(lambda: last.match_id in self.caught_up)
        mark = {"match": last.match_id, "revision": 0, "members": []}
        while mark not in self.heard:
            await broadcast.publish([mark])
            await asyncio.sleep(0.02)
        await self.news()

    async def news(self, sender=None):
        """What it has heard since the last call."""
        if sender:
            sender.announce(MARK)
        else:
            await broadcast.publish([MARK])
        await until(lambda: MARK in self.heard)
        heard, self.heard[:] = self.heard[:-1], []
        return heard


async def until(condition):
    async with asyncio.timeout(60):
        while not condition():
            await asyncio.sleep(0.01)


@asynccontextmanager
async def processes(count):
    started = [Process() for _ in range(count)]
    try:
        if count > 1:
            await until(lambda: not any(each._relay.is_alone for each in started))
        yield started
    finally:
        tasks = [task for each in started for task in each._tasks]
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)
        await get_channel_layer().flush()
        broadcast.listen(None)


@pytest.fixture(autouse=True)
def _no_reads_and_no_second_greeting(db, monkeypatch):
    monkeypatch.setattr(Room, "catch_up", lambda *_: asyncio.sleep(0))
    monkeypatch.setattr(relay, "GREET_SECONDS", 3600)


def move(match_id, *members):
    return {"match": match_id, "revision": 1, "lobby": False, "members": list(members)}


def test_a_process_hears_of_its_own_rooms_and_lobbies_and_of_no_other_move():
    async def run():
        async with processes(1) as (here,):
            at_table, in_lobby = Socket(1, "ours"), Socket(2)
            here.add(at_table)
            here.add(in_lobby)
            await here.settled()
            assert "ours" in here.caught_up
            ended = move("other", 3) | {"lobby": True}
            moves = [move("ours", 1, 3), move("other", 1, 3), move("third", 2, 3), ended]
            await broadcast.publish(moves)
            assert await here.news() == [move("ours"), ended, move("third", 2)]

            here.remove(at_table)
            here.remove(in_lobby)
            await here.settled()
            await broadcast.publish(moves)
            assert await here.news() == [ended]

    asyncio.run(run())


def test_a_room_is_heard_of_until_its_last_socket_has_left():
    async def run():
        async with processes(2) as (here, there):
            first = Socket(1, "ours")
            here.add(first)
            here.add(Socket(2, "ours"))
            here.remove(first)
            await here.settled()
            there.announce(move("ours"))
            there.announce(move("other"))
            assert await here.news(sender=there) == [move("ours")]

    asyncio.run(run())


def test_a_process_that_is_alone_publishes_nothing_until_another_starts(monkeypatch):
    published = []

    async def publish(batch, sender=None):
        published.extend(batch)

    async def run():
        async with processes(1) as (here,):
            await here.settled()
            monkeypatch.setattr(broadcast, "publish", publish)
            here.announce(move("before"))
            async with processes(1) as (there,):
                await until(lambda: not there._relay.is_alone)
                here.announce(move("after"))
                await until(lambda: published)

    asyncio.run(run())
    assert published == [move("after")]


def test_sign_ins_that_end_one_after_another_share_their_checks(monkeypatch):
    checked = []

    async def signed_out(callers):
        checked.append(len(callers))
        return set()

    monkeypatch.setattr(hub_module, "signed_out", signed_out)

    async def run():
        async with processes(1) as (here,):
            for member_id in range(1, 151):
                here.add(Socket(member_id))
            for _ in range(2000):
                here.announce({"sign_ins": True})
            await until(lambda: len(checked) >= 2)
            # One that ends after its socket was checked is not missed.
            here.announce({"sign_ins": True})
            await until(lambda: len(checked) >= 4)
            assert not here._sign_in_ended.is_set()

    asyncio.run(run())
    assert checked == [100, 50, 100, 50]


def test_sign_ins_that_end_together_are_announced_once(
    monkeypatch, django_capture_on_commit_callbacks
):
    told = []
    monkeypatch.setattr(broadcast, "announce", told.append)
    ago = timezone.now() - timedelta(days=1)
    Session.objects.bulk_create(Session(session_key=n, expire_date=ago) for n in range(200))
    with transaction.atomic():
        Session.objects.first().delete()
        transaction.set_rollback(True)
    for end in (Session.objects.first().delete, clear_sessions):
        with django_capture_on_commit_callbacks(execute=True):
            end()
    assert told == [{"sign_ins": True}] * 2
