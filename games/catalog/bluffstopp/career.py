"""How often a seat bluffs and is caught, and how often its challenges are right."""

from collections import Counter, defaultdict
from collections.abc import Iterable

from games.catalog.played import Made
from games.rules.notation import parse


def count(moves: Iterable[Made]) -> dict[int, Counter[str]]:
    """A card laid for a missed turn was not the player's choice, so it is not their bluff.

    Nor is a challenge that a standing order made counted as theirs.
    """
    figures = defaultdict[int, Counter[str]](Counter)
    layer, bluff, chosen = 0, False, False
    for seat, move, unchosen, _at in moves:
        if seat is None:
            continue
        if move.startswith("lay"):
            _, (card, claim) = parse(move)
            layer, bluff, chosen = seat, card != claim, not unchosen
            figures[seat].update(laid=int(chosen), bluffs=int(bluff and chosen))
        elif move == "challenge" and seat != layer:
            figures[seat].update(challenges=int(not unchosen), right=int(bluff and not unchosen))
            figures[layer].update(caught=int(bluff and chosen))
    return dict(figures)
