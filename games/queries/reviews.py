"""Gathers all that a review needs of a finished match."""

from collections import Counter

from games.catalog.played import Played
from games.engine.caller import Caller
from games.models import Match
from games.queries.figures import tallies
from games.queries.records import moments
from games.wording.seats import distinct_names


def played_match(match: Match, caller: Caller) -> Played:
    """The match's seats should be prefetched with their members."""
    seats = list(match.seats.all())
    moves = list(match.moves.values_list("step", "at", "missed"))
    # A former member is an anonymous seat: a career would tie their matches together.
    named = {s.number: s.member.pk for s in seats if s.member and not s.member.deleted_at}
    careers = tallies(caller, list(named.values()))
    shown = match.events.filter(only_for=None).values_list("step", "events")
    return Played(
        options=match.options,
        names=distinct_names(seats),
        moments=list(moments(match)),
        times=[match.started_at or match.created_at, *(at for _, at, _ in moves)],
        missed=frozenset(step for step, _, missed in moves if missed),
        table_events=[(step, each["public"]) for step, events in shown for each in events],
        careers=[
            careers[named[seat.number], match.game] if seat.number in named else Counter()
            for seat in seats
        ],
    )
