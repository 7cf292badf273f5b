"""How rounds, deals and the match begin and end."""

from dataclasses import replace

from games.rules.bluffstopp.state import BluffState
from games.rules.cards import DECK, Cards, Shuffle
from games.rules.events import Event, event
from games.rules.seating import deal_out, next_seat, places_by, put, round_from

PENALTY = 3
MOST_CARDS_LAID = 500


def deal(state: BluffState, shuffle: Shuffle, events: list[Event]) -> BluffState:
    order = round_from(state.dealer, state.in_play)
    seats = len(state.wins)
    hands, talon = deal_out(shuffle(DECK), order, seats, state.hand_size, state.head_start)
    dealt = {seat: hands[seat] for seat in order}
    events.append(event("deal", dealt, deal=state.deal + 1, dealer=state.dealer))
    state = replace(state, deal=state.deal + 1, hands=hands, talon=talon, discards=(), cards_laid=0)
    return lead(state, order[0], shuffle, events)


def discard_pile(state: BluffState) -> BluffState:
    discards = (*state.discards, *(card for _, card, _ in state.pile))
    return replace(state, discards=discards, pile=(), passed=(), awaited=(), turn=None)


def lead(state: BluffState, leader: int, shuffle: Shuffle, events: list[Event]) -> BluffState:
    """Starts the next round with `leader`, who wins the deal instead if they have no cards left."""
    if not state.hands[leader]:
        return _end_deal(state, leader, shuffle, events)
    if state.cards_laid >= MOST_CARDS_LAID:
        return _end_deal(state, None, shuffle, events)
    events.append(event("lead", seat=leader))
    return replace(state, turn=leader, pile_since=state.step)


def end_round_if_over(state: BluffState, shuffle: Shuffle, events: list[Event]) -> BluffState:
    if state.turn is not None or state.awaited or state.layer is None:
        return state
    events.append(event("round_over", seat=state.layer))
    return lead(discard_pile(state), state.layer, shuffle, events)


def draw_penalty(
    state: BluffState, seat: int, shuffle: Shuffle, events: list[Event]
) -> tuple[BluffState, int]:
    """The state after the seat has drawn, and how many cards it got."""
    talon, discards = state.talon, state.discards
    drawn: Cards = talon[:PENALTY]
    talon = talon[PENALTY:]
    if (owed := PENALTY - len(drawn)) and discards:
        events.append(event("new_talon", size=len(discards)))
        fresh, discards = shuffle(discards), ()
        drawn, talon = drawn + fresh[:owed], fresh[owed:]
    events.append(event("draw", {seat: drawn}, seat=seat, count=len(drawn)))
    hands = put(state.hands, seat, state.hands[seat] + drawn)
    return replace(state, hands=hands, talon=talon, discards=discards), len(drawn)


def end_as_it_stands(state: BluffState) -> BluffState:
    state = _count_cards_left(discard_pile(state))
    return finish(state, tuple(map(len, state.hands)))


def finish(state: BluffState, in_hand: tuple[int, ...] = ()) -> BluffState:
    """Seats that are level on deals are placed by `cards_left`, or else by the cards `in_hand`."""
    held = state.cards_left or in_hand or (0,) * len(state.wins)
    scores = [
        (0, state.left.index(seat), 0) if seat in state.left else (1, won, -held[seat])
        for seat, won in enumerate(state.wins)
    ]
    return replace(state, places=places_by(scores), turn=None, awaited=())


def _count_cards_left(state: BluffState) -> BluffState:
    if not state.fewest_cards:
        return state
    held = zip(state.cards_left, state.hands, strict=True)
    return replace(state, cards_left=tuple(before + len(hand) for before, hand in held))


def _end_deal(
    state: BluffState, winner: int | None, shuffle: Shuffle, events: list[Event]
) -> BluffState:
    events.append(event("deal_over", deal=state.deal, winner=winner))
    wins = tuple(won + (seat == winner) for seat, won in enumerate(state.wins))
    state = _count_cards_left(replace(state, wins=wins, previous_winner=winner))
    if max(wins) >= state.first_to if state.first_to else state.deal >= state.deals:
        return finish(state)
    return deal(replace(state, dealer=next_seat(state.dealer, state.in_play)), shuffle, events)
