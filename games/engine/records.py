"""A match rebuilt from its Move and Talon rows: its moments, its record and what a review needs."""

from collections.abc import Iterator, Sequence
from datetime import datetime

from django.utils import translation

from games.models import Match, Move, Seat, Status, Talon
from games.refusals import Refusal
from games.rules.events import Json
from games.rules.fair_shuffle import METHOD
from games.rules.record import FORMAT
from games.rules.replay import Moment, RecordedShuffles, replay, replay_from
from games.wording.seats import distinct_names

_OF_A_SEAT = ("match", "number", "bot", "place", "entropy", "member__name", "member__deleted_at")


def moments(match: Match, moves: Sequence[Move] | None = None) -> Iterator[Moment]:
    """Every moment from the first deal on, hidden cards included."""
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
    return records_of([match])[match.id]


def records_of(matches: Sequence[Match]) -> dict[str, Json]:
    """By id, in three queries. A match that is not finished has none, so no hidden card leaks."""
    finished = [each for each in matches if each.status == Status.FINISHED and not each.tried_from]
    seats: dict[str, list[Seat]] = {match.id: [] for match in finished}
    shuffles: dict[str, list[str]] = {match.id: [] for match in finished}
    moves: dict[str, list[Json]] = {match.id: [] for match in finished}
    seated = Seat.objects.filter(match__in=seats).select_related("member")
    for seat in seated.only(*_OF_A_SEAT):
        seats[seat.match_id].append(seat)
    for match_id, cards in Talon.objects.filter(match__in=seats).values_list("match", "cards"):
        shuffles[match_id].append(cards)
    made = Move.objects.filter(match__in=seats).order_by("match_id", "step")
    for row in made.values_list("match", "seat", "move", "at", "missed", "stand_in"):
        moves[row[0]].append(_recorded(*row[1:]))
    # A record is the same file whoever downloads it.
    with translation.override(None):
        return {
            each.id: _record(each, seats[each.id], shuffles[each.id], moves[each.id])
            for each in finished
        }


def _record(match: Match, seats: list[Seat], shuffles: list[str], moves: list[Json]) -> Json:
    assert match.started_at and match.ended_at
    return {
        "format": FORMAT,
        "id": match.id,
        "game": match.game,
        "rules": match.rules_version,
        "options": match.stored_options,
        "pace": match.pace,
        "started_at": match.started_at.isoformat(),
        "ended_at": match.ended_at.isoformat(),
        "seats": distinct_names(seats),
        "shuffles": shuffles,
        "moves": moves,
        "places": [seat.place for seat in seats],
        "proof": {
            "method": METHOD,
            "commitment": match.commitment,
            "seed": match.seed,
            "entropy": [seat.entropy for seat in seats],
        },
    }


def _recorded(seat: int | None, move: str, at: datetime, missed: bool, stand_in: bool) -> Json:
    recorded: Json = {"seat": seat, "move": move, "at": at.isoformat()}
    if missed:
        recorded["missed"] = True
    if stand_in:
        recorded["stand_in"] = True
    return recorded
