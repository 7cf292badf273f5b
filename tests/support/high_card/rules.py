"""High Card: each seat is dealt two cards and shows one, in turn. The highest wins.

The ace of spades may not be shown. With `low_wins` the lowest card wins.
"""

from dataclasses import dataclass, replace

from games.rules.cards import DECK, Cards, rank
from games.rules.contract import Game, Refused, State, Wait
from games.rules.events import event
from games.rules.notation import LEAVE, parse
from games.rules.options import switch
from games.rules.seating import deal_out, places_by, put

BARRED = "AS"


@dataclass(frozen=True, kw_only=True)
class HighCardState(State):
    hands: tuple[Cards, ...]
    shown: tuple[str | None, ...]
    left: tuple[int, ...] = ()
    turn: int = 0
    turn_since: int = 0
    low_wins: bool = False


class HighCard(Game[HighCardState]):
    key = "high-card"
    name = "High Card"
    seats = range(2, 5)
    options = (switch("low_wins"),)
    seat_moves = frozenset({"show _"})
    state_type = HighCardState

    def in_play(self, state):
        return tuple(seat for seat in range(len(state.hands)) if seat not in state.left)

    def wait(self, state):
        return Wait("turn", (state.turn,), state.turn_since)

    def view(self, state, eyes):
        return {
            "seats": [
                {"hand": list(hand) if seat in eyes else None, "shown": state.shown[seat]}
                for seat, hand in enumerate(state.hands)
            ]
        }

    def missed_move(self, state, seat, chance):
        return chance.choice(self._legal(state, seat))

    def _start(self, seats, options, shuffle, events):
        hands, _ = deal_out(shuffle(DECK), range(seats), seats, 2)
        events.append(event("deal", dict(enumerate(hands)), deal=1))
        return HighCardState(hands=hands, shown=(None,) * seats, **options)

    def _legal(self, state, seat):
        hand = state.hands[seat] if seat == state.turn else ()
        return [f"show {card}" for card in hand if card != BARRED]

    def _apply(self, state, seat, move, shuffle, events):
        if move == LEAVE:
            events.append(event("leave", seat=seat))
            state = replace(state, left=(*state.left, seat))
        else:
            _, (card,) = parse(move)
            if seat != state.turn:
                raise Refused("not_your_turn")
            if card not in state.hands[seat]:
                raise Refused("not_in_hand")
            if card == BARRED:
                raise Refused("barred_card")
            events.append(event("show", seat=seat, card=card))
            state = replace(state, shown=put(state.shown, seat, card))
        playing = self.in_play(state)
        to_show = [each for each in playing if state.shown[each] is None]
        if len(playing) == 1 or not to_show:
            scores = [_score(state, each) for each in range(len(state.hands))]
            return replace(state, places=places_by(scores))
        if to_show[0] != state.turn:
            return replace(state, turn=to_show[0], turn_since=state.step)
        return state


def _score(state, seat):
    if seat in state.left:
        return 0, state.left.index(seat)
    value = rank(card) if (card := state.shown[seat]) else 0
    return 1, -value if state.low_wins else value
