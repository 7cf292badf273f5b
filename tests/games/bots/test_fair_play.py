"""Every bot knows what a member in its seat knows, and nothing else."""

from functools import cache
from random import Random

import pytest

from games.bots import BOTS
from games.bots.contract import Sight
from games.catalog import CATALOG
from games.rules import GAMES
from games.rules.cards import DECK, is_card
from games.rules.events import seen
from games.rules.replay import RecordedShuffles, replay
from tests.support.hands import Play

MATCHES, DECISIONS_SAMPLED = 4, 8


def sight_of(play, moments, seat):
    history = [seen(happened, (seat,)) for moment in moments for happened in moment.events]
    options = play.game.check_setup(play.seats, play.options)
    return Sight.of(play.game, moments[-1].state, seat, options, history)


def moments_of(play, shuffles, moves):
    return list(replay(play.game, play.seats, play.options, RecordedShuffles(shuffles), moves))


@cache
def played(key, seed):
    """A match with bluffs and blunders in it, and how many shuffles each step had used."""
    chance = Random(seed)
    play = Play(key, min(4, GAMES[key].seats[-1]), seed=seed)
    used = [len(play.shuffles)]
    while play.state.places is None:
        seat = chance.choice(play.wait.seats or [None])
        move = chance.choice([move for move in play.legal(seat) if move != "leave"])
        if seat is not None and chance.random() < 0.9:
            sight = Sight.of(play.game, play.state, seat, play.options, [])
            move = BOTS[key]["plain"](sight, chance).move
        used.append(len(play.move(seat, move).shuffles))
    return play, moments_of(play, play.shuffles, play.moves), used


def cards_shown(value):
    """A claim shows nothing."""
    if isinstance(value, dict):
        value = [part for name, part in value.items() if name != "claim"]
    if isinstance(value, list):
        return {card for part in value for card in cards_shown(part)}
    return {value} if isinstance(value, str) and is_card(value) else set()


def redealt(play, moments, used, seat, chance):
    """The same moves, had the cards that the seat has not seen in this deal lain otherwise."""
    history = sight_of(play, moments, seat).history
    deal_event = max(n for n, happened in enumerate(history) if happened["code"] == "deal")
    dealt = max(
        n for n, m in enumerate(moments) if "deal" in [e["public"]["code"] for e in m.events]
    )
    unseen = sorted(set(DECK) - cards_shown(history[deal_event:]))
    other = dict(zip(unseen, chance.sample(unseen, len(unseen)), strict=True))
    shuffles = [
        tuple(other.get(card, card) for card in order) if n >= used[dealt] - 1 else order
        for n, order in enumerate(play.shuffles)
    ]
    moves = play.moves[:dealt]
    for mover, move in play.moves[dealt : len(moments) - 1]:
        # Only a move's first card can be a hidden one.
        verb, *rest = move.split()
        moves.append((mover, " ".join([verb, *(other.get(w, w) for w in rest[:1]), *rest[1:]])))
    return moments_of(play, shuffles, moves)


@pytest.mark.parametrize("key", GAMES)
def test_redealing_the_unseen_cards_gives_the_same_choice(key):
    chance, differed = Random(key), 0
    for seed in range(MATCHES):
        play, moments, used = played(key, seed)
        awaited = [n for n, moment in enumerate(moments[:-1]) if play.game.wait(moment.state).seats]
        for step in chance.sample(awaited, DECISIONS_SAMPLED):
            real = moments[: step + 1]
            seat = chance.choice(play.game.wait(real[-1].state).seats)
            imagined = redealt(play, real, used, seat, chance)
            differed += imagined[-1].state != real[-1].state
            sights = [sight_of(play, moments, seat) for moments in (real, imagined)]
            assert sights[0] == sights[1]
            for bot in BOTS[key].values():
                one, other = (bot(sight, Random(step)) for sight in sights)
                assert one == other
                assert one.move in sights[0].legal
    assert differed > MATCHES * DECISIONS_SAMPLED * 0.7


@pytest.mark.parametrize("key", GAMES)
def test_events_that_the_rules_did_not_make_are_ignored(key):
    play, moments, _ = played(key, 0)
    step = next(n for n in range(8, len(moments)) if play.game.wait(moments[n].state).seats)
    sight = sight_of(play, moments[: step + 1], play.game.wait(moments[step].state).seats[0])
    choice = BOTS[key]["sharp"](sight, Random(0))
    sight.history.insert(0, {"code": "joined", "seat": 9})
    sight.history.append({"code": "outage", "seconds": 30})
    assert BOTS[key]["sharp"](sight, Random(0)) == choice
    assert CATALOG[key].explain(choice)
