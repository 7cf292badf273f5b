"""The help that players have been given in a friendly tournament, as each table gets it."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from games.catalog import CATALOG
from games.engine.creating import Occupant
from games.engine.setup import Setup, checked_options
from games.models import GivenHelp, Tournament
from games.refusals import Refusal
from games.rules.options import HEAD_START


def help_in(tournament: Tournament) -> dict[int | None, GivenHelp]:
    """By member. A rated tournament has none."""
    given = GivenHelp.objects.filter(**tournament.owner_of_help)
    return {} if tournament.rated else {each.member_id: each for each in given}


def with_help(
    setup: Setup, sitters: Sequence[Occupant], given: dict[int | None, GivenHelp]
) -> tuple[Setup, list[Occupant]]:
    """The setup for just these sitters, with their head starts, and the sitters with hints."""
    setup = replace(setup, seats=len(sitters))
    helps = [given.get(sitter.member_id) or GivenHelp() for sitter in sitters]
    if any(each.size for each in helps):
        sizes = [0, *CATALOG[setup.game].head_start_sizes(setup.options)]
        numbers = [sizes[min(each.size, len(sizes) - 1)] for each in helps]
        with suppress(Refusal):  # A table with a stake takes no head start.
            options = {**setup.options, HEAD_START: numbers}
            setup = replace(setup, options=checked_options(setup.game, setup.seats, options))
    return setup, [s._replace(hints=each.hints) for s, each in zip(sitters, helps, strict=True)]
