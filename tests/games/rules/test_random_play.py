"""What must hold for every registered game, at every step of seeded random matches."""

import json
from functools import cache
from itertools import pairwise
from random import Random

import pytest

from games.refusals import Refusal
from games.rules import GAMES
from games.rules.cards import DECK, is_card
from games.rules.events import seen
from games.rules.record import check_record
from games.rules.replay import Moment, RecordedShuffles, replay
from tests.support.hands import Play
from tests.support.redeal import redeal
from tests.support.secrecy import leaks_in_events

MATCHES = 12
LONGEST = 20_000
STATES_SAMPLED = 25
"""From each match, for the dearer checks."""

pytestmark = pytest.mark.parametrize("key", GAMES)


def random_move(play, chance, tastes):
    """Each match has its own taste for each kind of move, so long and short ones both occur."""
    if chance.random() < 0.002 + play.state.step / 200_000:
        return chance.choice(play.game.in_play(play.state)), "leave"
    kinds = {}
    for seat in (*range(play.seats), None):
        for move in play.legal(seat):
            if move != "leave":
                kinds.setdefault((move[:4], len(move)), []).append((seat, move))
    weights = [tastes.setdefault(kind, chance.random() ** 4) for kind in kinds]
    return chance.choice(*chance.choices(list(kinds.values()), weights))


@cache
def matches(key):
    """Each match, with its states and their events."""
    game, played = GAMES[key], []
    for seed in range(MATCHES):
        chance = Random(f"{key}:{seed}")
        options = {option.name: chance.choice(option.values[:3]) for option in game.options}
        seats = game.seats[-1] if seed == 0 else chance.choice(game.seats[:3])
        if seed % 3 == 1:
            options["head_start"] = [chance.randint(0, 3) for _ in range(seats)]
        if options.get("stake") and (options["deals"] or options["head_start"]):
            options["stake"] = 0
        play = Play(key, seats, seed=seed, **options)
        moments, tastes = [(play.state, play.events)], {}
        while play.state.places is None and len(moments) < LONGEST:
            play.move(*random_move(play, chance, tastes))
            moments.append((play.state, play.events))
        played.append((play, moments))
    return played


def sampled(key):
    chance = Random(key)
    for play, moments in matches(key):
        for state, _ in chance.sample(moments, min(STATES_SAMPLED, len(moments))):
            yield play, state, chance


def cards_in(value):
    if isinstance(value, str):
        return [value] if is_card(value) else []
    if isinstance(value, dict):
        value = list(value.values())
    parts = value if isinstance(value, list | tuple) else ()
    return [card for part in parts for card in cards_in(part)]


CARDS_IN_PLAY = {
    # In Stop the Bus the cards that were not dealt, and a leaver's, are in no part of the state.
    "stop-the-bus": (
        lambda s: cards_in([s.hands, s.middle]),
        lambda s: 3 + 3 * sum(map(bool, s.hands)),
    ),
    "bluffstopp": (
        lambda s: cards_in([s.hands, s.talon, s.discards, [card for _, card, _ in s.pile]]),
        lambda s: 52,
    ),
    "stress": (lambda s: cards_in([s.work, s.draw, s.centre, s.reserve]), lambda s: 52),
}
"""For each game: the cards that a state holds, and how many there must be."""


def test_every_match_ends_with_sound_places(key):
    for play, _ in matches(key):
        places = play.state.places
        assert len(places) == play.seats
        assert all(place == 1 + sum(other < place for other in places) for place in places)
    assert sum(play.moves[-1][1] != "leave" for play, _ in matches(key)) >= 3


def test_cards_are_conserved(key):
    cards_of, count_of = CARDS_IN_PLAY[key]
    for _, moments in matches(key):
        for (before, _), (state, events) in pairwise(moments):
            held = cards_of(state)
            assert len(held) == len(set(held)) == count_of(state)
            if not any(happened["public"]["code"] == "deal" for happened in events):
                assert set(held) <= set(cards_of(before))


