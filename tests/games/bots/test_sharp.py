from random import Random

import pytest

from games.bots import BOTS
from games.bots.contract import Choice, Sight
from games.bots.sharp import bluff_memory, bus_memory
from games.bots.sharp.bus_odds import costs
from games.bots.simulation import play as play_out
from games.bots.simulation import simulate
from games.bots.yardsticks import YARDSTICKS
from games.catalog import CATALOG
from games.rules import GAMES
from games.rules.cards import DECK
from games.rules.events import seen
from tests.support.hands import Play, cards

HANDS = ("2C 3C 4H 5H 6S AS", "2D 3D 7H 9H 9S TS", "4C 5C 4D 5D 7S 8S")


def sight(play, seat):
    history = [seen(happened, (seat,)) for happened in play.history]
    return Sight.of(play.game, play.state, seat, {"hand_size": 6}, history)


def bluff(script):
    return Play.dealt("bluffstopp", HANDS).do(script)


@pytest.mark.parametrize(
    ("script", "words"),
    [
        ("0 lay 2C as 9H", "You hold the 9♥ yourself."),
        (
            "0 lay 2C as 2D; proceed; 1 lay 9H as AD; proceed; 1 lay 2D as 2H; proceed; "
            "2 lay 4C as 9H",
            "You laid the 9♥ yourself earlier.",
        ),
        (
            "0 lay 2C as 2C; 2 challenge; 0 lay 3C as 2C",
            "The 2♣ has already been shown and discarded.",
        ),
    ],
)
def test_it_challenges_a_card_that_it_has_held_laid_or_seen(ask, script, words):
    choice = ask("sharp", bluff(script), 1)
    assert (choice.move, CATALOG["bluffstopp"].explain(choice)) == ("challenge", words)


def test_a_new_talon_brings_the_discards_back_into_play():
    play = bluff("0 lay 2C as 2C; 2 challenge")
    assert bluff_memory.BluffMemory(sight(play, 1)).is_about("2C") == 0
    play.set(talon=()).do("0 lay 3C as 3C; 2 challenge")
    assert bluff_memory.BluffMemory(sight(play, 1)).is_about("2C") == 1


def test_it_doubts_a_player_more_once_they_have_been_caught():
    def doubt(first_claim):
        play = bluff(f"0 lay 2C as {first_claim}; 2 challenge").set(turn=0).do("0 lay 3C as AD")
        return bluff_memory.BluffMemory(sight(play, 1)).top.doubt

    assert doubt("KC") > 2 * doubt("2C")


def test_it_stops_bluffing_at_a_table_that_challenges_everything(ask):
    play = bluff(
        "0 lay 2C as AC; proceed; 0 lay 3C as 3C; 1 challenge; 0 lay 4H as 4H; 1 challenge"
    )
    laid = [ask("sharp", play, 0, seed).move.split() for seed in range(20)]
    assert all(card == claim for _, card, _, claim in laid)


def test_its_bluffs_are_believable_and_cannot_be_read_from_the_position():
    bots, lays, mixed = BOTS["bluffstopp"], [], []

    def watched(sight, chance):
        choice = bots["sharp"](sight, chance)
        if choice.move.startswith("lay"):
            _, card, _, claim = choice.move.split()
            public = {e.get(key) for e in sight.history for key in ("claim", "card")}
            lays.append(card != claim)
            assert card == claim or claim not in public
            reasons = {bots["sharp"](sight, chance).reason for _ in range(3)}
            mixed.append(len({reason in ("bluff", "safe_bluff") for reason in reasons}) > 1)
        return choice

    simulate(GAMES["bluffstopp"], [watched, *[bots["plain"]] * 3], {}, matches=15, seed=0)
    assert 0.2 < sum(lays) / len(lays) < 0.7
    assert sum(mixed) / len(mixed) > 0.1


def test_against_honest_players_who_challenge_every_card_whoever_leads_first_wins():
    """So no bot can win more than its share there, and the sharp one loses none of it."""
    bots = [BOTS["bluffstopp"]["sharp"], *[YARDSTICKS["bluffstopp"]["challenger"]] * 3]
    for seed in range(24):
        first, *_, last = play_out(GAMES["bluffstopp"], bots, {}, str(seed))
        assert last.state.places[first.state.turn] == 1


def test_it_remembers_the_public_swaps():
    play = Play.dealt("stop-the-bus", ["2C 9D KH", "3C 5D JH"], "4S 6H 9S").do("0 swap 2C 9S stop")
    hands = [deal[0] for deal in bus_memory.BusMemory(sight(play, 1)).imagine(100, Random(0))]
    assert all(bus_memory.BIT["9S"] in hand and bus_memory.BIT["2C"] not in hand for hand in hands)
    assert sum(bus_memory.STANDING[sum(hand)] >= bus_memory.LOWEST_PAIR for hand in hands) > 80


