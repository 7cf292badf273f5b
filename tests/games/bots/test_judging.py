from dataclasses import replace
from io import StringIO
from itertools import combinations
from random import Random
from statistics import mean

import pytest
from django.core.management import call_command

from games.bots import BOTS
from games.bots.contract import Choice, Sight
from games.bots.judging import lessons
from games.bots.judging.position import sights
from games.bots.judging.verdict import judge
from games.bots.simulation import play
from games.catalog import CATALOG
from games.rules import GAMES
from games.rules.cards import DECK
from games.rules.events import seen
from games.rules.hand_ranking import strength
from games.rules.stop_the_bus import best_swap, swapped
from tests.support.redeal import redeal
from tests.support.results import hands, played_from

POSITIONS = {key: entry.teacher.position for key, entry in CATALOG.items() if entry.teacher}
TABLES = [
    ("stop-the-bus", 4, {"tokens": 2}),
    ("stop-the-bus", 16, {"tokens": 1, "swap_all": True, "stand_on_last_turn": True}),
    ("bluffstopp", 4, {"fewest_cards": True}),
    ("bluffstopp", 6, {"hand_size": 7, "must_play": True, "self_challenge": True, "deals": 2}),
    ("stress", 2, {}),
    ("stress", 2, {"ace_wraps": False, "empty_draw": "reshuffle"}),
]


def careless(key):
    def policy(sight, chance):
        if chance.random() < 0.25:
            return Choice(chance.choice(sight.legal))
        return BOTS[key]["plain"](sight, chance)

    return policy


def match_of(key, seats, options, seed="judging"):
    game = GAMES[key]
    options = game.check_setup(seats, options)
    return game, options, list(play(game, [careless(key)] * seats, options, seed))


