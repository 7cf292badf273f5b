"""The load generator's tables. Both servers get the same client, and the same way of playing."""

import asyncio
import json
import time
from contextlib import AsyncExitStack, suppress
from random import uniform

import orjson
from websockets.asyncio.client import connect
from websockets.exceptions import ConnectionClosed, WebSocketException

PATIENCE = 60


class Table:
    """Four sockets on one match. The bus is stopped on this turn of each deal, from 1."""

    def __init__(self, stop_on=6):
        self.stop_on = stop_on
        self.sockets, self.seen = [], [None] * 4
        self._wanted, self._arrived = 0, None
        self._closing = AsyncExitStack()

    async def open(self):
        self._arrived = asyncio.get_running_loop().create_future()
        for seat in range(4):
            socket = await self._closing.enter_async_context(self._connect(seat))
            self.sockets.append(socket)
            await self._greet(seat, socket)
            reader = asyncio.create_task(self._read(seat, socket))
            self._closing.callback(reader.cancel)
        await asyncio.wait_for(self._arrived, PATIENCE)
        return self

    async def close(self):
        await self._closing.aclose()

    async def move(self):
        """The seconds from sending the next move until all four seats have it."""
        seat, text = self._next_move()
        self._wanted, self._arrived = self.step + 1, asyncio.get_running_loop().create_future()
        sent = time.perf_counter()
        await self.sockets[seat].send(text)
        async with asyncio.timeout(PATIENCE):
            return await self._arrived - sent

    @property
    def step(self):
        return self._step(self.seen[0])

    def _saw(self, seat, state):
        self.seen[seat] = state
        everybody = all(seen and self._step(seen) >= self._wanted for seen in self.seen)
        if everybody and not self._arrived.done():
            self._arrived.set_result(time.perf_counter())

    async def _greet(self, seat, socket):
        pass


def dial(address, **headers):
    return connect(
        address,
        additional_headers=headers,
        proxy=None,
        compression=None,
        ping_interval=None,
        open_timeout=PATIENCE,
    )


class ClubTable(Table):
    def __init__(self, address, match_id, members, stop_on=6):
        super().__init__(stop_on)
        self.id, self.members = match_id, members
        self.address = f"{address}/ws/matches/{match_id}/"
        self.acknowledged = 0

    @property
    def over(self):
        return self.seen[0]["status"] != "playing"

    def _connect(self, seat):
        return dial(self.address, Cookie=self.members[seat]["cookie"])

    async def come_back(self):
        """Returns when every seat has lost its socket, and has the match again on a new one."""
        await asyncio.gather(*map(self._come_back, range(4)))

    async def _come_back(self, seat):
        """With a page's pauses between attempts."""
        await self.sockets[seat].wait_closed()
        address = f"{self.address}?since={self.seen[seat]['revision']}"
        for attempt in range(PATIENCE):
            await asyncio.sleep(min(5, 0.4 * 2**attempt) * uniform(0.5, 1))
            with suppress(OSError, WebSocketException):
                socket = await dial(address, Cookie=self.members[seat]["cookie"])
                self._closing.push_async_callback(socket.close)
                if (match := orjson.loads(await socket.recv()))["type"] == "match":
                    assert (match["you"], match["step"]) == (seat, self.step)
                    return
        raise AssertionError("A seat did not get back.")

    def _step(self, match):
        return match["step"]

    def _next_move(self):
        seat = self.seen[0]["view"]["turn"]
        match = self.seen[seat]
        turn = 1 + sum(each["turns_taken"] for each in match["view"]["seats"])
        move = match["legal"][0] + " stop" * (turn == self.stop_on)
        return seat, json.dumps({"move": move, "step": match["step"], "key": f"k{match['step']}"})

    async def _read(self, seat, socket):
        with suppress(ConnectionClosed):
            async for text in socket:
                message = orjson.loads(text)
                if message["type"] == "match":
                    self._saw(seat, message)
                elif message["type"] == "ack":
                    self.acknowledged += 1
                elif message["type"] == "refused":
                    self._arrived.set_exception(AssertionError(message))


class PeerTable(Table):
    """Speaks socket.io's framing itself, so that no other client library is measured."""

    def __init__(self, address, match_id, credentials):
        super().__init__()
        self.id, self.credentials = match_id, credentials
        self.address = f"{address}/socket.io/?EIO=4&transport=websocket"

    @property
    def over(self):
        return "gameover" in self.seen[0]["ctx"]

    def _connect(self, seat):
        return dial(self.address)

    async def _greet(self, seat, socket):
        await socket.recv()
        await socket.send("40/swap,")
        await socket.recv()
        await socket.send(_event("sync", self.id, str(seat), self.credentials[seat], 4))

    def _step(self, state):
        return state["_stateID"]

    def _next_move(self):
        seat = int(self.seen[0]["ctx"]["currentPlayer"])
        game = self.seen[seat]["G"]
        arguments = [
            game["hands"][seat][0],
            game["middle"][0],
            1 + sum(game["turns"]) == self.stop_on,
        ]
        move = {"type": "swap", "args": arguments, "playerID": str(seat)}
        action = {"type": "MAKE_MOVE", "payload": move | {"credentials": self.credentials[seat]}}
        return seat, _event("update", action, self.step, self.id, str(seat))

    async def _read(self, seat, socket):
        async for text in socket:
            if text == "2":
                await socket.send("3")
            elif text.startswith(_EVENT):
                name, _match, body, *_ = orjson.loads(text.removeprefix(_EVENT))
                if name in ("sync", "update"):
                    self._saw(seat, body["state"] if name == "sync" else body)


_EVENT = "42/swap,"


def _event(*parts):
    return _EVENT + json.dumps(parts)
