"""Reads a finished match for its review."""

from collections import Counter

from games.access.caller import Caller
from games.catalog.played import PlayedMatch
from games.engine.records import moments
from games.history.figures import tallies
from games.models import Match
from games.wording.seats import distinct_names


def played_match(match: Match, caller: Caller) -> PlayedMatch:
    """The match as a game's review reads it. Its seats should be prefetched with their members."""
    seats = list(match.seats.all())
    moves = [*match.moves.values_list("step", "at", "missed", "ordered", "stand_in", named=True)]
    # A deleted member stays anonymous: career figures would link their matches.
    named = {s.number: s.member.pk for s in seats if s.member and not s.member.deleted_at}
    careers = tallies(caller, list(named.values()))
    shown = match.events.filter(only_for=None).values_list("step", "events")
    return PlayedMatch(
        options=match.options,
        names=distinct_names(seats),
        moments=list(moments(match)),
        times=[match.started_at or match.created_at, *(move.at for move in moves)],
        missed=frozenset(move.step for move in moves if move.missed),
        ordered=frozenset(move.step for move in moves if move.ordered),
        stand_in=frozenset(move.step for move in moves if move.stand_in),
        table_events=[(step, each["public"]) for step, events in shown for each in events],
        careers=[
            careers[named[seat.number], match.game] if seat.number in named else Counter()
            for seat in seats
        ],
    )
