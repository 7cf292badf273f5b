"""The live regions of a tournament's page for one reader, as a feed takes them.

Only the board reads the database, so one more reader costs no query.
"""

from collections.abc import Mapping
from typing import NamedTuple

from accounts.models import Member
from games.live.feeds import Values
from games.models import Entrant, Visibility
from games.tournaments.draw import opponents_in
from games.tournaments.listing import first_reached
from games.tournaments.pages.board import Board, TableRow
from games.tournaments.payloads import call_url_for

# A large field is cut short until the reader asks for all of it.
MOST_PLAYERS = 32
MOST_TABLES = 8


class Reader(NamedTuple):
    member: Member | None
    asked: Mapping[str, str]
    """The page's query: the past `round` to show, and whether to show `all` of a large field."""
    may_be_guest: bool

    @property
    def id(self) -> int:
        return self.member.pk if self.member else 0


def regions_for(board: Board, reader: Reader) -> dict[str, Values]:
    tournament = board.tournament
    whole: Values = {"board": board, "tournament": tournament}
    runs_it = tournament.is_run_by(reader.member) and not tournament.is_over
    you = _your_part(board, reader)
    return {
        "tournaments/about.html": whole,
        "tournaments/state.html": whole,
        "tournaments/your_place.html": {"place": _your_place(board, reader)},
        "tournaments/your_part.html": {"you": you},
        "tournaments/description.html": {"description": tournament.description},
        "tournaments/standings.html": {"standings": _standings(board, reader)},
        "tournaments/rounds.html": {"rounds": _rounds(board, reader)},
        "tournaments/organise.html": {"organises": True, **whole} if runs_it else {},
        "tournaments/ways_out.html": {"ways_out": _ways_out(board, reader, you["is_entered"])},
    }


def _your_part(board: Board, reader: Reader) -> Values:
    tournament, overview, member = board.tournament, board.overview, reader.member
    entrant, runs_it = overview.entrants.get(reader.id), tournament.is_run_by(member)
    state = entrant.state if entrant else ""
    is_entered = state == Entrant.State.ENTERED
    if is_entered and reader.id in overview.left_out:
        state = "left_out"
    elif is_entered and tournament.is_evening and reader.id in overview.present:
        state = "present"
    following = tournament.is_over and first_reached(tournament, board.successors, member)
    has_call = (is_entered or runs_it) and (board.check_in_is_open or not tournament.is_evening)
    is_new = entrant is not None and is_entered and entrant.checked_in_at is None
    return {
        "tables": [] if board.is_dealt_ahead else board.sitting.get(reader.id, []),
        "state": state,
        "is_entered": is_entered,
        "is_arriving": is_new and board.check_in_is_open,
        "is_visitor": member is None,
        "is_barred": bool(member and member.is_guest and not tournament.is_open_to_guests),
        "may_be_guest": reader.may_be_guest and tournament.is_open_to_guests,
        "has_round": overview.has_round_for(reader.id) or _is_awaited(board, reader),
        "in_final": overview.in_final(reader.id),
        "call_url": call_url_for(tournament, entrant, runs_it)
        if has_call and not tournament.is_over
        else "",
        "following": following and following.get_absolute_url(),
        "runs_it": runs_it,
        "may_start": runs_it and board.is_planned and board.has_enough(),
        "has_company": runs_it and bool(board.unanswered or len(overview.entered) > 1),
        "may_watch": tournament.is_evening
        and bool(overview.going)
        and not board.is_dealt_ahead
        and tournament.visibility != Visibility.PRIVATE,
        "id": tournament.pk,
        "path": tournament.get_absolute_url(),
        "is_evening": tournament.is_evening,
        "is_planned": board.is_planned,
        "is_over": tournament.is_over,
        "is_paused": tournament.paused,
        "has_time": tournament.starts_at is not None,
        "has_begun": board.made > 0,
        "rounds_to_come": board.rounds_to_come,
        "final_is_next": board.made >= tournament.round_count,
    }


def _is_awaited(board: Board, reader: Reader) -> bool:
    return board.is_dealt_ahead and reader.id in board.sitting


def _your_place(board: Board, reader: Reader) -> tuple[int, int, float | None] | None:
    """The place, the number of players, and the points if the standings may leave them out."""
    row, count = board.placed.get(reader.id), len(board.standings)
    return (row.place, count, row.points if count > MOST_PLAYERS else None) if row else None


def _standings(board: Board, reader: Reader) -> Values:
    everybody = board.standings if board.made else board.field
    rows = everybody if "all" in reader.asked else everybody[:MOST_PLAYERS]
    is_listed = board.made and any(row.id == reader.id for row in rows)
    return {
        "yours": reader.id if is_listed else None,
        "rows": rows,
        "count": len(everybody),
        "has_begun": board.made > 0,
        "by_final": bool(board.overview.placed_by_final),
        "is_over": board.tournament.is_over,
    }


def _rounds(board: Board, reader: Reader) -> Values:
    """Past rounds are shown one at a time, so that the page does not grow with them."""
    tournament, made = board.tournament, board.overview.rounds
    shown = [
        each.number
        for each in made
        if each is board.last or not each.ended_at or str(each.number) == reader.asked.get("round")
    ]
    opponents = opponents_in(board.later_tables, reader.id)
    varies = len(board.games) > 1
    lists_later = varies or not tournament.is_evening
    return {
        "shown": [(board.round(n), *_tables(board, n, reader)) for n in reversed(shown)],
        "others": [each.number for each in made if each.number not in shown],
        "shows_all": "all" in reader.asked,
        "later": [
            (board.round(n), [board.name(each) for each in opponents.get(n, ())])
            for n in (board.later_rounds if lists_later else ())
        ],
        "has_opponents": bool(opponents),
        "hidden": not made and (tournament.is_over or not lists_later),
        "games_vary": varies,
        "is_evening": tournament.is_evening,
        "is_private": tournament.visibility == Visibility.PRIVATE,
    }


def _tables(board: Board, number: int, reader: Reader) -> tuple[list[tuple[TableRow, bool]], int]:
    """A round's tables with the reader's own first, and how many it has in all."""
    tables = board.tables_of(number)
    own = board.tables_by_player(number).get(reader.id)
    first = tables if "all" in reader.asked else tables[:MOST_TABLES]
    others = [(table, False) for table in first if table is not own]
    return [(own, True), *others] if own else others, len(tables)


def _ways_out(board: Board, reader: Reader, is_entered: bool) -> Values:
    tournament = board.tournament
    return {
        "may_leave": is_entered and board.rounds_to_come,
        "is_regular": reader.id in board.regulars,
        "id": tournament.pk,
        "has_begun": board.made > 0,
        "is_weekly": tournament.weekly,
    }
