"""Another way in which the cards could lie, for all that one seat can see."""

from dataclasses import replace

from games.rules.cards import DECK


def redeal(game, state, seat, rng):
    """The state with every card that `seat` cannot see dealt anew. None is an onlooker."""
    return _REDEALS[game.key](state, seat, rng)


def _dealer(cards, rng):
    """Gives as many of these cards, in a new order, as it is shown."""
    deck = rng.sample(cards, len(cards))
    return lambda old: tuple(deck.pop() for _ in old)


def _hands(state, seat, anew):
    return tuple(hand if owner == seat else anew(hand) for owner, hand in enumerate(state.hands))


def _stop_the_bus(state, seat, rng):
    visible = {*state.middle, *(() if seat is None else state.hands[seat])}
    anew = _dealer([card for card in DECK if card not in visible], rng)
    return replace(state, hands=_hands(state, seat, anew))


def _bluffstopp(state, seat, rng):
    visible = {card for layer, card, _ in state.pile if layer == seat}
    visible.update(() if seat is None else state.hands[seat])
    # Once the match is over, the card that ended it is turned over.
    last = state.discards[-1:] if state.places else ()
    anew = _dealer([card for card in DECK if card not in {*visible, *last}], rng)
    return replace(
        state,
        hands=_hands(state, seat, anew),
        talon=anew(state.talon),
        discards=anew(state.discards[: len(state.discards) - len(last)]) + last,
        pile=tuple(
            (layer, card if layer == seat else anew([card])[0], claim)
            for layer, card, claim in state.pile
        ),
    )


def _stress(state, seat, rng):
    anew = _dealer([*state.draw[0], *state.draw[1], *state.reserve], rng)
    return replace(state, draw=tuple(map(anew, state.draw)), reserve=anew(state.reserve))


_REDEALS = {"stop-the-bus": _stop_the_bus, "bluffstopp": _bluffstopp, "stress": _stress}
