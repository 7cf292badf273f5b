"""Stop the Bus: swap one card a turn with the middle, and do not end with the lowest hand.

Options: `tokens` for each seat; `stand_on_last_turn` allows `stand` once the bus is stopped;
`swap_all` allows changing the whole hand for the middle; `stake` is the points that a token
stands for in the result; with `deals`, everybody plays that many and nobody goes out; a
`head_start` is more tokens.
"""

from collections.abc import Collection
from dataclasses import dataclass, replace
from functools import lru_cache
from random import Random

from games.rules.cards import DECK, Card, Cards, Shuffle
from games.rules.contract import Game, Refused, State, Wait
from games.rules.events import Event, Json, event
from games.rules.hand_ranking import in_telling_order, kind_of, strength
from games.rules.notation import LEAVE, parse
from games.rules.options import BadSetup, HeadStart, Option, Options, Value, head_starts, switch
from games.rules.seating import cut_for_dealer, deal_out, next_seat, places_by, put, round_from

MOST_TURNS = 20
SWAP_ALL = "swap all"


@dataclass(frozen=True, kw_only=True)
class BusState(State):
    starting_tokens: int
    """The tokens of a seat with no head start."""
    stand_on_last_turn: bool
    swap_all: bool = False
    stake: int
    deals: int | None = None
    head_start: tuple[int, ...] = ()
    tokens: tuple[int, ...]
    out_at: tuple[int | None, ...]
    """When each seat went out, as a number that rises with time."""
    dealer: int
    deal: int = 0
    hands: tuple[Cards, ...] = ()
    middle: Cards = ()
    turn: int = 0
    turn_since: int = 0
    turns_taken: tuple[int, ...] = ()
    stopper: int | None = None
    last_turns: tuple[int, ...] = ()
    """The seats that still have their turn after the stop, in order."""
    shown_hands: tuple[Cards, ...] = ()
    """The hands of the latest showdown, kept so that it stays readable."""
    shown_lowest: tuple[int, ...] = ()
    shown_spared: bool = False
    shown_deal: int = 0
    shown_unstopped: bool = False

    @property
    def in_play(self) -> tuple[int, ...]:
        return tuple([seat for seat, out in enumerate(self.out_at) if out is None])


def starting_tokens(options: Options) -> int:
    return int(options["deals"] or options["tokens"])


def swapped(cards: Cards, gone: Card, come: Card) -> Cards:
    return put(cards, cards.index(gone), come)


def best_swap(hand: Cards, middle: Cards) -> tuple[Card, Card]:
    """The card to give and the card to take that leave the best hand."""
    swaps = ((give, take) for give in hand for take in middle)
    return max(swaps, key=lambda swap: strength(swapped(hand, *swap)))


def after(move: str, hand: Cards, middle: Cards) -> tuple[Cards, Cards]:
    """The hand and the middle that a legal move leaves."""
    if move.startswith(SWAP_ALL):
        return middle, hand
    if cards := parse(move)[1]:
        give, take = cards
        return swapped(hand, give, take), swapped(middle, take, give)
    return hand, middle


def best_move(hand: Cards, middle: Cards, *, swap_all: bool, stand: bool = False) -> str:
    """The move that leaves the best hand without stopping. A one-card swap wins a tie."""
    moves = ["swap {} {}".format(*best_swap(hand, middle))]
    moves += [move for move, allowed in ((SWAP_ALL, swap_all), ("stand", stand)) if allowed]
    return max(moves, key=lambda move: strength(after(move, hand, middle)[0]))


