"""Stress: two seats race, with no turns, to play out their cards on two centre piles.

Options: `ace_wraps` puts the ace next to the king as well as the two; `empty_draw` says what a
seat without a draw pile does on `turn`: nothing while the other has one, or use the reserve; a
`head_start` is cards that go to the other seat.
"""

from collections.abc import Collection
from dataclasses import dataclass, replace
from itertools import pairwise
from random import Random

from games.rules.cards import DECK, RANKS, Card, Cards, Shuffle
from games.rules.contract import Game, Refused, State, TurnSeconds, Wait
from games.rules.events import Event, Json, event
from games.rules.notation import LEAVE, parse
from games.rules.options import HeadStart, Option, Options, head_starts, switch
from games.rules.seating import put

BOTH = (0, 1)
WORK_CARDS = 4
MISFIT_LOCK_SECONDS = 1


def _neighbours(*, ace_wraps: bool) -> dict[str, str]:
    ladder = "A" + (RANKS if ace_wraps else RANKS[:-1])
    steps = {*pairwise(ladder), *pairwise(reversed(ladder))}
    return {rank: "".join(other for other in RANKS if (rank, other) in steps) for rank in RANKS}


NEIGHBOURS = {wraps: _neighbours(ace_wraps=wraps) for wraps in (True, False)}
"""For each value of `ace_wraps`: the ranks that fit on each rank."""


@dataclass(frozen=True, kw_only=True)
class StressState(State):
    ace_wraps: bool
    empty_draw: str
    work: tuple[tuple[Card | None, ...], ...]
    """Four places for each seat. A card keeps its place; None is a gap that cannot be refilled."""
    draw: tuple[Cards, ...]
    centre: tuple[Cards, ...] = ((), ())
    """The two centre piles, each with its top card last."""
    reserve: Cards = ()
    ready: tuple[bool, ...] = (False, False)

    def fits(self, card: Card, top: Card) -> bool:
        return card[0] in NEIGHBOURS[self.ace_wraps][top[0]]

    def plays(self, seat: int) -> list[str]:
        tops = [pile[-1] for pile in self.centre if pile]
        cards = filter(None, self.work[seat])
        return [f"play {card} on {top}" for card in cards for top in tops if self.fits(card, top)]


class Stress(Game[StressState]):
    key = "stress"
    name = "Stress"
    seats = range(2, 3)
    options = (
        switch("ace_wraps", default=True),
        Option("empty_draw", "other_turns", ("other_turns", "reshuffle")),
        HeadStart(most=12),
    )
    seat_moves = frozenset({"ready", "play _ on _"})
    table_moves = frozenset({"turn"})
    live_turn = TurnSeconds(15, 5, 120)
    has_turns = False
    state_type = StressState

    def standing(self, state: StressState, seat: int) -> int:
        return -len(state.draw[seat]) - sum(card is not None for card in state.work[seat])

    def in_play(self, state: StressState) -> tuple[int, ...]:
        return BOTH

    def wait(self, state: StressState) -> Wait:
        if not all(state.ready):
            return Wait("ready", tuple(seat for seat in BOTH if not state.ready[seat]), 0)
        able = tuple(seat for seat in BOTH if state.plays(seat))
        return Wait("race" if able else "count", able, state.step)

    def check_fresh(self, state: StressState, move: str, seen_step: int) -> None:
        """No move is stale, because a play names the card that it was aimed at."""

    def view(self, state: StressState, eyes: Collection[int]) -> Json:
        return {
            "seats": [
                {"work": list(work), "draw": len(draw), "ready": ready}
                for work, draw, ready in zip(state.work, state.draw, state.ready, strict=True)
            ],
            "centre": [
                {"top": pile[-1] if pile else None, "size": len(pile)} for pile in state.centre
            ],
            "reserve": len(state.reserve),
            "neighbours": NEIGHBOURS[state.ace_wraps],
        }

    def missed_move(self, state: StressState, seat: int, chance: Random) -> str:
        return chance.choice(state.plays(seat))

    def _start(
        self, seats: int, options: Options, shuffle: Shuffle, events: list[Event]
    ) -> StressState:
        deck = shuffle(DECK)
        first, second = head_starts(options) or (0, 0)
        split = len(deck) // 2 - first + second
        halves = deck[:split], deck[split:]
        work = tuple(half[:WORK_CARDS] for half in halves)
        events.append(event("deal", deal=1, work=[list(cards) for cards in work]))
        return StressState(
            ace_wraps=options["ace_wraps"],
            empty_draw=options["empty_draw"],
            work=work,
            draw=tuple(half[WORK_CARDS:] for half in halves),
        )

    def _legal(self, state: StressState, seat: int) -> list[str]:
        return state.plays(seat) if state.ready[seat] else ["ready"]

    def _apply(
        self, state: StressState, seat: int | None, move: str, shuffle: Shuffle, events: list[Event]
    ) -> StressState:
        if seat is None:
            if self.wait(state).kind != "count":
                raise Refused("not_stuck")
            return _turn(state, shuffle, events)
        if move == LEAVE:
            events.append(event("leave", seat=seat))
            return _won_by(state, 1 - seat)
        if move == "ready":
            if state.ready[seat]:
                raise Refused("already_ready")
            events.append(event("ready", seat=seat))
            return replace(state, ready=put(state.ready, seat, True))
        _, (card, target) = parse(move)
        return _play(state, seat, card, target, events)


