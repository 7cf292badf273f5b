"""Bluffstopp: shed your cards face down, each claimed higher than the last in the same suit.

Options: `hand_size`; `must_play` refuses `pass` to a seat that holds a card that fits;
`self_challenge` lets a layer challenge their own card; the match is `deals` deals, or with
`first_to` ends when a seat has won that many; `fewest_cards` places seats that are level on deals
by the cards that they were left with; a `head_start` is fewer cards in every deal.
"""

from collections.abc import Collection
from dataclasses import replace
from random import Random

from games.rules.bluffstopp import moves, rounds
from games.rules.bluffstopp.state import BluffState, option_fields
from games.rules.cards import ACE, SUITS, Shuffle, rank, suit
from games.rules.contract import Game, Refused, Wait
from games.rules.events import Event, Json, event
from games.rules.notation import parse
from games.rules.options import HeadStart, Option, Options, switch
from games.rules.seating import cut_for_dealer, round_from

FEW_CARDS = 2


class Bluffstopp(Game[BluffState]):
    key = "bluffstopp"
    name = "Bluffstopp"
    seats = range(3, 7)
    options = (
        Option("hand_size", 6, (6, 7)),
        switch("must_play"),
        switch("self_challenge"),
        Option("deals", 1, tuple(range(1, 21))),
        Option("first_to", None, (None, *range(1, 11))),
        switch("fewest_cards"),
        HeadStart(most=3),
    )
    seat_moves = frozenset({"lay _ as _", "pass", "challenge", "allow"})
    table_moves = frozenset({"proceed"})
    blind_moves = frozenset({"challenge", "allow"})
    orders = ("challenge_held",)
    state_type = BluffState

    def standing(self, state: BluffState, seat: int) -> int:
        """Seats rank by deals won, then by the fewest cards in hand."""
        return 100 * state.wins[seat] - len(state.hands[seat])

    def in_play(self, state: BluffState) -> tuple[int, ...]:
        return state.in_play

    def wait(self, state: BluffState) -> Wait:
        if state.awaited:
            layer, _, claim = state.pile[-1]
            held = len(state.hands[layer])
            return Wait(
                "hold",
                round_from(layer, state.awaited),
                state.pile_since,
                next_seat=state.turn,
                last_card=held == 0,
                high_stakes=held <= FEW_CARDS or rank(claim) == ACE,
            )
        assert state.turn is not None, "with no hold and no turn the round has ended"
        after_result = state.previous_winner is not None and not state.cards_laid
        return Wait(
            "turn",
            (state.turn,),
            state.pile_since,
            after_result,
            after_challenge=state.shown is not None,
        )

    def check_fresh(self, state: BluffState, move: str, seen_step: int) -> None:
        if move == "challenge" and seen_step < state.pile_since:
            beaten_to_it = seen_step < state.challenged_at
            raise Refused("already_challenged" if beaten_to_it else "no_longer_on_top")
        super().check_fresh(state, move, seen_step)

    def why_queue_dropped(self, codes: Collection[str]) -> str:
        return "challenged" if "challenge" in codes else "changed"

    def view(self, state: BluffState, eyes: Collection[int]) -> Json:
        return {
            "deal": state.deal,
            "dealer": state.dealer,
            "previous_winner": state.previous_winner,
            "turn": state.turn,
            "hold": list(state.awaited),
            "pile": [
                {"seat": seat, "claim": claim, "card": card if seat in eyes else None}
                for seat, card, claim in state.pile
            ],
            "claims": {
                "suits": suit(state.pile[-1][2]) if state.pile else SUITS,
                "ranks": "".join(dict.fromkeys(claim[0] for claim in state.claims)),
            },
            "talon": len(state.talon),
            "discards": len(state.discards),
            "seats": [
                {
                    "cards": len(hand),
                    "wins": state.wins[seat],
                    "cards_left": state.cards_left[seat] if state.fewest_cards else None,
                    "passed": seat in state.passed,
                    "in_play": seat not in state.left,
                    "hand": list(hand) if seat in eyes else None,
                }
                for seat, hand in enumerate(state.hands)
            ],
            "challenge": _latest_challenge(state),
            "winning_card": _winning_card(state),
        }

    def missed_move(self, state: BluffState, seat: int, chance: Random) -> str:
        # Under must_play a pass would tell everybody that the seat holds nothing that fits.
        if state.pile and not state.must_play:
            return "pass"
        return f"lay {chance.choice(state.hands[seat])} as {chance.choice(state.claims)}"

    def ordered_move(self, state: BluffState, seat: int, given: Collection[str]) -> str | None:
        holds_it = seat in state.awaited and state.pile[-1][2] in state.hands[seat]
        return "challenge" if holds_it and "challenge_held" in given else None

    def _start(
        self, seats: int, options: Options, shuffle: Shuffle, events: list[Event]
    ) -> BluffState:
        dealer = cut_for_dealer(seats, shuffle, events)
        none = (0,) * seats
        cards_left = none if options["fewest_cards"] else ()
        state = BluffState(
            **option_fields(options), wins=none, cards_left=cards_left, dealer=dealer
        )
        return rounds.deal(state, shuffle, events)

    def _end(self, state: BluffState) -> BluffState:
        return rounds.end_as_it_stands(state)

    def _legal(self, state: BluffState, seat: int) -> list[str]:
        legal = []
        if seat == state.turn:
            if not state.awaited:
                claims = state.claims
                legal = [f"lay {card} as {claim}" for card in state.hands[seat] for claim in claims]
            if state.pile and not state.is_bound_to_play(seat):
                legal.append("pass")
        if seat in state.awaited:
            legal.append("allow")
        if state.may_challenge(seat):
            legal.append("challenge")
        return legal

    def _apply(
        self, state: BluffState, seat: int | None, move: str, shuffle: Shuffle, events: list[Event]
    ) -> BluffState:
        if seat is None:
            if not state.awaited:
                raise Refused("no_hold")
            events.append(event("proceed"))
            state = replace(state, awaited=())
        elif move == "pass":
            state = moves.pass_(state, seat, events)
        elif move == "allow":
            state = moves.allow(state, seat, events)
        elif move == "challenge":
            state = moves.challenge(state, seat, shuffle, events)
        elif move == "leave":
            state = moves.leave(state, seat, shuffle, events)
        else:
            _, (card, claim) = parse(move)
            state = moves.lay(state, seat, card, claim, events)
        return rounds.end_round_if_over(state, shuffle, events)


def _latest_challenge(state: BluffState) -> Json | None:
    if state.shown is None:
        return None
    seat, layer, card, claim, drawn = state.shown
    loser = seat if card == claim else layer
    return {
        "seat": seat,
        "layer": layer,
        "card": card,
        "claim": claim,
        "loser": loser,
        "drawn": drawn,
    }


def _winning_card(state: BluffState) -> str | None:
    """The card that ended the match unchallenged. It is the last that went to the discards."""
    played_out = state.places is not None and len(state.in_play) > 1 and not state.ended
    won_by_a_card = state.previous_winner is not None and state.shown is None
    return state.discards[-1] if played_out and won_by_a_card else None
