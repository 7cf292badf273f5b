"""Asks a bot or the coach for a move. They are given what a member in that seat knows."""

from collections.abc import Sequence
from random import SystemRandom

from games.bots import BOTS
from games.bots.contract import Choice, Sight
from games.catalog import CATALOG
from games.engine.bot_chance import chance_of
from games.engine.table import Table
from games.engine.table_actions import check_hint
from games.models import Match, Move, TableEvent
from games.rules.events import Json, seen


def choice_of(bot: str, table: Table, seat: int) -> Choice:
    history: Sequence[Json] = history_of(table, seat)
    is_bot = bool(table.seats[seat].bot)
    if is_bot and table.practice:  # Any such match can become a duel's deal.
        history = CATALOG[table.game].contest.steady(history, table.size)
    sight = Sight.of(table.rules, table.state, seat, table.options, history)
    chance = chance_of(table, seat, "move") if is_bot else SystemRandom()
    return BOTS[table.game][bot](sight, chance)


def stand_in_at(game: str) -> str:
    """The bot that stands in: the middle of the ladder, if the game has one."""
    return "badger" if "badger" in BOTS[game] else "plain"


def hint_for(table: Table, member_id: int) -> Choice:
    check_hint(table, member_id)
    if table.onlookers is not None:
        Match.objects.filter(pk=table.id, hinted=False).update(hinted=True)
    return choice_of("sharp", table, table.seated(member_id))


def history_of(table: Table, seat: int) -> list[Json]:
    """Every event of the deals so far, as the seat saw it."""
    opening = TableEvent.objects.filter(match_id=table.id, events__0__public__code="started")
    moves = Move.objects.filter(match_id=table.id, step__lte=table.step)
    batches = [*opening.values_list("events", flat=True), *moves.values_list("events", flat=True)]
    return [seen(happened, (seat,)) for events in batches for happened in events]
