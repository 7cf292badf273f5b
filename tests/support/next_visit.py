"""Who comes next to a correspondence match, and what the sharp bot would do in their place."""

from random import Random

from games.bots import BOTS
from games.bots.contract import Sight
from games.engine.records import moments
from games.models import Match
from games.rules.events import seen
from tests.support.matches import table_of


def next_visit(match_id):
    """The step, the seat and its move, or None at the end. A card may be one to queue."""
    table = table_of(match_id)
    if table.wait is None:
        return None
    seat, rules = table.wait.seats[0], table.rules
    past = moments(Match.objects.get(pk=match_id))
    history = [seen(happened, (seat,)) for moment in past for happened in moment.events]

    def choose(state):
        sight = Sight.of(rules, state, seat, table.options, history)
        return BOTS[table.game]["sharp"](sight, Random(table.step)).move

    move = choose(table.state)
    if move == rules.waive_move and table.wait.has_turn(seat):
        move = choose(rules.apply(table.state, None, "proceed", tuple)[0])
    return table.step, seat, move
