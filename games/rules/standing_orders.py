"""What the club does for a seat at a correspondence pace, and whom it asks about a hold."""

from collections.abc import Collection, Mapping
from typing import Any, Literal, NamedTuple

from games.rules.contract import Game, Wait

Ask = Literal["always", "default", "quiet"]


class Orders(NamedTuple):
    """One seat's standing orders."""

    ask: Ask = "default"
    given: frozenset[str] = frozenset()
    """The games' `orders` that are switched on."""

    def changed(self, choices: Mapping[str, Any]) -> "Orders":
        """A copy with `choices` applied. Their keys are `ask` or the orders' names."""
        switches = choices.keys() - {"ask"}
        given = (self.given - switches) | {name for name in switches if choices[name]}
        return Orders(choices.get("ask", self.ask), given)


def offered(game: Game[Any]) -> Orders:
    """The orders that save most visits. The page suggests them."""
    return Orders("quiet", frozenset(game.orders))


def next_ordered(
    game: Game[Any], state: Any, orders: Mapping[int, Orders]
) -> tuple[int, str] | None:
    """The first awaited seat whose orders make a move for it, and that move."""
    for seat in game.wait(state).seats:
        if seat in orders and (move := game.ordered_move(state, seat, orders[seat].given)):
            return seat, move
    return None


def let_go(hold: Wait, orders: Mapping[int, Orders], away: Collection[int] = ()) -> list[int]:
    """The seats for which the club allows a new hold. Only human seats have `orders`."""
    always, quiet = ([s for s in orders if orders[s].ask == ask] for ask in ("always", "quiet"))
    to_ask = asked(hold, orders, always, away, quiet)
    return [seat for seat in hold.seats if seat in orders and seat not in to_ask]


def asked(
    hold: Wait,
    humans: Collection[int],
    ask_always: Collection[int],
    away: Collection[int] = (),
    quiet: Collection[int] = (),
) -> list[int]:
    """The human seats that a new hold waits for: at least one, so that a bluff can be caught."""
    opponents = [seat for seat in hold.seats if seat in humans]
    by_order = [
        seat
        for seat in opponents
        if seat == hold.next_seat
        or seat in ask_always
        or (hold.last_card if seat in quiet else hold.high_stakes)
    ]
    present = [seat for seat in opponents if seat not in away]
    if by_order:
        return [seat for seat in by_order if seat in present] or by_order[:1]
    return (present or opponents)[:1]