def all_judged(key, options, moments, seat, most=None):
    decisions = POSITIONS[key].decisions(moments, seat, ())
    if most:
        decisions = decisions[:: max(1, len(decisions) // most)]
    return list(lessons.judge_each(GAMES[key], POSITIONS[key], options, moments, seat, decisions))


@pytest.mark.parametrize(("key", "seats", "options"), TABLES)
def test_redealing_the_hidden_cards_changes_no_verdict(key, seats, options):
    game, options, moments = match_of(key, seats, options)
    chance, seat = Random(1), 1

    def others_see_anew(happened):
        secrets = {
            owner: cards if owner == str(seat) else chance.sample(DECK, len(cards))
            for owner, cards in happened["secrets"].items()
        }
        return {**happened, "secrets": secrets}

    redealt = [
        moment._replace(
            state=redeal(game, moment.state, seat, chance),
            events=list(map(others_see_anew, moment.events)),
        )
        for moment in moments
    ]
    assert sum(a.state != b.state for a, b in zip(moments, redealt, strict=True)) > len(moments) / 2
    judged = all_judged(key, options, moments, seat, most=4)
    assert any(judged)
    assert all_judged(key, options, redealt, seat, most=4) == judged


def cards_in(state):
    if hasattr(state, "work"):
        parts = [*state.work, *state.draw, *state.centre, state.reserve]
    elif hasattr(state, "talon"):
        parts = [*state.hands, state.talon, state.discards, [card for _, card, _ in state.pile]]
    else:
        parts = [*state.hands, state.middle]
    return [card for part in parts for card in part if card]


def apart_from_the_start(view):
    """A match that is tried again waits for its member, and does not show an old showdown."""
    seats = [{**shown, "ready": None} for shown in view["seats"]]
    return {**view, "seats": seats, "hold": None, "showdown": None, "ranking": None}


@pytest.mark.parametrize(("key", "seats", "options"), TABLES)
def test_every_position_can_be_dealt_afresh_and_played_on(key, seats, options):
    game, options, moments = match_of(key, seats, options)
    chance, changed = Random(2), 0
    for seat in (0, 1):
        decisions = POSITIONS[key].decisions(moments, seat, ())
        decisions = decisions[:: 1 + len(decisions) // 25]
        known = sights(game, options, moments, seat, [step for step, _ in decisions])
        for (step, made), sight in zip(decisions, known, strict=True):
            position, real = POSITIONS[key](sight), moments[step].state
            assert set(position.moves()) <= {*sight.legal, "allow"}
            assert 0 <= position.play_out(position.imagine(chance), made) <= 1
            state = position.dealt_afresh(chance)
            assert game.load(game.dump(state)) == state
            assert len(set(cards_in(state))) == len(cards_in(state)) == len(cards_in(real))
            shown = apart_from_the_start(game.view(state, (seat,)))
            assert shown == apart_from_the_start(sight.view)
            assert getattr(state, "last_turns", None) == getattr(real, "last_turns", None)
            assert getattr(state, "out_at", None) == getattr(real, "out_at", None)
            assert seat in game.wait(state).seats
            changed += cards_in(state) != cards_in(real)
    assert changed
    events = position.events_so_far(state)
    for _ in range(12):
        if state.places:
            break
        mover = next(iter(game.wait(state).seats), None)
        move = game.legal(state, None)[0] if mover is None else None
        if mover is not None:
            sight = Sight.of(game, state, mover, options, [seen(e, (mover,)) for e in events])
            move = BOTS[key]["sharp"](sight, chance).move
        state, more = game.apply(state, mover, move, tuple)
        events += more


def position_after(key, seats, moves, seat, state, **options):
    played = played_from(key, seats, moves, state=state, options=options)
    if "hands" in state:
        dealt = next(e for e in played.moments[0].events if e["public"]["code"] == "deal")
        dealt["secrets"] = {str(n): list(hand) for n, hand in enumerate(state["hands"])}
    (sight,) = sights(GAMES[key], played.options, played.moments, seat, [len(moves)])
    return POSITIONS[key](sight)


def bus(own, middle="KS 4D 9C", **options):
    state = {"hands": hands(own, "9H JD 2S"), "middle": tuple(middle.split()), "turn": 0}
    return position_after("stop-the-bus", 2, [], 0, state, **options)


def test_the_odds_of_a_stop_agree_with_counting_every_hand():
    own, middle = ("8H", "8D", "3C"), ("KS", "4D", "9C")
    possible = combinations([card for card in DECK if card not in own + middle], 3)
    exact = mean(strength(swapped(h, *best_swap(h, middle))) < strength(own) for h in possible)
    assert judge(bus("8H 8D 3C"), "stop").odds == pytest.approx(exact, abs=0.07)


def test_a_blunder_is_a_mistake_and_moves_that_are_as_good_get_no_verdict():
    blunder = judge(bus("KH KD 2C"), "swap KH 4D stop")
    assert (blunder.kind, blunder.rival[:10]) == ("mistake", "swap 2C KS")
    assert blunder.rival_odds > 0.95 > 0.4 > blunder.odds
    assert judge(bus("KH KD 2C", "KS KC 9D"), "swap 2C KS stop").kind == "unclear"


def test_swapping_all_is_advised_where_the_table_allows_it():
    own, middle, made = "2H 7D JC", "4S 5S 6S", "swap 2H 6S stop"
    assert judge(bus(own, middle, swap_all=True), made).rival.startswith("swap all")
    assert not judge(bus(own, middle), made).rival.startswith("swap all")


def test_looking_only_for_mistakes_finds_the_same_ones():
    game, options, moments = match_of("stress", 2, {})
    decisions = POSITIONS["stress"].decisions(moments, 0, ())
    known = sights(game, options, moments, 0, [step for step, _ in decisions])
    found = 0
    for (_, made), sight in zip(decisions, known, strict=True):
        whole, quick = (judge(POSITIONS["stress"](sight), made, only_mistakes=q) for q in (0, 1))
        assert (whole.kind == "mistake") == bool(quick and quick.kind == "mistake")
        found += whole.kind == "mistake"
    assert found


def bluff(held, moves, seat, **options):
    dealt = hands(*held)
    rest = tuple(card for card in DECK if all(card not in hand for hand in dealt))
    state = {"hands": dealt, "talon": rest, "turn": 0}
    return position_after("bluffstopp", 3, moves, seat, state, **options)


def test_letting_go_a_claim_to_a_card_in_ones_own_hand_is_a_mistake():
    held = ["2C 3C 4C 5C 6C 7C", "AH 3D 4D 5D 6D 7D", "2S 3S 4S 5S 6S 7S"]
    position = bluff(held, [(0, "lay 2C as AH")], 1)
    allowed, challenged = judge(position, "allow"), judge(position, "challenge")
    assert (allowed.kind, allowed.rival, challenged.kind) == ("mistake", "challenge", "good")
    assert judge(bluff(held, [(0, "lay 2C as 9H")], 2), "allow") is None


def test_with_fewest_cards_a_hopeless_challenge_of_the_last_card_costs_a_place():
    game = GAMES["bluffstopp"]
    options = game.check_setup(3, {"fewest_cards": True})
    for seed in range(40):
        moments = list(play(game, [BOTS["bluffstopp"]["plain"]] * 3, options, str(seed)))
        before, seat = moments[-2].state, moments[-1].seat
        sizes = sorted(map(len, before.hands))
        if len(before.pile) == 1 and len(before.hands[seat]) == sizes[1] > sizes[2] - 3:
            break
    (sight,) = sights(game, options, moments, seat, [len(moments) - 2])
    verdict = judge(POSITIONS["bluffstopp"](sight), "challenge")
    assert (verdict.kind, verdict.goal, verdict.rival) == ("mistake", "finish_ahead", "allow")
    without = replace(sight, options={**options, "fewest_cards": False})
    assert judge(POSITIONS["bluffstopp"](without), "challenge").kind == "unclear"


def test_a_hold_left_to_run_out_is_a_decision_and_moves_made_by_the_club_are_not():
    held = hands("2C 3C", "AH 3D", "2S 3S")
    moves = [(0, "lay 2C as 2C"), (2, "allow"), (None, "proceed"), (1, "pass"), (2, "challenge")]
    moments = played_from("bluffstopp", 3, moves, state={"hands": held, "turn": 0}).moments
    decisions = POSITIONS["bluffstopp"].decisions
    assert decisions(moments, 1, ()) == [(2, "allow"), (3, "pass")]
    assert decisions(moments, 1, {4}) == [(2, "allow")]
    assert decisions(moments, 2, ()) == [(4, "challenge")]


def test_a_lost_deal_is_put_down_to_a_mistake_to_bad_luck_or_to_long_odds():
    def judged(deal, kind, odds, went_well=False):
        facts = {"step": deal, "goal": "keep_token", "other_odds": 0.9, "went_well": went_well}
        return {"deal": deal, "kind": kind, "odds": odds, **facts}

    deals = [
        *(judged(1, "mistake", 0.6), judged(1, "unclear", 0.7)),
        *(judged(2, "unclear", 0.85), judged(3, "unclear", 0.2)),
        *(judged(4, "mistake", 0.3, True), judged(5, "unclear", 0.5, None)),
    ]
    causes = [(each["deal"], each["cause"]) for each in lessons.setbacks(deals)]
    assert causes == [(1, "mistake"), (2, "bad_luck"), (3, "long_odds")]


@pytest.mark.strength
def test_the_command_shows_that_advice_helps_a_plain_bot():
    call_command("check_advice", "bluffstopp", "--matches=12", stdout=(said := StringIO()))
    gain = said.getvalue().splitlines()[-1]
    assert float(gain.split("95%: ")[1].split("%")[0]) > 0