def test_it_stops_the_bus_with_a_strong_hand_and_not_with_a_weak_one(ask):
    def move(hand):
        return ask("sharp", Play.dealt("stop-the-bus", [hand, "3C 5D JH"], "4S 6H TC"), 0).move

    assert move("AC AD AH") == "stop"
    assert "stop" not in move("2D 7D QS")


def test_it_does_not_leave_the_next_seat_the_card_that_it_is_known_to_want(ask):
    play = Play.dealt("stop-the-bus", ["KH 8H 2S", "QH 9H 4D"], "9C 9D JH")
    play.do("0 swap KH 9C; 1 swap 4D JH; 0 swap 8H 9D")
    assert ask("plain", play, 1).move == "swap 9H KH stop"
    assert ask("sharp", play, 1).move.split()[1] != "9H"


def test_it_would_rather_see_the_leader_lose_a_token():
    cost = costs(0, {0: 2, 1: 3, 2: 1})
    assert cost[1] < 0 < cost[2] < cost[0]


@pytest.mark.parametrize(
    ("mine", "theirs", "move", "reason"),
    [
        ("6C 8H 9C TD", "2C 2D 2H 2S", "play 8H on 7S", "starts_run"),
        ("6C 8H 3C 3D", "9C 9D TH TS", "play 6C on 7S", "opens_nothing"),
        ("8H QC 3C 3D", "6C 5D 4H 4S", "play 8H on 7S", "blocks"),
    ],
)
def test_in_stress_it_plans_runs_and_opens_nothing(ask, mine, theirs, move, reason):
    play = Play("stress", 2, DECK).set(
        ready=(True, True), work=(cards(mine), cards(theirs)), centre=(("7S",), ("KS",))
    )
    choice = ask("sharp", play, 0)
    assert (choice.move, choice.reason) == (move, reason)


@pytest.mark.parametrize(
    ("key", "seats", "options"),
    [
        ("stop-the-bus", 2, {"stand_on_last_turn": True}),
        ("stop-the-bus", 3, {"swap_all": True}),
        ("bluffstopp", 4, {"fewest_cards": True, "deals": 2}),
        ("stop-the-bus", 16, {"tokens": 1}),
        ("bluffstopp", 3, {"must_play": True, "self_challenge": True, "first_to": 2}),
        ("bluffstopp", 6, {"hand_size": 7}),
        ("stress", 2, {"ace_wraps": False, "empty_draw": "reshuffle"}),
    ],
)
def test_sharp_bots_finish_any_table_with_a_reason_for_every_move(key, seats, options):
    def explained(sight, chance):
        choice = BOTS[key]["sharp"](sight, chance)
        assert CATALOG[key].explain(choice).endswith(".")
        return choice

    *_, last = play_out(GAMES[key], [explained] * seats, options, "any")
    assert 1 in last.state.places


@pytest.mark.parametrize(
    ("key", "reason"), [(key, reason) for key in CATALOG for reason in CATALOG[key].reasons]
)
def test_every_reason_has_words_that_take_the_bots_facts(key, reason):
    facts = {"card": "TH", "claim": "TH", "give": "TH", "take": "TH", "tenths": 8}
    facts |= {"other": "TH", "other_claim": "TH", "count": 3}
    words = CATALOG[key].explain(Choice("pass", reason, facts))
    assert "TH" not in words
    assert "100" not in words


@pytest.mark.strength
@pytest.mark.parametrize(
    ("key", "others", "matches", "least"),
    [
        ("bluffstopp", "plain", 60, 0.6),
        ("bluffstopp", "bluffer", 30, 0.4),
        ("stress", "plain", 200, 0.52),
    ],
)
def test_it_beats_simpler_players(key, others, matches, least):
    """A guard against a broken bot. docs/programmers/bots.md has the real measurements."""
    other = (BOTS[key] | YARDSTICKS.get(key, {}))[others]
    bots = [BOTS[key]["sharp"], *[other] * (min(4, GAMES[key].seats[-1]) - 1)]
    assert simulate(GAMES[key], bots, {}, matches, seed=0).wins[0] >= least * matches


@pytest.mark.parametrize("bot", ["plain", "sharp"])
def test_bots_take_a_middle_that_beats_any_single_swap(ask, bot):
    play = Play.dealt("stop-the-bus", ("2C 5D 9H", "3C 6D JH"), "AC AD AH", swap_all=True)
    assert ask(bot, play, 0).move.startswith("swap all")


@pytest.mark.parametrize(("fewest", "move"), [(False, "challenge"), (True, "allow")])
def test_it_does_not_throw_away_second_place_on_a_believable_last_card(ask, fewest, move):
    play = Play.dealt("bluffstopp", HANDS, fewest_cards=fewest)
    for card in cards(HANDS[0])[:-1]:
        play.do(f"0 lay {card} as {card}; proceed; 1 pass; 2 pass")
    play.do("0 lay AS as AS")
    assert ask("sharp", play, 1).move == move
