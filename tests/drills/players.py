"""Clients that behave as the table's page does, and remember what they were told."""

import json
import socket
import threading
import time
from contextlib import suppress
from random import Random
from uuid import uuid4

from websockets.exceptions import WebSocketException
from websockets.sync.client import connect

from games.bots import BOTS
from games.bots.contract import Sight

SILENCE = 12
THINKING = {"live": (0.1, 0.6), "correspondence": (0.2, 2.5)}
AWAY = (4, 9)


class Player(threading.Thread):
    def __init__(self, ports, match_id, member, seed):
        super().__init__(daemon=True)
        self.ports, self.match_id, self.member = ports, match_id, member
        self.chance = Random(seed)
        self.match = self.first_seen = self.pending = self.connection = None
        self.acknowledged, self.refused, self.told_to_try_again = {}, set(), 0
        self.stalled_until = 0
        self.resigning = self.dismissed = False

    def run(self):
        while not self._is_done():
            since = self.match and self.match["revision"]
            with suppress(OSError, WebSocketException), self._connect(since) as self.connection:
                self._play()
            time.sleep(0.3)

    def come_back(self):
        """What a second device is told, which has been away since it first saw the table."""
        with self._connect(self.first_seen["revision"]) as connection:
            return json.loads(connection.recv(SILENCE))

    def _connect(self, since):
        port, query = self.chance.choice(self.ports), f"?since={since}" if since else ""
        path, headers = self._way_in()
        return connect(
            f"ws://127.0.0.1:{port}{path}{query}",
            additional_headers=headers,
            proxy=None,
            open_timeout=5,
            close_timeout=1,
            ping_interval=None,
            max_queue=1,
            max_size=None,
        )

    def _way_in(self):
        return f"/ws/matches/{self.match_id}/", {"Authorization": f"Bearer {self.member.token}"}

    def drop(self):
        """Cuts the line with no goodbye."""
        with suppress(AttributeError, OSError):
            self.connection.socket.shutdown(socket.SHUT_RDWR)

    def stall(self, seconds):
        self.stalled_until = time.monotonic() + seconds

    def _is_done(self):
        over = self.match and self.match["status"] != "playing"
        return self.dismissed or (over and not self.pending)

    def _play(self):
        heard, act_at = time.monotonic(), None
        if self.pending:
            self.connection.send(json.dumps(self.pending))
        while not self._is_done() and time.monotonic() - heard < SILENCE:
            time.sleep(max(0, self.stalled_until - time.monotonic()))
            with suppress(TimeoutError):
                self._take(json.loads(self.connection.recv(0.1)))
                heard = time.monotonic()
            if not self.pending:
                self._between_moves()
            if self.pending or not self._is_wanted():
                act_at = None
            elif act_at is None:
                act_at = time.monotonic() + self.chance.uniform(*THINKING[self.match["pace"]])
            elif time.monotonic() >= act_at:
                self.pending = {
                    "move": self._choice(),
                    "step": self.match["step"],
                    "key": uuid4().hex,
                }
                self.connection.send(json.dumps(self.pending))

    def _between_moves(self):
        pass

    def _take(self, message):
        if message["type"] == "match":
            self.first_seen = self.first_seen or message
            if not self.match or message["revision"] >= self.match["revision"]:
                self.match = message
        elif message.get("code") == "try_again":
            self.told_to_try_again += 1
            if message["key"]:
                time.sleep(0.3)
                self.connection.send(json.dumps(self.pending))
        elif self.pending and message.get("key") == self.pending["key"]:
            if message["type"] == "ack":
                self.acknowledged[message["key"]] = self.pending["move"]
            else:
                self.refused.add(message["key"])
            self.pending = None

    def _is_wanted(self):
        match = self.match
        if not match or not match["legal"]:
            return False
        return self.resigning or match["you"] in match["wait"]["seats"]

    def _choice(self):
        if self.resigning:
            return "leave"
        match = self.match
        sight = Sight(match["you"], match["options"], match["view"], match["legal"][:-1], [])
        return BOTS[match["game"]]["plain"](sight, self.chance).move


class Wanderer(Player):
    """Hands the seat to the stand-in now and then, and takes it back."""

    def __init__(self, stack, match_id, member, seed):
        super().__init__(stack.ports, match_id, member, seed)
        self.stack, self.problems = stack, []
        self.absences = []
        """For each, the stand-in's moves must come after the first step and by the second."""
        self._leaves_at = time.monotonic() + 1

    def _between_moves(self):
        if self.resigning or not self.match or time.monotonic() < self._leaves_at:
            return
        absence = [self.match["step"], float("inf")]
        self.absences.append(absence)
        if left := self._insist("PUT", "/stand-in"):
            time.sleep(self.chance.uniform(*AWAY))
            away, seat = self._insist("GET"), left["you"]
            is_playing = away and away["status"] == "playing" and away["legal"]
            if is_playing and not away["seats"][seat]["stand_in"]:
                self.problems.append(f"{self.match_id}: an acknowledged hand-over was lost")
            if back := self._insist("DELETE", "/stand-in"):
                absence[1] = back["step"]
        self._leaves_at = time.monotonic() + self.chance.uniform(*AWAY)

    def _insist(self, method, action=""):
        """The match, or None if the club refuses, as it does once the seat is out of play."""
        while not self.dismissed:
            path = f"/api/v1/matches/{self.match_id}{action}"
            status, answer = self.stack.ask(method, path, member=self.member)
            if status:
                return answer if status == 200 else None
            time.sleep(0.3)
        return None
