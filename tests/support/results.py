"""Finished matches with the places wanted, and a view of all that is derived from them."""

from dataclasses import replace
from datetime import UTC, datetime, timedelta

from games.catalog.played import PlayedMatch
from games.models import Match, Rating, Result, Rivalry, Score, Seat, Tally
from games.rules import GAMES
from games.rules.replay import Moment
from tests.support.matches import move_for, started_match


def finished_match(game, best_first, **setup):
    """Its id. All but the first member resign, the last first."""
    match_id = started_match(game, best_first, **setup)
    for seat in reversed(range(1, len(best_first))):
        move_for(match_id, seat, "leave")
    return match_id


def ended_on(match_id, moment):
    for rows in (Match.objects.filter(pk=match_id), Result.objects.filter(match=match_id)):
        rows.update(ended_at=moment)


def derived():
    """Everything that a rebuild makes again."""
    stored = {
        model.__name__: {
            repr(row)
            for row in model.objects.values_list(*(f.attname for f in model._meta.fields[1:]))
        }
        for model in (Rating, Result, Tally, Rivalry, Score)
    }
    return stored | {"Seat": set(Seat.objects.values_list("pk", "rating", "rating_change"))}


def played_from(game_key, seats, moves, *, options=(), state=(), missed=(), table_events=()):
    """A Played, from a first deal changed by `state`. A move is (seat, move[, seconds])."""
    game, start = GAMES[game_key], datetime(2027, 1, 1, tzinfo=UTC)
    options = game.check_setup(seats, dict(options))
    first, events = game.start(seats, options, tuple)
    moments, times = [Moment(replace(first, **dict(state)), None, None, events)], [start]
    if "middle" in state:
        events[-1]["public"]["middle"] = list(state["middle"])
    for seat, move, *seconds in moves:
        after, events = game.apply(moments[-1].state, seat, move, tuple)
        moments.append(Moment(after, seat, move, events))
        times.append(start + timedelta(seconds=sum(seconds)))
    names = ["Åsa", "Piet", "Chloé", "Nils"][:seats]
    return PlayedMatch(
        options, names, moments, times, frozenset(missed), table_events, [{}] * seats
    )


def hands(*texts):
    return tuple(tuple(text.split()) for text in texts)
