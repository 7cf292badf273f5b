"""Each seat's help in words, and what a waiting room offers its host on the table's terms."""

from typing import NamedTuple

from django import forms
from django.utils.translation import gettext

from games.catalog import CATALOG
from games.catalog.entry import LARGE_TABLE
from games.engine.seat_help import Help, has_fixed_terms, help_of, last_help
from games.engine.setup import checked_options
from games.engine.table import Table
from games.models import RememberedHelp
from games.refusals import Refusal
from games.rules.events import Json
from games.rules.options import HEAD_START, Options, head_starts
from games.tables.level_terms import sitter_of


class HelpForm(forms.Form):
    sitter = forms.CharField(max_length=40)
    head_start = forms.IntegerField(required=False)
    hints = forms.BooleanField(required=False)


class SeatTerms(NamedTuple):
    sitter: str
    given: Help
    words: str
    has_fold: bool
    sizes: list[tuple[int, object, str]]
    """Each head start that the host can choose: its number, its name, and what it gives."""
    earlier: Help
    """What the member had last time, if it has not followed them here."""
    earlier_words: str


def help_words(game: str, given: Help) -> str:
    words = CATALOG[game].head_start
    parts = [words.amount(given.head_start)] if words and given.head_start else []
    return " · ".join([*parts, gettext("Hints")] if given.hints else parts)


def help_badges(game: str, seats: list[Json]) -> list[Json | None]:
    """What the table page shows at each of a payload's seats."""
    words = CATALOG[game].head_start
    return [
        {
            "mark": f"{words.sign}{seat['head_start']}" if words and seat["head_start"] else "",
            "hints": seat["hints"],
            "words": help_words(game, Help(seat["head_start"], seat["hints"])),
        }
        if seat["head_start"] or seat["hints"]
        else None
        for seat in seats
    ]


def seat_terms(table: Table, viewer_id: int | None) -> list[SeatTerms]:
    may_change = _may_change(table, viewer_id)
    earlier = last_help(table) if may_change else {}
    return [
        _seat_terms(table, number, earlier.get(seat.member_id), may_change)
        for number, seat in enumerate(table.seats)
    ]


def terms_context(table: Table, viewer_id: int | None) -> dict[str, object]:
    may_change, seats = _may_change(table, viewer_id), range(len(table.seats))
    rule = CATALOG[table.game].to_the_end
    plays_to_the_end = rule is not None and table.options[rule.option] is not None
    offers_to_the_end = (
        rule is not None
        and may_change
        and (plays_to_the_end or len(seats) >= LARGE_TABLE)
        and _allows(table, {rule.option: rule.value})
    )
    return {
        "helped": bool(head_starts(table.options)) or any(s.state.hints for s in table.seats),
        "plays_to_the_end": plays_to_the_end,
        "to_the_end": rule if offers_to_the_end else None,
    }


def _may_change(table: Table, viewer_id: int | None) -> bool:
    return viewer_id == table.host_id and not has_fixed_terms(table)


def _seat_terms(
    table: Table, seat: int, last: RememberedHelp | None, may_change: bool
) -> SeatTerms:
    entry = CATALOG[table.game]
    given, words = help_of(table, seat), entry.head_start
    sizes: list[tuple[int, object, str]] = []
    earlier = Help()
    if may_change and words and _allows(table, {HEAD_START: [1] * table.size}):
        offered = entry.head_start_sizes(table.options)
        sizes += words.named(offered)
        if given.head_start not in (0, *offered):  # Set by a program, or under other rules.
            sizes.append((given.head_start, words.amount(given.head_start), ""))
    if last and not any(given):
        earlier = Help(
            entry.fitted_head_start(table.options, last.head_start) if sizes else 0, last.hints
        )
    return SeatTerms(
        sitter_of(table, seat),
        given,
        help_words(table.game, given),
        may_change and not table.seats[seat].bot,
        sizes,
        earlier,
        help_words(table.game, earlier),
    )


def _allows(table: Table, more: Options) -> bool:
    try:
        checked_options(table.game, table.size, {**table.options, **more})
    except Refusal:
        return False
    return True
