"""How often a seat bluffs and is caught, and how often its challenges are right."""

from collections import Counter, defaultdict
from collections.abc import Iterable

from games.catalog.played import Made
from games.rules.notation import parse


def count(moves: Iterable[Made]) -> dict[int, Counter[str]]:
    """Counts only the moves that a player chose.

    A card laid for a missed turn is not their bluff, nor is a standing order's challenge theirs.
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
