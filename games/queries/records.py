"""A match rebuilt from its Move and Talon rows: its moments, its record and what a review needs."""

from collections import Counter
from collections.abc import Iterator, Sequence
from datetime import datetime

from django.utils import translation

from games.catalog.played import Played
from games.engine.caller import Caller
from games.models import Match, Move, Status
from games.queries.figures import tallies
from games.refusals import Refusal
from games.rules.events import Json
from games.rules.fair_shuffle import METHOD
from games.rules.record import FORMAT
from games.rules.replay import Moment, RecordedShuffles, replay, replay_from
from games.wording.seats import distinct_names


def moments(match: Match, moves: Sequence[Move] | None = None) -> Iterator[Moment]:
    """Every moment from the first deal on, hidden cards and all."""
    # Moves are read first: in a running match, every shuffle that they need is then there.
    made = [(move.seat, move.move) for move in (match.moves.all() if moves is None else moves)]
    shuffles = RecordedShuffles([tuple(talon.cards.split()) for talon in match.talons.all()])
    if match.tried_from:
        opening = Moment(match.rules.load(match.opening.state), None, None, match.opening.events)
        return replay_from(match.rules, opening, shuffles, made)
    return replay(match.rules, match.size, match.options, shuffles, made)


def record_of(match: Match) -> Json:
    if match.status != Status.FINISHED or not match.started_at or not match.ended_at:
        raise Refusal("not_finished")
    if match.tried_from:
        raise Refusal("tried_again")
    seats = list(match.seats.select_related("member"))
    # A record is the same file whoever downloads it.
    with translation.override(None):
        names = distinct_names(seats)
    return {
        "format": FORMAT,
        "id": match.id,
        "game": match.game,
        "rules": match.rules_version,
        "options": match.stored_options,
        "pace": match.pace,
        "started_at": match.started_at.isoformat(),
        "ended_at": match.ended_at.isoformat(),
        "seats": names,
        "shuffles": [talon.cards for talon in match.talons.all()],
        "moves": [_recorded(**row) for row in match.moves.values("seat", "move", "at", "missed")],
        "places": [seat.place for seat in seats],
        "proof": {
            "method": METHOD,
            "commitment": match.commitment,
            "seed": match.seed,
            "entropy": [seat.entropy for seat in seats],
        },
    }


def _recorded(seat: int | None, move: str, at: datetime, missed: bool) -> Json:
    recorded: Json = {"seat": seat, "move": move, "at": at.isoformat()}
    return {**recorded, "missed": True} if missed else recorded


def played_match(match: Match, caller: Caller) -> Played:
    """The match's seats should be prefetched with their members."""
    seats = list(match.seats.all())
    moves = list(match.moves.values_list("step", "at", "missed", "ordered"))
    # A former member is an anonymous seat: a career would tie their matches together.
    named = {s.number: s.member.pk for s in seats if s.member and not s.member.deleted_at}
    careers = tallies(caller, list(named.values()))
    shown = match.events.filter(only_for=None).values_list("step", "events")
    return Played(
        options=match.options,
        names=distinct_names(seats),
        moments=list(moments(match)),
        times=[match.started_at or match.created_at, *(at for _, at, _, _ in moves)],
        missed=frozenset(step for step, _, missed, _ in moves if missed),
        ordered=frozenset(step for step, _, _, ordered in moves if ordered),
        table_events=[(step, each["public"]) for step, events in shown for each in events],
        careers=[
            careers[named[seat.number], match.game] if seat.number in named else Counter()
            for seat in seats
        ],
    )
