import pytest

from games.wording.durations import duration, rough_duration


@pytest.mark.parametrize(
    ("seconds", "words"),
    [(1, "1 second"), (90, "90 seconds"), (120, "2 minutes"), (3600, "1 hour"), (172800, "2 days")],
)
def test_a_turn_time_is_told_exactly(seconds, words):
    assert duration(seconds) == words


@pytest.mark.parametrize(
    ("seconds", "words"),
    [(5, "1 minute"), (380, "6 minutes"), (9000, "2 hours"), (800000, "9 days")],
)
def test_an_estimate_is_rounded(seconds, words):
    assert rough_duration(seconds) == words
