"""The rows of one short match, played by the rules but not through the actions.

After a few random moves its players resign one by one. It is still a whole match: it can be
replayed and reviewed, and its record and shuffles pass `cardclub verify`.
"""

from collections.abc import Iterator, Sequence
from datetime import datetime, timedelta
from json import dumps
from random import Random
from typing import Any

from django.db.models import Model

from games.engine.setup import Setup
from games.models import Match, Move, Seat, Status, TableEvent, Talon
from games.models.match import ID_LENGTH, ID_LETTERS
from games.rules import GAMES
from games.rules.cards import Card, Cards
from games.rules.contract import Game
from games.rules.events import Json, event
from games.rules.fair_shuffle import fair_shuffle, shuffle_key
from games.rules.notation import LEAVE

MOST_RANDOM_MOVES = 3
A_MOVE = timedelta(seconds=5)


def short_match(
    setup: Setup, members: Sequence[int], started_at: datetime, chance: Random
) -> Iterator[tuple[type[Model], Json]]:
    """Yields each row's model and non-default columns. `setup` must already be validated."""
    game, seed = GAMES[setup.game], chance.randbytes(32).hex()
    match_id = "".join(chance.choices(ID_LETTERS, k=ID_LENGTH))
    key, talons = shuffle_key(seed, [""] * len(members)), list[Cards]()

    def shuffle(cards: Sequence[Card]) -> Cards:
        talons.append(fair_shuffle(key, len(talons), cards))
        return talons[-1]

    state, events = game.start(len(members), setup.options, shuffle)
    at, random_moves = started_at, chance.randint(0, MOST_RANDOM_MOVES)
    logged = {"match_id": match_id, "step": 0, "revision": 1, "at": at}
    yield TableEvent, {**logged, "events": dumps([event("started"), *events])}
    while state.places is None:
        seat, move = _next_move(game, state, random_moves, chance)
        state, events = game.apply(state, seat, move, shuffle)
        at += A_MOVE
        logged = {"match_id": match_id, "step": state.step, "revision": state.step + 1, "at": at}
        yield Move, {**logged, "seat": seat, "move": move, "events": dumps(events)}
    for number, order in enumerate(talons):
        yield Talon, {"match_id": match_id, "number": number, "cards": " ".join(order)}
    for number, (member, place) in enumerate(zip(members, state.places, strict=True)):
        seated = {"match_id": match_id, "number": number, "member_id": member}
        yield Seat, {**seated, "place": place, "ended_at": at}
    yield (
        Match,
        {
            "id": match_id,
            "game": game.key,
            "rules_version": game.version,
            "options": dumps(setup.options),
            "size": len(members),
            "pace": setup.pace,
            "turn_seconds": setup.turn_seconds,
            "visibility": setup.visibility,
            "rated": setup.rated,
            "host_id": members[0],
            "seed": seed,
            "status": Status.FINISHED.value,
            "created_at": started_at,
            "started_at": started_at,
            "ended_at": at,
            "step": state.step,
            "revision": state.step + 1,
            "shuffles": len(talons),
            "snapshot": dumps(game.dump(state)),
            "timing": "{}",
            "seat_states": "[]",
        },
    )


def _next_move(
    game: Game[Any], state: Any, random_moves: int, chance: Random
) -> tuple[int | None, str]:
    if state.step >= random_moves:
        return chance.choice(game.in_play(state)), LEAVE
    seat = chance.choice(game.wait(state).seats or [None])
    return seat, chance.choice(game.legal(state, seat))
