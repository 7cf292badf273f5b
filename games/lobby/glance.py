"""What a row in the lobby says of a running match. It is made from what an onlooker sees."""

from django.db.models import OuterRef, Subquery

from games.catalog import CATALOG
from games.catalog.entry import Glimpse
from games.lists.match_rows import MatchRow
from games.models import Move
from games.rules import GAMES
from games.rules.events import Event, Json
from games.wording.seats import distinct_names

_WAITING = {move for game in GAMES.values() for move in (game.waive_move, *game.table_moves)}


def last_move_events() -> Subquery:
    """For a query of seats: the events of the match's last move that did more than wait."""
    moves = Move.objects.filter(match=OuterRef("match")).exclude(move__in=_WAITING)
    return Subquery(moves.order_by("-step").values("events")[:1])


def glance(
    match: MatchRow, seat: int, snapshot: Json | None, events: list[Event] | None
) -> list[str]:
    """The deal, the score with this seat's first, and the last move."""
    describe = CATALOG[match.game].glance
    if describe is None or snapshot is None:
        return []
    view = match.rules.view(match.rules.load(snapshot), ())
    order = sorted(range(match.size), key=lambda number: number != seat)
    names = distinct_names(match.seats)
    last = [happened["public"] for happened in events or ()]
    return describe(Glimpse(view, match.options, order, names, last))
