"""Stress: looks ahead over the eight visible work cards, and picks the best sequence of plays."""

from collections.abc import Mapping
from random import Random

from games.bots.contract import Choice, Sight
from games.rules.notation import parse

COVER_WORTH = 0.3
"""The value, in cards, of each rank that a seat could play on once both are stuck."""
WAITING_SEAT_GOES_FIRST = 0.85
"""The chance that a seat that could already play is quicker than the one that just did."""


def choose(sight: Sight, chance: Random) -> Choice:
    if "ready" in sight.legal:
        return Choice("ready", "ready")
    mine, theirs, tops = _face_up(sight)
    race = _Race(sight.view["neighbours"])

    waiting = bool(race.plays(theirs, tops[0][0] + tops[1][0]))
    first = 1 - WAITING_SEAT_GOES_FIRST if waiting else 0.5
    move = max(sight.legal, key=lambda move: race.lead(*_after(move, mine, tops), theirs, first))
    return with_reason(sight, move)


def with_reason(sight: Sight, move: str) -> Choice:
    """A play with its hint. The last two reasons hold only for the play that `choose` picks."""
    mine, theirs, tops = _face_up(sight)
    race = _Race(sight.view["neighbours"])
    waiting = bool(race.plays(theirs, tops[0][0] + tops[1][0]))
    _, (card, _) = parse(move)
    left, new_tops = _after(move, mine, tops)
    facts = {"card": card}
    if any(rank in race.neighbours[card[0]] for rank in left):
        return Choice(move, "starts_run", facts)
    if not race.plays(theirs, new_tops):
        return Choice(move, "blocks" if waiting else "opens_nothing", facts)
    return Choice(move, "only_play" if len(sight.legal) == 1 else "opens_least", facts)


def _face_up(sight: Sight) -> tuple[str, str, list[str]]:
    """My ranks, my opponent's ranks and the top cards."""
    seats = sight.view["seats"]
    mine, theirs = (_ranks(seats[seat]["work"]) for seat in (sight.seat, 1 - sight.seat))
    return mine, theirs, [pile["top"] for pile in sight.view["centre"]]


def _after(move: str, mine: str, tops: list[str]) -> tuple[str, str]:
    """My ranks and the top ranks."""
    _, (card, target) = parse(move)
    return mine.replace(card[0], "", 1), card[0] + tops[tops[0] == target][0]


def _ranks(work: list[str | None]) -> str:
    return "".join(sorted(card[0] for card in work if card))


class _Race:
    """Hands and top cards are strings of ranks. Refills are unknown, and left out."""

    def __init__(self, neighbours: Mapping[str, str]) -> None:
        self.neighbours = neighbours
        self._leads: dict[tuple[str, str, str, float], float] = {}

    def plays(self, hand: str, tops: str) -> list[tuple[str, str]]:
        """The hand and the tops after each play that can be made."""
        return [
            (hand.replace(rank, "", 1), rank + other)
            for top, other in ((tops[0], tops[1]), (tops[1], tops[0]))
            for rank in self.neighbours[top]
            if rank in hand
        ]

    def lead(self, mine: str, tops: str, theirs: str, first: float) -> float:
        """How many more cards I expect to play than they do. `first` is my chance to be next."""
        key = (mine, min(tops, tops[::-1]), theirs, first)
        if key not in self._leads:
            self._leads[key] = self._work_out(mine, tops, theirs, first)
        return self._leads[key]

    def _work_out(self, mine: str, tops: str, theirs: str, first: float) -> float:
        my_plays, their_plays = self.plays(mine, tops), self.plays(theirs, tops)
        if not my_plays and not their_plays:
            return COVER_WORTH * (self._cover(mine) - self._cover(theirs))
        if not my_plays or not their_plays:
            first, waited = float(bool(my_plays)), 0.5
        else:
            waited = WAITING_SEAT_GOES_FIRST
        lead = 0.0
        if my_plays:
            lead += first * (1 + max(self.lead(*play, theirs, 1 - waited) for play in my_plays))
        if their_plays:
            leads = [self.lead(mine, new_tops, hand, waited) for hand, new_tops in their_plays]
            lead += (1 - first) * (sum(leads) / len(leads) - 1)
        return lead

    def _cover(self, hand: str) -> float:
        """The expected number of ranks that the hand can play on, once its gaps are refilled."""
        missed = 13 - len({top for rank in hand for top in self.neighbours[rank]})
        return 13 - missed * (11 / 13) ** (4 - len(hand))
