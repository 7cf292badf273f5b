"""Times a socket's round trip by the protocol's own pings, which clients answer by themselves."""

from collections import deque
from secrets import token_bytes
from statistics import median

SAMPLES = 9
SECONDS_APART = 0.25
# A client may skip a ping, so one that is unanswered for this long is replaced.
PATIENCE = 3


class RoundTrips:
    """Times are from a monotonic clock."""

    def __init__(self) -> None:
        self._samples = deque[float](maxlen=SAMPLES)
        self._awaited: bytes | None = None
        self._sent_at = 0.0

    @property
    def usual(self) -> float:
        """The median of the latest, which a stall or two do not move. 0 until one is known."""
        return median(self._samples) if self._samples else 0

    @property
    def has_enough(self) -> bool:
        return len(self._samples) == SAMPLES

    def next_ping(self, now: float) -> bytes | None:
        """The payload of a ping, if one is due. It is random, so that no pong can come early."""
        pause = PATIENCE if self._awaited else SECONDS_APART * self.has_enough
        if now < self._sent_at + pause:
            return None
        self._awaited, self._sent_at = token_bytes(8), now
        return self._awaited

    def take_pong(self, payload: bytes, now: float) -> bool:
        """Returns whether it answers the latest ping."""
        if payload != self._awaited:
            return False
        self._awaited = None
        self._samples.append(now - self._sent_at)
        return True
