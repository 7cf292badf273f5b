"""The servers under test. Each makes matches of four signed-in players, ready to be opened."""

import json
import os
import shutil
import socket
import subprocess
import tempfile
import urllib.request
from contextlib import contextmanager
from pathlib import Path

from django.db import connection

from tests.bench.staging import make_matches, make_members
from tests.bench.tables import ClubTable, PeerTable
from tests.support.club import DIRECT, free_port, wait_until

PEER_PACKAGES = ["boardgame.io@0.50.2", "bgio-postgres@1.0.16"]


def make_peer_database():
    """The folder of PostgreSQL's socket."""
    connection.cursor().execute("CREATE DATABASE peer")
    return connection.settings_dict["HOST"]


class OurClub:
    name = "Card Club"

    def __init__(self, club):
        self.club, self.addresses, self._members = club, [f"ws://127.0.0.1:{club.port}"], []

    def members(self, count):
        made = self.club.call(make_members, first=len(self._members), last=count)
        self._members += made
        return self._members[:count]

    def matches(self, game, tables, **setup):
        ids = [[member["id"] for member in members] for members in tables]
        return self.club.call(make_matches, game=game, tables=ids, setup=setup)

    def tables(self, count, *, tokens=3, stop_on=6):
        members = self.members(4 * count)
        fours = [members[at : at + 4] for at in range(0, len(members), 4)]
        setup = {"options": {"tokens": tokens}, "turn_seconds": 300, "rated": True}
        ids = self.matches("stop-the-bus", fours, **setup)
        return [
            ClubTable(self.addresses[n % len(self.addresses)], ids[n], fours[n], stop_on)
            for n in range(count)
        ]


class Peer:
    def __init__(self, name, port):
        self.name, self.port = name, port

    def tables(self, count):
        return [self._table() for _ in range(count)]

    def _table(self):
        match_id = self._post("create", {"numPlayers": 4})["matchID"]
        seats = [{"playerID": str(seat), "playerName": f"Bench {seat}"} for seat in range(4)]
        credentials = [self._post(f"{match_id}/join", seat)["playerCredentials"] for seat in seats]
        return PeerTable(f"ws://127.0.0.1:{self.port}", match_id, credentials)

    def _post(self, path, body):
        address = f"http://127.0.0.1:{self.port}/games/swap/{path}"
        headers = {"Content-Type": "application/json"}
        with DIRECT.open(
            urllib.request.Request(address, json.dumps(body).encode(), headers)
        ) as got:
            return json.load(got)


@contextmanager
def peers(club):
    """The peer on the club's own PostgreSQL, and the peer in memory."""
    if not shutil.which("npm"):
        raise SystemExit("The peer needs Node.js and npm. Install them, or leave out `peer`.")
    folder = club.call(make_peer_database)
    with tempfile.TemporaryDirectory(prefix="cardclub-peer-") as scratch:
        quiet = ["--no-audit", "--no-fund", "--ignore-scripts", "--prefer-offline", "--silent"]
        subprocess.run(["npm", "install", "--prefix", scratch, *quiet, *PEER_PACKAGES], check=True)
        script = shutil.copy(Path(__file__).with_name("peer.cjs"), scratch)
        with (
            _peer("boardgame.io on PostgreSQL", script, folder) as saving,
            _peer("boardgame.io in memory", script) as in_memory,
        ):
            yield saving, in_memory


@contextmanager
def _peer(name, script, *arguments):
    port = free_port()
    environment = os.environ | {"NODE_ENV": "production"}
    with subprocess.Popen(["node", script, str(port), *arguments], env=environment) as process:
        try:
            wait_until(lambda: _listens(port), name)
            yield Peer(name, port)
        finally:
            process.terminate()


def _listens(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0
