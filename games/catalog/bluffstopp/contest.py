"""Bluffstopp as a daily deal or a duel: the turns taken to win, or else the cards left."""

from collections.abc import Sequence

from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext

from games.catalog.contest import Contest, Ending, Figures
from games.rules.events import Json, event, seen
from games.rules.options import Options
from games.rules.seating import places_by

DEAL_ENDS = ("deal_over", "end")


def _figures(ending: Ending) -> Figures:
    own = [move for seat, move in ending.moves if seat == ending.seat]
    state, seat = ending.state, ending.seat
    dealt = [state.hand_size - fewer for fewer in state.head_start or [0] * len(state.wins)]
    turns = sum(move.startswith(("lay", "pass")) for move in own)
    return {"turns": turns, **outcome(ending.events, seat, dealt, state.fewest_cards)}


def outcome(
    events: Sequence[Json], seat: int, dealt: Sequence[int], fewest_cards: bool
) -> dict[str, int]:
    """The figures that follow from the events. A migration uses this too.

    Where cards left break ties, `place` replaces the match's, which counts every penalty.
    """
    winners = [happened.get("winner") for happened in events if happened["code"] in DEAL_ENDS]
    held = [_cards_left(events, each, size) for each, size in enumerate(dealt)]
    figures = {"cards_left": held[seat], "deals": len(winners), "wins": winners.count(seat)}
    if fewest_cards:
        scores = [(winners.count(each), -cards) for each, cards in enumerate(held)]
        figures["place"] = places_by(scores)[seat]
    return figures


def _cards_left(events: Sequence[Json], seat: int, dealt: int) -> int:
    """The seat's cards at the end of each deal, added up.

    Challenging a last card is the only way to stop it, so the penalty for that is left out.
    """
    total, held, last_penalty = 0, dealt, 0
    for happened in events:
        code, is_own = happened["code"], happened.get("seat") == seat
        if code in DEAL_ENDS:
            total, held, last_penalty = total + held - last_penalty, dealt, 0
        elif code == "lay":
            held, last_penalty = held - is_own, 0
        elif code == "draw" and is_own:
            held, last_penalty = held + happened["count"], happened["count"]
        elif code == "lead":
            last_penalty = 0
    return total


def _order(figures: Figures) -> tuple[float, ...]:
    """Stored figures may lack `deals` and `wins`."""
    place = min(figures["place"], 2) if figures.get("deals") == 1 else figures["place"]
    return place, -figures.get("wins", 0), figures["turns" if place == 1 else "cards_left"]


def _words(figures: Figures) -> str:
    if figures["place"] == 1:
        turns = figures["turns"]
        words = ngettext("Won in %(turns)d turn", "Won in %(turns)d turns", turns) % figures
    else:
        left = figures["cards_left"]
        words = ngettext("%(count)d card left", "%(count)d cards left", left) % {"count": left}
    if figures.get("deals", 1) == 1:
        return words
    won = ngettext(
        "Place %(place)d, with %(wins)d deal won",
        "Place %(place)d, with %(wins)d deals won",
        figures["wins"],
    )
    return f"{won % figures} · {words}"


def _steady(history: Sequence[Json], seats: int) -> list[Json]:
    """Normalises `allow` events: one from every other seat if a card is unchallenged, else none."""
    steady: list[Json] = []
    for happened in history:
        if happened["code"] in ("allow", "proceed"):
            continue
        if steady and steady[-1]["code"] == "lay" and happened["code"] != "challenge":
            others = [seat for seat in range(seats) if seat != steady[-1]["seat"]]
            steady += [seen(event("allow", seat=seat), ()) for seat in others]
        steady.append(happened)
    return steady


def _has_several_deals(options: Options) -> bool:
    return int(options.get("first_to") or options.get("deals", 1)) > 1


SEVERAL_DEALS = _(
    "Ranked by place, then by deals won. After that, winners go by fewest turns, and the rest "
    "by fewest cards left in all the deals. Challenging a last card costs you nothing."
)

CONTEST = Contest(
    bots=[("badger", ""), ("rabbit", ""), ("fox", "")],
    measure=_(
        "Winners are ranked by fewest turns, and the rest by fewest cards left. "
        "Challenging a last card costs you nothing."
    ),
    other_measure=lambda options: SEVERAL_DEALS if _has_several_deals(options) else None,
    figures=_figures,
    order=_order,
    words=_words,
    moves={
        "lay _ as _": _("laid %(first)s as %(second)s"),
        "pass": _("passed"),
        "challenge": _("challenged"),
    },
    steady=_steady,
)