def _play(
    state: StressState, seat: int, card: Card, target: Card, events: list[Event]
) -> StressState:
    if card not in state.work[seat]:
        raise Refused("not_in_hand")
    # The fit is judged first, against the card aimed at, so a lost race is never a misfit.
    if not state.fits(card, target):
        raise Refused("misfit", lock=MISFIT_LOCK_SECONDS)
    pile = next((index for index in BOTH if target in state.centre[index]), None)
    if pile is None:
        raise Refused("not_on_a_pile")
    if state.centre[pile][-1] != target:
        collision = event("collision", seat=seat, card=card, on=target, pile=pile)
        raise Refused("covered", shown=collision)
    place = state.work[seat].index(card)
    refill = next(iter(state.draw[seat]), None)
    events.append(
        event("play", seat=seat, card=card, on=target, pile=pile, place=place, refill=refill)
    )
    state = replace(
        state,
        work=put(state.work, seat, put(state.work[seat], place, refill)),
        draw=put(state.draw, seat, state.draw[seat][1:]),
        centre=put(state.centre, pile, (*state.centre[pile], card)),
    )
    return state if any(state.work[seat]) else _won_by(state, seat)


def _turn(state: StressState, shuffle: Shuffle, events: list[Event]) -> StressState:
    from_reserve = [seat for seat in BOTH if not state.draw[seat]]
    if state.empty_draw == "other_turns" and len(from_reserve) < 2:
        from_reserve = []
    reserve, centre = state.reserve, state.centre
    if len(reserve) < len(from_reserve):
        reserve = shuffle((*reserve, *centre[0][:-1], *centre[1][:-1]))
        centre = tuple(pile[-1:] for pile in centre)
        events.append(event("new_reserve", size=len(reserve)))
    turned = [draw[:1] for draw in state.draw]
    for seat in from_reserve:
        turned[seat], reserve = reserve[:1], reserve[1:]
    cards = [next(iter(card), None) for card in turned]
    events.append(event("turn", cards=cards, from_reserve=from_reserve))
    return replace(
        state,
        draw=tuple(draw[1:] for draw in state.draw),
        centre=tuple(pile + card for pile, card in zip(centre, turned, strict=True)),
        reserve=reserve,
    )


def _won_by(state: StressState, winner: int) -> StressState:
    return replace(state, places=tuple(1 if seat == winner else 2 for seat in BOTH))
