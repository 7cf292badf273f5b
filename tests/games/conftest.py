from datetime import UTC, datetime

import pytest

from tests.support.matches import sweep_as_a_healthy_club

# A Friday, and 13:00 in Stockholm.
START = datetime(2027, 3, 5, 12, tzinfo=UTC)


class StoppedClock:
    def __init__(self, time_machine):
        self._machine = time_machine
        self.go_to(START)

    def go_to(self, moment):
        self._machine.move_to(moment, tick=False)

    def skip(self, seconds):
        """Time passes with no sweep."""
        self._machine.shift(seconds)

    def wait(self, seconds):
        self.skip(seconds)
        sweep_as_a_healthy_club()


@pytest.fixture
def clock(db, time_machine):
    return StoppedClock(time_machine)
