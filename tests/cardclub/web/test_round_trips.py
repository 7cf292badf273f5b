from pytest import approx

from cardclub.web.round_trips import PATIENCE, SAMPLES, SECONDS_APART, RoundTrips


def measured(seconds):
    trips = RoundTrips()
    for number, each in enumerate(seconds, 1):
        assert trips.take_pong(trips.next_ping(10 * number), 10 * number + each)
    return trips


def test_a_line_that_jitters_and_stalls_keeps_its_usual_round_trip():
    assert measured([0.03, 2, 0.04, 0.02, 0.9, 0.03, 0.03, 0.01, 0.4]).usual == approx(0.03)


def test_a_line_that_changes_is_followed():
    assert measured([0.2] * 50 + [0.01] * (SAMPLES // 2 + 1)).usual == approx(0.01)


def test_only_the_first_answer_to_the_latest_ping_counts():
    trips = RoundTrips()
    assert not trips.take_pong(b"", 10)
    skipped = trips.next_ping(10)
    assert trips.next_ping(11) is None
    latest = trips.next_ping(10 + PATIENCE)
    assert not trips.take_pong(skipped, 10.1 + PATIENCE)
    assert trips.usual == 0
    assert trips.take_pong(latest, 10.2 + PATIENCE)
    assert not trips.take_pong(latest, 20)
    assert trips.usual == approx(0.2)


def test_a_new_line_is_timed_back_to_back_and_then_at_intervals():
    assert measured([0.01]).next_ping(10.01)
    trips = measured([0.01] * SAMPLES)
    assert trips.next_ping(10 * SAMPLES + 0.01) is None
    assert trips.next_ping(10 * SAMPLES + SECONDS_APART)