def test_listed_moves_succeed_and_others_are_refused_in_words(key):
    game = GAMES[key]
    shapes = sorted({*game.seat_moves, *game.table_moves, "leave"})
    for play, state, chance in sampled(key):
        probe = Play(key, play.seats, **play.options)
        for seat in (None, *chance.sample(range(play.seats), 2)):
            legal = game.legal(state, seat)
            for move in chance.sample(legal, min(4, len(legal))):
                assert game.apply(state, seat, move, probe.shuffle)[0].step == state.step + 1
            # Cards in view make near misses; any others would nearly all fail the first check.
            near = cards_in(game.view(state, [] if seat is None else [seat])) or DECK
            probe.state = state
            for shape in shapes * 2:
                move = " ".join(chance.choice(near) if w == "_" else w for w in shape.split())
                if move not in legal:
                    assert Refusal(probe.refusal(seat, move).code).detail


def test_the_match_always_waits_for_somebody_who_can_move(key):
    game = GAMES[key]
    for _, state, chance in sampled(key):
        if state.places is None:
            wait = game.wait(state)
            assert wait.since <= state.step
            for seat in wait.seats or [None]:
                assert set(game.legal(state, seat)) - {"leave"}
                if wait.kind in ("turn", "race"):
                    assert game.missed_move(state, seat, chance) in game.legal(state, seat)


def test_states_and_events_survive_json(key):
    game = GAMES[key]
    for _, moments in matches(key):
        for state, events in moments:
            assert game.load(json.loads(json.dumps(game.dump(state)))) == state
            assert json.loads(json.dumps(events)) == events


def test_a_replay_gives_every_snapshot_and_the_record_verifies(key):
    for play, moments in matches(key):
        shuffles = RecordedShuffles(play.shuffles)
        again = replay(play.game, play.seats, play.options, shuffles, play.moves)
        assert [(moment.state, moment.events) for moment in again] == moments
        check_record(play.record())


def test_redealing_what_a_seat_cannot_see_changes_nothing_that_it_is_given(key):
    game, changed = GAMES[key], 0
    for play, state, chance in sampled(key):
        for seat in (None, chance.randrange(play.seats)):
            other, eyes = redeal(game, state, seat, chance), [] if seat is None else [seat]
            changed += other != state
            assert game.view(other, eyes) == game.view(state, eyes)
            assert game.legal(other, seat) == game.legal(state, seat)
            assert state.places or game.wait(other) == game.wait(state)
    assert changed > MATCHES


def test_an_event_keeps_each_seat_s_secrets_for_that_seat(key):
    for _, moments in matches(key):
        for happened in (happened for _, events in moments for happened in events):
            assert seen(happened, ()) == happened["public"]
            assert set(seen(happened, (0,)).get("known", ())) == {"0"} & set(happened["secrets"])


def steps(key):
    """Each moment of each match, with its number of seats and the state before it."""
    for play, moments in matches(key):
        before = None
        for (state, events), made in zip(moments, [(None, None), *play.moves], strict=True):
            yield play.seats, before, Moment(state, *made, events)
            before = state


def test_no_event_tells_of_a_card_that_its_reader_cannot_see(key):
    for seats, before, moment in steps(key):
        for seat in (None, *range(seats)):
            assert leaks_in_events(key, before, moment, seat) == []


def test_a_hidden_card_is_found_in_a_public_fact_of_any_event(key):
    for _, before, moment in steps(key):
        states = [state for state in (before, moment.state) if state]
        in_view = cards_in([GAMES[key].view(state, ()) for state in states] + moment.events)
        hidden = [card for card in DECK if card not in in_view and card not in str(moment.move)]
        for at, happened in enumerate(moment.events):
            if (code := happened["public"]["code"]) != "cut" and hidden:
                events = list(moment.events)
                events[at] = happened | {"public": happened["public"] | {"any": [hidden[0]]}}
                found = leaks_in_events(key, before, moment._replace(events=events), None)
                assert found == [(code, hidden[0])]
