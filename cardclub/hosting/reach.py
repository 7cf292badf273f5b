"""Reach: who can get to the club, and at which address.

The choice is a file in the data folder, and not a row in the database. So the supervisor can read
it, a command can reset it while the database is down, and no backup takes it to another machine.
"""

import fcntl
import ipaddress
import json
import math
import os
import secrets
import time
from collections.abc import Callable
from dataclasses import asdict, dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import urlsplit

from cardclub.environment import public_url, switch
from cardclub.hosting.address import EVERYWHERE, Address
from cardclub.hosting.home import Home

COMPUTER, NETWORK, TUNNEL, DOMAIN = CHOICES = ("computer", "network", "tunnel", "domain")
PUBLIC = (TUNNEL, DOMAIN)
# CARDCLUB_URL gives the address, so there is nothing to choose.
FIXED = "fixed"
LOOPBACK, EVERY_INTERFACE = "127.0.0.1", "0.0.0.0"
SUPERVISED_VARIABLE = "CLUB_SUPERVISED"
MOST_FORMER = 10
REREAD_SECONDS = 1.0


class Way(NamedTuple):
    """A choice and its address. Both are empty until somebody has chosen."""

    choice: str = ""
    address: str = ""


@dataclass(frozen=True)
class Chosen:
    way: Way = Way()  # noqa: RUF009
    former: tuple[Way, ...] = ()
    trial: Way = Way()  # noqa: RUF009
    """An address that does not count until it has passed its check."""
    trial_key: str = ""
    tried_at: float = 0


@dataclass(frozen=True)
class Start:
    """What `up` was last given. Commands in another terminal print links by it."""

    host: str = ""
    port: int = 8000
    url: str = ""


@dataclass(frozen=True)
class Reach:
    start: Start
    chosen: Chosen
    in_container: bool = False

    @property
    def choice(self) -> str:
        if self.start.url:
            return FIXED
        if self.chosen.way.choice not in PUBLIC and self.choice_by_flag:
            return self.choice_by_flag
        return self.chosen.way.choice or COMPUTER

    @property
    def choice_by_flag(self) -> str:
        """What `--host` makes of the two choices that differ in where the club listens."""
        if not self.start.host or self.in_container:
            return ""
        return COMPUTER if Address(self.start.host, self.start.port).is_private else NETWORK

    @property
    def is_public(self) -> bool:
        return self.choice in PUBLIC

    @cached_property
    def url(self) -> str:
        if self.start.url:
            return self.start.url
        # A container sees neither its host's address nor the published port, so staff supply them.
        if self.is_public or (self.in_container and self.chosen.way.address):
            return self.chosen.way.address
        return (self.choice == NETWORK and self.network_url) or self.local_url

    @property
    def local_url(self) -> str:
        return Address(self.listening.from_this_machine, self.start.port).url()

    @cached_property
    def network_url(self) -> str:
        """This machine's address on its network. Empty if it has none, or cannot know it."""
        if self.in_container or self.choice_by_flag == COMPUTER:
            return ""
        url = Address(self.start.host or EVERY_INTERFACE, self.start.port).url()
        if url == Address(LOOPBACK, self.start.port).url():
            return ""
        # A rented server's network is the whole internet, which only a flag may let in over http.
        is_open = ipaddress.ip_address(urlsplit(url).hostname or "").is_global
        return "" if is_open and not self.start.host else url

    @property
    def links_work(self) -> bool:
        """Whether another device can open a link to `url`."""
        if self.choice == NETWORK and not self.in_container:
            return bool(self.network_url)
        return self.choice != COMPUTER

    @property
    def lost_address(self) -> str:
        """The address on the network that staff last saw, if the machine has another one now."""
        way = self.chosen.way
        moved = way.choice == self.choice == NETWORK and self.links_work and way.address != self.url
        return way.address if moved else ""

    @property
    def listening(self) -> Address:
        choices = {self.choice}
        if self.is_public:
            choices |= {way.choice for way in self.chosen.former}
        wide = self.in_container or (NETWORK in choices and self.network_url)
        return Address(self.start.host or (EVERY_INTERFACE if wide else LOOPBACK), self.start.port)

    @property
    def former(self) -> tuple[Way, ...]:
        """The earlier addresses, which lead on to the present one."""
        return self.chosen.former if self.links_work else ()

    @property
    def ways(self) -> tuple[Way, ...]:
        """Every way by which a request may come: the present one, the trial and the former."""
        if self.choice == FIXED:
            return ()
        return (Way(self.choice, self.url), self.chosen.trial, *self.former)

    @property
    def caddy_host(self) -> str:
        """Empty for every interface, in IPv4 and IPv6."""
        return "" if self.start.host in EVERYWHERE else self.start.host


