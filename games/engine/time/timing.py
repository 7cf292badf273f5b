"""A table's clocks and timers. Times are seconds since 1970."""

from dataclasses import dataclass, field
from datetime import UTC, datetime

from games.rules.events import Json


def as_datetime(seconds: float) -> datetime:
    return datetime.fromtimestamp(seconds, UTC)


@dataclass
class Clock:
    seat: int | None
    """None for the table's own clock: a live hold, the count, or getting ready."""
    revision: int
    """The revision that started it, which also tells it from the seat's other clocks."""
    started: float
    seconds: float
    """How long it was set for."""
    due: float
    expires: bool = True
    """False for a turn at a table that only reminds, or that has no clock."""
    resumes: float | None = None
    """Its member is away until then, and comes back to `left` seconds."""
    left: float = 0
    remind_at: float | None = None
    extended: bool = False
    """Whether it was put off: for an unsent reminder, or for a device to change hands."""
    reminders: int = 0
    """How many reminders have been queued. It keeps their keys unique, even at equal times."""

    def is_stopped(self, now: float) -> bool:
        return self.resumes is not None and now < self.resumes

    @property
    def running_since(self) -> float:
        return max(self.started, self.resumes or 0)


@dataclass
class Timing:
    wait: str = ""
    """The name of the wait that the clocks were set for."""
    clocks: list[Clock] = field(default_factory=list)
    bots: dict[int, float] = field(default_factory=dict)
    """When each awaited bot acts."""
    kept: dict[int, float] = field(default_factory=dict)
    """The deadlines of seats that were handed over during this wait. Taking one back keeps it."""
    closes: float | None = None
    """When a table that nobody fills, touches or comes back to is closed."""
    waiting: bool = False
    """Whether nothing runs until a member comes back."""
    anybody_starts: float | None = None
    """From when any player may start a full table that waits for its host."""
    forgiven: float = 0
    """Outages that ended by this time have been given back."""
    resumes: float = 0
    """When pages should be back after an outage or a break. No live clock or bot starts sooner."""
    opens: float = 0
    """Until when nobody may see a match that was dealt before the end of a break."""
    saved_at: float = 0
    """The time of the last save. It distinguishes equal revisions, as occur after a restore."""
    plays: int = 0
    """The move count that seeds bots' randomness. `Change.move` decides which moves count."""
    paused_until: float | None = None
    """When a pause ends by itself. Every clock and bot is set to go on from then."""
    pause_used: float = 0
    """The seconds that pauses have taken, with the whole of one that is going on."""

    def clock_of(self, seat: int | None) -> Clock | None:
        return next((clock for clock in self.clocks if clock.seat == seat), None)

    @property
    def next_prompt(self) -> float | None:
        """When a bot or the table's own clock is next due. It gets a task, as delay would show."""
        own = [clock.due for clock in self.clocks if clock.seat is None]
        return min([*own, *self.bots.values()], default=None)

    @property
    def next_due(self) -> float | None:
        times = [clock.due for clock in self.clocks if clock.expires]
        times += self.bots.values()
        return min(filter(None, [*times, self.closes, self.paused_until]), default=None)

    def dump(self) -> Json:
        clocks = [vars(clock) for clock in self.clocks]
        bots, kept = list(self.bots.items()), list(self.kept.items())
        return {**vars(self), "clocks": clocks, "bots": bots, "kept": kept}

    @classmethod
    def load(cls, stored: Json) -> "Timing":
        clocks = [Clock(**clock) for clock in stored.get("clocks", ())]
        bots, kept = dict(stored.get("bots", ())), dict(stored.get("kept", ()))
        return cls(**{**stored, "clocks": clocks, "bots": bots, "kept": kept})