class StopTheBus(Game[BusState]):
    key = "stop-the-bus"
    name = "Stop the Bus"
    seats = range(2, 17)
    options = (
        Option("tokens", 3, tuple(range(1, 6))),
        switch("stand_on_last_turn"),
        switch("swap_all"),
        Option("stake", 0, tuple(range(101))),
        Option("deals", None, (None, *range(1, 21))),
        HeadStart(most=6),
    )
    seat_moves = frozenset(
        {"swap _ _", "swap _ _ stop", SWAP_ALL, "swap all stop", "stop", "stand"}
    )
    orders = ("last_swap",)
    state_type = BusState

    def check_setup(self, seats: int, options: Options) -> dict[str, Value]:
        chosen = super().check_setup(seats, options)
        if chosen["stake"] and (chosen["deals"] or head_starts(chosen)):
            raise BadSetup("option stake must be 0 with deals or a head start", "stake")
        return chosen

    def standing(self, state: BusState, seat: int) -> int:
        return state.tokens[seat]

    def in_play(self, state: BusState) -> tuple[int, ...]:
        return state.in_play

    def wait(self, state: BusState) -> Wait:
        after_result = state.deal > 1 and not any(state.turns_taken)
        return Wait("turn", (state.turn,), state.turn_since, after_result)

    def view(self, state: BusState, eyes: Collection[int]) -> Json:
        over = state.places is not None
        all_tokens = state.starting_tokens * len(state.tokens) + sum(state.head_start)
        return {
            "deal": state.deal,
            "dealer": state.dealer,
            "turn": None if over else state.turn,
            "stopper": state.stopper,
            "middle": list(state.middle),
            "pot": all_tokens - sum(state.tokens),
            "seats": [
                {
                    "tokens": state.tokens[seat],
                    "in_play": state.out_at[seat] is None,
                    "turns_taken": state.turns_taken[seat],
                    "hand": list(hand) if seat in eyes else None,
                    "kind": kind_of(hand) if hand and seat in eyes else None,
                }
                for seat, hand in enumerate(state.hands)
            ],
            "showdown": _latest_showdown(state),
            "ranking": _ranking(state),
            "gains": _gains(state),
        }

    def missed_move(self, state: BusState, seat: int, chance: Random) -> str:
        return best_move(state.hands[seat], state.middle, swap_all=state.swap_all)

    def ordered_move(self, state: BusState, seat: int, given: Collection[str]) -> str | None:
        if "last_swap" not in given or state.stopper is None:
            return None
        hand, stand = state.hands[seat], state.stand_on_last_turn
        return best_move(hand, state.middle, swap_all=state.swap_all, stand=stand)

    def _start(
        self, seats: int, options: Options, shuffle: Shuffle, events: list[Event]
    ) -> BusState:
        each, more = starting_tokens(options), head_starts(options)
        state = BusState(
            starting_tokens=each,
            stand_on_last_turn=options["stand_on_last_turn"],
            swap_all=options["swap_all"],
            stake=options["stake"],
            deals=options["deals"],
            head_start=more,
            tokens=tuple(each + extra for extra in more or (0,) * seats),
            out_at=(None,) * seats,
            dealer=cut_for_dealer(seats, shuffle, events),
        )
        return _deal(state, shuffle, events)

    def _end(self, state: BusState) -> BusState:
        return _finish(state)

    def _legal(self, state: BusState, seat: int) -> list[str]:
        if seat != state.turn:
            return []
        swaps = [f"swap {give} {take}" for give in state.hands[seat] for take in state.middle]
        if state.swap_all:
            swaps.append(SWAP_ALL)
        if state.stopper is not None:
            return [*swaps, "stand"] if state.stand_on_last_turn else swaps
        stops = [f"{swap} stop" for swap in swaps]
        return [*swaps, *stops] if state.turns_taken[seat] else [*swaps, *stops, "stop"]

    def _apply(
        self, state: BusState, seat: int | None, move: str, shuffle: Shuffle, events: list[Event]
    ) -> BusState:
        assert seat is not None, "the table has no move but `end`"
        if move == LEAVE:
            return _leave(state, seat, shuffle, events)
        if seat != state.turn:
            raise Refused("not_your_turn")
        shape, cards = parse(move)
        if cards:
            state = _swap(state, cards[0], cards[1], events)
        elif shape.startswith(SWAP_ALL):
            state = _swap_all(state, events)
        if shape.endswith("stop"):
            state = _stop(state, swapping=shape != "stop", events=events)
        elif shape == "stand":
            if not state.stand_on_last_turn or state.stopper is None:
                raise Refused("cannot_stand")
            events.append(event("stand", seat=seat))
        taken = put(state.turns_taken, seat, state.turns_taken[seat] + 1)
        return _pass_turn(replace(state, turns_taken=taken), shuffle, events)


def _deal(state: BusState, shuffle: Shuffle, events: list[Event]) -> BusState:
    seats, order = len(state.tokens), round_from(state.dealer, state.in_play)
    hands, rest = deal_out(shuffle(DECK), order, seats, each=3)
    deal, middle = state.deal + 1, rest[:3]
    dealt = {seat: hands[seat] for seat in order}
    events.append(event("deal", dealt, deal=deal, dealer=state.dealer, middle=list(middle)))
    return replace(
        state,
        deal=deal,
        hands=hands,
        middle=middle,
        turn=order[0],
        turn_since=state.step,
        turns_taken=(0,) * seats,
        stopper=None,
        last_turns=(),
    )


def _swap(state: BusState, give: Card, take: Card, events: list[Event]) -> BusState:
    hand = state.hands[state.turn]
    if give not in hand:
        raise Refused("not_in_hand")
    if take not in state.middle:
        raise Refused("not_in_middle")
    events.append(event("swap", seat=state.turn, gave=give, took=take))
    hands = put(state.hands, state.turn, swapped(hand, give, take))
    return replace(state, hands=hands, middle=swapped(state.middle, take, give))


