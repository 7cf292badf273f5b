"""What a bot or the coach is given: the same as a member in that seat."""

from random import SystemRandom

from games.bots import BOTS
from games.bots.contract import Choice, Sight
from games.queries.log import history_of
from games.refusals import Refusal
from games.table.table import Table


def choice_of(bot: str, table: Table, seat: int) -> Choice:
    sight = Sight.of(table.rules, table.state, seat, table.options, history_of(table, seat))
    return BOTS[table.game][bot](sight, SystemRandom())


def hint_for(table: Table, member_id: int) -> Choice:
    seat = table.playing_seat(member_id)
    if not table.practice:
        raise Refusal("no_coach")
    if seat not in table.running_wait().seats:
        raise Refusal("no_hint")
    return choice_of("sharp", table, seat)
