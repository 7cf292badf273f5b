"""Who gets in, and in what order, while Django is slow."""

import asyncio
import json
import os
import subprocess
import sys

import pytest
import pytest_asyncio
from django.urls import reverse

from cardclub.web import admission
from cardclub.web.admission import COSTLY, FIELDS, LANES, MOVES, PAGES, admitting, lane_for
from games.socket_database import THREADS

REVIEW, MOVE = "/matches/a/review/", "/api/v1/matches/a/moves"


class Door:
    """In front of an application that answers only when it is told to."""

    def __init__(self):
        self.entered, self.tasks, self.done = [], [], asyncio.Semaphore(0)

    async def application(self, scope, receive, send):
        self.entered.append(scope["name"])
        await self.done.acquire()

    async def ask(self, name, path, *, address="10.0.0.1", cookie=b"", method="GET"):
        inbox, sent = asyncio.Queue(), asyncio.Queue()
        path, _, query = path.partition("?")
        scope = {"name": name, "method": method, "path": path, "client": (address, 0)}
        scope |= {"headers": [(b"cookie", cookie)], "query_string": query.encode()}
        self.tasks.append(
            asyncio.create_task(admitting(self.application)(scope, inbox.get, sent.put))
        )
        await self.settle()
        return inbox, sent

    async def answer_one(self):
        self.done.release()
        await self.settle()

    async def settle(self):
        for _ in range(20):
            await asyncio.sleep(0)


@pytest_asyncio.fixture
async def door():
    door = Door()
    yield door
    for task in door.tasks:
        task.cancel()
    await door.settle()
    assert not any(lane._queues for lane in (*LANES, FIELDS))


@pytest.mark.asyncio
@pytest.mark.parametrize("path", ["/tournaments/a/", "/tournaments/a/?all=1", "/matches/a/?ahead"])
async def test_an_evening_s_field_keeps_no_other_page_waiting(door, path):
    for number in range(20):
        await door.ask("player", path, cookie=str(number).encode())
    await door.ask("lobby", "/")
    await door.ask("own table", "/matches/b/", cookie=b"other")
    await door.ask("new evening", "/tournaments/new/", address="10.0.0.2")
    await door.ask("one too many", "/", address="10.0.0.3")
    assert door.entered == ["player", "lobby", "own table", "new evening"]


@pytest.mark.asyncio
async def test_a_crowd_on_pages_keeps_no_move_waiting(door):
    for number in range(20):
        await door.ask("review", REVIEW, address=f"10.0.1.{number}")
    await door.ask("page", "/")
    assert door.entered == ["review"] * COSTLY.places + ["page"]
    for number in range(20):
        await door.ask("page", "/", address=f"10.0.1.{number}")
    await door.ask("move", MOVE, method="POST")
    assert door.entered[COSTLY.places :] == ["page"] * PAGES.places + ["move"]


@pytest.mark.asyncio
async def test_one_client_waits_its_turn_and_past_its_limit_is_refused(door):
    for _ in range(COSTLY.most_from_a_client):
        await door.ask("eager", REVIEW)
    _, sent = await door.ask("eager", REVIEW)
    assert sent.get_nowait()["status"] == 429
    assert b"That is too fast" in sent.get_nowait()["body"]
    await door.ask("housemate", REVIEW, cookie=b"sessionid=other")
    await door.ask("stranger", REVIEW, address="10.0.0.2")
    await door.answer_one()
    assert door.entered == ["eager", "stranger", "housemate"]


@pytest.mark.asyncio
async def test_a_request_whose_client_has_left_is_never_run(door):
    await door.ask("first", REVIEW)
    inbox, _ = await door.ask("reloaded", REVIEW)
    await door.ask("last", REVIEW)
    inbox.put_nowait({"type": "http.disconnect"})
    await door.settle()
    await door.answer_one()
    assert door.entered == ["first", "last"]


@pytest.mark.asyncio
async def test_a_long_wait_is_refused_and_logged_as_overload(door, monkeypatch, caplog):
    await door.ask("first", REVIEW)
    monkeypatch.setattr(admission, "LONGEST_WAIT", 0)
    _, sent = await door.ask("second", "/api/v1/matches/a/replay")
    assert (await sent.get())["status"] == 503
    assert json.loads((await sent.get())["body"])["code"] == "try_again"
    assert "overloaded with costly pages" in caplog.text


def test_the_lanes_know_the_clubs_addresses():
    costly = [
        "review",
        "record",
        "shuffle-check",
        "api:get_replay",
        "api:get_record",
        "api:get_hint",
    ]
    for name in costly:
        assert lane_for("GET", reverse(name, args=["abc"])) is COSTLY
    assert lane_for("POST", reverse("api:make_move", args=["abc"])) is MOVES
    assert lane_for("GET", reverse("match", args=["abc"])) is PAGES


def test_the_pool_has_a_connection_for_every_place():
    shown = subprocess.check_output(
        [sys.executable, "-m", "django", "diffsettings"],
        env=os.environ | {"CARDCLUB_PROCESS": "web"},
        text=True,
    )
    downloads = 1
    assert f"'max_size': {sum(lane.places for lane in LANES) + THREADS + downloads}," in shown