def _swap_all(state: BusState, events: list[Event]) -> BusState:
    if not state.swap_all:
        raise Refused("cannot_swap_all")
    hand = state.hands[state.turn]
    events.append(event("swap_all", seat=state.turn, gave=list(hand), took=list(state.middle)))
    return replace(state, hands=put(state.hands, state.turn, state.middle), middle=hand)


def _stop(state: BusState, *, swapping: bool, events: list[Event]) -> BusState:
    if state.stopper is not None:
        raise Refused("already_stopped")
    if not swapping and state.turns_taken[state.turn]:
        raise Refused("must_swap")
    events.append(event("stop", seat=state.turn))
    others = round_from(state.turn, state.in_play)[:-1]
    return replace(state, stopper=state.turn, last_turns=others)


def _leave(state: BusState, seat: int, shuffle: Shuffle, events: list[Event]) -> BusState:
    events.append(event("leave", seat=seat))
    state = replace(_put_out(state, [seat]), hands=put(state.hands, seat, ()))
    if len(state.in_play) == 1:
        return _finish(state)
    return _pass_turn(state, shuffle, events) if seat == state.turn else state


def _pass_turn(state: BusState, shuffle: Shuffle, events: list[Event]) -> BusState:
    if state.stopper is None:
        turn = next_seat(state.turn, state.in_play)
        if state.turns_taken[turn] < MOST_TURNS:
            return replace(state, turn=turn, turn_since=state.step)
    elif left := tuple(s for s in state.last_turns if s != state.turn and s in state.in_play):
        return replace(state, turn=left[0], turn_since=state.step, last_turns=left)
    return _showdown(state, shuffle, events)


def _showdown(state: BusState, shuffle: Shuffle, events: list[Event]) -> BusState:
    strengths = {seat: strength(state.hands[seat]) for seat in state.in_play}
    worst = min(strengths.values())
    lowest = tuple(seat for seat in strengths if strengths[seat] == worst)
    broke = [seat for seat in lowest if state.tokens[seat] == 1 and not state.deals]
    spared = len(broke) == len(state.in_play)
    state = replace(
        state,
        shown_hands=state.hands,
        shown_lowest=lowest,
        shown_spared=spared,
        shown_deal=state.deal,
        shown_unstopped=state.stopper is None,
    )
    if not spared:
        tokens = tuple(held - (seat in lowest) for seat, held in enumerate(state.tokens))
        state = _put_out(replace(state, tokens=tokens), broke)
    shown = _latest_showdown(state) or {}
    events.append(event("showdown", out=[] if spared else broke, **shown))
    if len(state.in_play) == 1 or state.deal == state.deals:
        return _finish(state)
    return _deal(replace(state, dealer=next_seat(state.dealer, state.in_play)), shuffle, events)


def _put_out(state: BusState, seats: list[int]) -> BusState:
    # Ordered by a count and not by step: in one move a seat can leave and cause a showdown, whose
    # losers go out after it.
    now = sum(out is not None for out in state.out_at)
    return replace(
        state,
        tokens=tuple(0 if seat in seats else held for seat, held in enumerate(state.tokens)),
        out_at=tuple(now if seat in seats else out for seat, out in enumerate(state.out_at)),
    )


def _finish(state: BusState) -> BusState:
    never = len(state.out_at)
    lasted = [never if out is None else out for out in state.out_at]
    return replace(state, places=places_by(list(zip(lasted, state.tokens, strict=True))))


def _latest_showdown(state: BusState) -> Json | None:
    if not state.shown_hands:
        return None
    hands = [
        {"seat": seat, "cards": list(state.shown_hands[seat]), "kind": kind}
        for seat, _, kind in sorted(_best_first(state.shown_hands))
    ]
    lowest = list(state.shown_lowest)
    return {
        "deal": state.shown_deal,
        "hands": hands,
        "lowest": lowest,
        "spared": state.shown_spared,
        **({"turn_limit": MOST_TURNS} if state.shown_unstopped else {}),
    }


def _ranking(state: BusState) -> list[Json]:
    """The latest showdown's hands from best to worst."""
    ranked = _best_first(state.shown_hands)
    return [{"seat": seat, "cards": list(cards), "kind": kind} for seat, cards, kind in ranked]


@lru_cache(2048)
def _best_first(hands: tuple[Cards, ...]) -> tuple[tuple[int, Cards, str], ...]:
    """The hands, best first. They are cached, as every view shows the latest showdown."""
    shown = [(seat, hand) for seat, hand in enumerate(hands) if hand]
    shown.sort(key=lambda each: strength(each[1]), reverse=True)
    return tuple((seat, tuple(in_telling_order(hand)), kind_of(hand)) for seat, hand in shown)


def _gains(state: BusState) -> list[int] | None:
    if state.places is None:
        return None
    paid = 0 if state.ended else state.starting_tokens * state.stake
    return [paid * (len(state.places) - 1) if place == 1 else -paid for place in state.places]