class ReachFile:
    def __init__(self, home: Home) -> None:
        self.home = home
        self.file = home.path / "reach.json"
        self.start_file = home.run / "start.json"
        self._last = (-math.inf, Reach(Start(), Chosen()))

    def now(self, fixed_url: str = "") -> Reach:
        """The reach in force. It reads its two small files at most once a second."""
        at, reach = self._last
        if time.monotonic() - at >= REREAD_SECONDS:
            reach = self._read()
        if fixed_url and fixed_url != reach.start.url:
            return replace(reach, start=replace(reach.start, url=fixed_url))
        return reach

    def note_start(self, host: str, port: int) -> Reach:
        from_variable = public_url("CARDCLUB_URL")
        _write(self.start_file, asdict(Start(host, port, from_variable)))
        return self._read()

    def move(self, way: Way, *, also_from: str = "") -> Reach:
        """Makes `way` count. `also_from` is a network address that members may have used."""

        def moved(reach: Reach) -> Chosen:
            left = [Way(reach.choice, reach.url), Way(NETWORK, also_from), *reach.chosen.former]
            former = {
                each.address: each
                for each in left
                if each.choice in (NETWORK, *PUBLIC)
                and each.address not in ("", way.address, reach.local_url)
            }
            return Chosen(way, tuple(former.values())[:MOST_FORMER])

        return self._change(moved)

    def try_out(self, way: Way) -> Reach:
        """Starts a trial of `way`. An empty one ends the trial."""
        key = secrets.token_urlsafe(24) if way.choice else ""
        return self._change(
            lambda reach: replace(reach.chosen, trial=way, trial_key=key, tried_at=time.time())
        )

    def forget_former(self) -> Reach:
        return self._change(lambda reach: replace(reach.chosen, former=()))

    def _change(self, change: Callable[[Reach], Chosen]) -> Reach:
        self.home.create()
        folder = os.open(self.home.path, os.O_RDONLY)
        try:
            fcntl.flock(folder, fcntl.LOCK_EX)
            _write(self.file, asdict(change(self._read())))
        finally:
            os.close(folder)
        return self._read()

    def _read(self) -> Reach:
        stored = _contents(self.file)
        chosen = Chosen(
            Way(*stored.get("way", ())),
            tuple(Way(*each) for each in stored.get("former", ())),
            Way(*stored.get("trial", ())),
            stored.get("trial_key", ""),
            stored.get("tried_at", 0),
        )
        start = Start(**_contents(self.start_file))
        reach = Reach(start, chosen, bool(switch("CARDCLUB_CONTAINER")))
        self._last = (time.monotonic(), reach)
        return reach


def _contents(file: Path) -> dict[str, Any]:
    try:
        return dict(json.loads(file.read_text()))
    except (OSError, ValueError, TypeError):
        return {}


def _write(file: Path, contents: dict[str, Any]) -> None:
    """Whole or not at all, and readable by the club even if root ran the command."""
    draft = file.with_suffix(".draft")
    with draft.open("w") as stream:
        json.dump(contents, stream)
        stream.flush()
        os.fsync(stream.fileno())
    draft.chmod(0o644)
    draft.replace(file)
