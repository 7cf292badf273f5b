"""A table's clocks and timers. Times are seconds since 1970."""

from dataclasses import dataclass, field
from datetime import UTC, datetime

from games.rules.events import Json


def as_datetime(seconds: float) -> datetime:
    return datetime.fromtimestamp(seconds, UTC)


@dataclass
class Clock:
    seat: int | None
    """None is the table's own: a live hold, the count, or getting ready."""
    revision: int
    """The revision that started it, which also tells it from the seat's other clocks."""
    started: float
    seconds: float
    """How long it was set for."""
    due: float
    expires: bool = True
    """False for a turn at a table that only reminds."""
    resumes: float | None = None
    """Its member is away until then, and comes back to `left` seconds."""
    left: float = 0
    remind_at: float | None = None
    extended: bool = False
    reminders: int = 0
    """How many have been queued. It gives each a unique key, even if two are for the same time."""

    def is_stopped(self, now: float) -> bool:
        return self.resumes is not None and now < self.resumes

    @property
    def running_since(self) -> float:
        return max(self.started, self.resumes or 0)


@dataclass
class Timing:
    wait: str = ""
    """Names the wait that the clocks were set for."""
    clocks: list[Clock] = field(default_factory=list)
    bots: dict[int, float] = field(default_factory=dict)
    """When each awaited bot acts."""
    closes: float | None = None
    """When a table that nobody fills, or a live practice match that nobody touches, is closed."""
    forgiven: float = 0
    """Outages that ended by this time have been given back."""
    resumes: float = 0
    """After an outage pages get until then to come back. No live clock or bot starts sooner."""
    saved_at: float = 0
    """Tells two revisions with the same number apart, as can happen after a restore."""
    plays: int = 0
    """The moves so far that bots' chance follows. `Change.move` says which those are."""
    paused_until: float | None = None
    """When the host's pause ends by itself. Every clock and bot is set to go on from then."""
    pause_used: float = 0
    """The seconds that pauses have taken, with the whole of one that is going on."""

    def clock_of(self, seat: int | None) -> Clock | None:
        return next((clock for clock in self.clocks if clock.seat == seat), None)

    @property
    def next_prompt(self) -> float | None:
        """The next time that players would notice a delay, so it gets a task besides the sweep."""
        own = [clock.due for clock in self.clocks if clock.seat is None]
        return min([*own, *self.bots.values()], default=None)

    @property
    def next_due(self) -> float | None:
        times = [clock.due for clock in self.clocks if clock.expires]
        times += self.bots.values()
        return min(filter(None, [*times, self.closes, self.paused_until]), default=None)

    def dump(self) -> Json:
        clocks = [vars(clock) for clock in self.clocks]
        return {**vars(self), "clocks": clocks, "bots": list(self.bots.items())}

    @classmethod
    def load(cls, stored: Json) -> "Timing":
        clocks = [Clock(**clock) for clock in stored.get("clocks", ())]
        return cls(**{**stored, "clocks": clocks, "bots": dict(stored.get("bots", ()))})
