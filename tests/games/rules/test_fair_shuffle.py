import re
import runpy
import tempfile
from collections import Counter
from pathlib import Path

import pytest

from games.rules import fair_shuffle as method
from games.rules.cards import DECK
from games.rules.fair_shuffle import METHOD, commitment, fair_shuffle, shuffle_key
from games.rules.record import BadRecord, check_record
from tests.support.hands import Play, cards

DOC = (Path(__file__).parents[3] / "docs/players/shuffle.md").read_text(encoding="utf-8")
SEED, ENTROPY = "0123456789abcdef" * 4, ["alpha", "", "7"]
KEY = shuffle_key(SEED, ENTROPY)


class FairPlay(Play):
    def shuffle(self, cards):
        self.coming = [fair_shuffle(KEY, len(self.shuffles), cards)]
        return super().shuffle(cards)


@pytest.fixture
def record():
    """A match in which every card is challenged until the discards become a new talon."""
    play = FairPlay("bluffstopp", 3)
    while "new_talon" not in play.codes:
        seat = play.state.turn
        play.do(f"{seat} lay {play.state.hands[seat][0]} as AS; {(seat + 1) % 3} challenge")
    proof = {"method": METHOD, "commitment": commitment(SEED), "seed": SEED, "entropy": ENTROPY}
    return play.do("0 leave; 1 leave").record() | {"proof": proof}


def documented_checker(record):
    with tempfile.TemporaryDirectory() as folder:
        program = Path(folder, "checker.py")
        program.write_text(re.search(r"```python\n(.*?)```", DOC, re.DOTALL)[1])
        return runpy.run_path(str(program))["shuffles_are_fair"](record)


def chi_squared(counts, cells):
    expected = counts.total() / cells
    return sum(count**2 / expected for count in counts.values()) - counts.total()


def test_the_documented_vector_holds():
    assert f"`{commitment(SEED)}`" in DOC
    assert f"`{KEY.hex()}`" in DOC
    assert f"`{' '.join(fair_shuffle(KEY, 0, DECK))}`" in DOC
    assert fair_shuffle(KEY, 0, DECK)[:4] == cards("4H 5C 3S 9D")
    assert fair_shuffle(KEY, 1, cards("TH 2C AS 3C 9D")) == cards("AS TH 9D 3C 2C")


def test_every_card_is_as_likely_in_every_position():
    counts = Counter(cell for n in range(3000) for cell in enumerate(fair_shuffle(KEY, n, DECK)))
    # For a fair shuffle the mean is 52 × 51 = 2652, and the standard deviation 74.
    assert 2400 < chi_squared(counts, 52 * 52) < 2900


def test_every_order_of_four_cards_is_as_likely_whatever_one_seat_adds():
    keys = (shuffle_key(SEED, ["fixed", str(n)]) for n in range(12_000))
    counts = Counter(fair_shuffle(key, 0, DECK[:4]) for key in keys)
    # With 23 degrees of freedom, a fair shuffle exceeds 49.7 once in a thousand.
    assert chi_squared(counts, 24) < 49.7


def test_a_word_that_would_favour_low_positions_is_skipped(monkeypatch):
    monkeypatch.setattr(method, "_words", lambda key, number: iter([2**32 - 1, 2, 1]))
    assert fair_shuffle(KEY, 0, DECK[:3]) == DECK[:3]


def test_verify_and_the_documented_checker_accept_a_fair_match(record):
    assert len(record["shuffles"][-1].split()) < 52
    check_record(record)
    assert documented_checker(record)


@pytest.mark.parametrize("shuffle", [0, -1])
def test_a_changed_card_fails_although_every_move_is_still_legal(record, shuffle):
    *rest, one, other = record["shuffles"][shuffle].split()
    record["shuffles"][shuffle] = " ".join([*rest, other, one])
    check_record(record | {"proof": None})
    with pytest.raises(BadRecord, match=r"shuffle \d+ does not follow from the proof"):
        check_record(record)
    assert not documented_checker(record)


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"seed": "f" * 64}, "does not match its commitment"),
        ({"entropy": ["alpha", "7", ""]}, "shuffle 1 does not follow"),
        ({"entropy": ["alpha", ""]}, 'one "entropy" for each seat'),
        ({"entropy": ["\ud800", "", ""]}, "must be ASCII"),
        ({"entropy": [1, 2, 3]}, "must be a list of strings"),
        ({"seed": None}, "must be ASCII strings"),
        ({"method": "dice"}, '"method" is "hmac-sha256-v1"'),
    ],
)
def test_a_changed_proof_fails_with_its_cause(record, change, cause):
    with pytest.raises(BadRecord, match=cause):
        check_record(record | {"proof": record["proof"] | change})
