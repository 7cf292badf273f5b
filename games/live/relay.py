"""Carries news between this web process and the others, for the groups that it follows."""

import asyncio
import logging
import math
import time
from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from channels.layers import get_channel_layer

from games.engine import broadcast
from games.engine.broadcast import News

# News that comes within this time of the first goes out together, and off a move's path.
GATHER = 0.02
# Web processes greet each other this often. One that hears no other has nobody to tell.
GREET_SECONDS = 5
ALONE_AFTER = 6 * GREET_SECONDS
RETRY_SECONDS = 1

logger = logging.getLogger(__name__)


class Relay:
    def __init__(self) -> None:
        self._followers = Counter[str]()
        self._unsettled: set[str] = set()
        """The groups that have gained their first follower, or lost their last."""
        self._outgoing: list[News] = []
        self._to_settle, self._to_send, self._to_greet = (asyncio.Event() for _ in range(3))
        self._channel = ""
        self._greeted_at = -math.inf

    @property
    def is_alone(self) -> bool:
        return time.monotonic() - self._greeted_at > ALONE_AFTER

    def follow(self, group: str) -> None:
        self._followers[group] += 1
        if self._followers[group] == 1:
            self._unsettle(group)

    def leave(self, group: str) -> None:
        self._followers[group] -= 1
        if not self._followers[group]:
            del self._followers[group]
            self._unsettle(group)

    def pass_on(self, news: News) -> None:
        if not self.is_alone:
            self._outgoing.append(news)
            self._to_send.set()

    async def run(self, take: Callable[[News], None], joined: Callable[[set[str]], None]) -> None:
        """`joined` gets the groups that it has begun to hear, as it missed their earlier news."""
        layer = get_channel_layer()
        while True:
            try:
                self._channel = await layer.new_channel()
                await layer.group_add(broadcast.CLUB, self._channel)
                break  # From here on the layer subscribes again by itself when Redis returns.
            except Exception as error:
                logger.warning("Cannot hear the other processes yet: %r", error)
                await asyncio.sleep(RETRY_SECONDS)
        await asyncio.gather(
            self._listen(layer, take), self._settle(layer, joined), self._send(), self._greet(layer)
        )

    def _unsettle(self, group: str) -> None:
        self._unsettled.add(group)
        self._to_settle.set()

    async def _listen(self, layer: Any, take: Callable[[News], None]) -> None:
        while True:
            message = await layer.receive(self._channel)
            if message["sender"] == self._channel:
                continue
            if message["type"] == "greeting":
                self._greeted_at = time.monotonic()
                if message["alone"]:
                    self._to_greet.set()
            for news in message["batch"]:
                asyncio.get_running_loop().call_soon(take, news)  # A fault in it ends no loop here.

    async def _settle(self, layer: Any, joined: Callable[[set[str]], None]) -> None:
        while await self._to_settle.wait():
            await asyncio.sleep(GATHER)
            self._to_settle.clear()
            added = set()
            for group in list(self._unsettled):
                self._unsettled.remove(group)
                try:
                    if group in self._followers:
                        await layer.group_add(group, self._channel)
                        added.add(group)
                    else:
                        await layer.group_discard(group, self._channel)
                except Exception:  # Redis is down, which the layer logs.
                    self._unsettle(group)
                    await asyncio.sleep(RETRY_SECONDS)
                    break
            joined(added)

    async def _send(self) -> None:
        while await self._to_send.wait():
            await asyncio.sleep(GATHER)
            self._to_send.clear()
            batch, self._outgoing = self._outgoing, []
            await broadcast.publish(batch, sender=self._channel)

    async def _greet(self, layer: Any) -> None:
        greeting = {"type": "greeting", "batch": [], "sender": self._channel}
        while True:
            self._to_greet.clear()
            with suppress(Exception):  # Redis is down.
                async with asyncio.timeout(broadcast.PATIENCE):
                    await layer.group_send(broadcast.CLUB, greeting | {"alone": self.is_alone})
            with suppress(TimeoutError):
                await asyncio.wait_for(self._to_greet.wait(), GREET_SECONDS)
