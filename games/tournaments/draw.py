"""Who meets whom: in a round that is being made, and in a league's later rounds.

Seating a round can take a third of a second, so the worker draws the later rounds, and keeps
them in Redis under a key that changes with anything that they depend on.
"""

import logging
from collections.abc import Collection, Sequence
from hashlib import sha256

from celery import current_app
from django.core.cache import caches
from django.db.models import F

from accounts.models import Block
from games.engine import broadcast
from games.models import Tournament
from games.rules import GAMES
from games.tournaments.overview import Overview
from games.tournaments.seating import Pair, Table, seat_round
from games.wording.durations import DAY

ROUNDS_AHEAD = 12
KEPT_SECONDS = 30 * DAY
# A request that was lost can be made again after this.
ASK_AGAIN_SECONDS = 10

logger = logging.getLogger(__name__)


def blocks_among(players: Collection[int]) -> list[Pair]:
    blocks = Block.objects.filter(blocker__in=players, blocked__in=players)
    return sorted(blocks.values_list("blocker", "blocked"))


def draw_round(
    tournament: Tournament,
    players: Collection[int],
    earlier: Sequence[Sequence[Table]],
    apart: Collection[Pair],
) -> list[Table]:
    """The tables of the round after `earlier`. The same arguments always give the same tables."""
    number = len(earlier) + 1
    allowed = GAMES[tournament.game_of(number)].seats
    size = min(max(tournament.table_size, allowed[0]), allowed[-1])
    if number > tournament.round_count:
        size = len(players)
    return seat_round(players, size, allowed, earlier, apart, tournament.pk)


def later_tables(overview: Overview) -> dict[int, list[Table]]:
    """By round, the tables if the field stays. Empty until the worker has drawn them."""
    if not _rounds_to_draw(overview):
        return {}
    key = _key(overview, blocks_among(overview.present))
    drawn: dict[int, list[Table]] | None = caches["redis"].get(key)
    if drawn is None:
        _ask_worker(overview.tournament.pk, key)
    return drawn or {}


def later_opponents(overview: Overview, member_id: int | None) -> dict[int, Table]:
    return opponents_in(later_tables(overview), member_id) if member_id in overview.present else {}


def opponents_in(drawn: dict[int, list[Table]], member_id: int | None) -> dict[int, Table]:
    """By round, whom the member meets."""
    return {
        number: [other for other in table if other != member_id]
        for number, tables in drawn.items()
        for table in tables
        if member_id in table
    }


def draw_later_rounds(tournament_id: str) -> None:
    """Draws them for the field as it is now, and makes open pages redraw."""
    tournament = Tournament.objects.get(pk=tournament_id)
    overview = Overview(tournament)
    numbers, apart = _rounds_to_draw(overview), blocks_among(overview.present)
    key = _key(overview, apart)
    if not numbers or caches["redis"].get(key) is not None:
        return
    seatings = overview.seatings
    for _ in numbers:
        seatings.append(draw_round(tournament, overview.present, seatings, apart))
    caches["redis"].set(key, {number: seatings[number - 1] for number in numbers}, KEPT_SECONDS)
    Tournament.objects.filter(pk=tournament_id).update(revision=F("revision") + 1)
    broadcast.announce({"tournament": tournament_id})


def _rounds_to_draw(overview: Overview) -> range:
    tournament, made = overview.tournament, len(overview.rounds)
    if tournament.is_evening or tournament.is_over or len(overview.present) <= 1:
        return range(0)
    return range(made + 1, min(made + ROUNDS_AHEAD, tournament.round_count) + 1)


def _key(overview: Overview, apart: list[Pair]) -> str:
    tournament = overview.tournament
    plan = tournament.games, tournament.table_size, _rounds_to_draw(overview)
    basis = repr((plan, sorted(overview.present), apart))
    return f"draw:{tournament.pk}:{sha256(basis.encode()).hexdigest()}"


def _ask_worker(tournament_id: str, key: str) -> None:
    if caches["redis"].add(f"asked:{key}", True, ASK_AGAIN_SECONDS):
        try:
            current_app.send_task("games.tasks.draw_later_rounds", [tournament_id], retry=False)
        except Exception as error:
            logger.warning("Left a league's later rounds undrawn: %r", error)
