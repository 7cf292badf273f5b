import pytest

from games.rules import GAMES
from games.rules.cards import DECK
from games.rules.notation import tidy_move
from games.rules.options import BadSetup
from games.rules.seating import places_by
from tests.support.hands import Play, cards, stacked

WITH_A_DEALER = ["stop-the-bus", "bluffstopp"]


@pytest.mark.parametrize("key", WITH_A_DEALER)
def test_the_lowest_cut_deals_with_the_ace_high_and_the_next_seat_starts(key):
    play = Play(key, 3, stacked("AS 5D 9C"))
    assert (play.state.dealer, play.wait.seats) == (1, (2,))


@pytest.mark.parametrize("key", WITH_A_DEALER)
def test_seats_tied_for_lowest_cut_again_among_themselves_from_a_new_shuffle(key):
    play = Play(key, 3, stacked("4S KD 4C"), stacked("9H 3D 2C"))
    assert play.state.dealer == 2
    assert play.codes[:3] == ["cut", "cut", "deal"]


def test_cards_go_out_one_at_a_time_from_the_seat_after_the_dealer():
    state = Play("stop-the-bus", 3, stacked("AS 5D 9C"), DECK).state
    assert state.hands == (cards("3C 6C 9C"), cards("4C 7C TC"), cards("2C 5C 8C"))
    assert state.middle == cards("JC QC KC")


def test_a_place_is_one_more_than_the_seats_that_did_better():
    assert places_by([3, 9, 3, 0]) == (2, 1, 2, 4)


@pytest.mark.parametrize("key", GAMES)
def test_the_last_seat_in_play_wins_at_once_and_then_nobody_moves(key):
    seats = GAMES[key].seats[0]
    play = Play(key, seats)
    for seat in range(seats - 1):
        play.move(seat, "leave")
    assert play.state.places == tuple(range(seats, 0, -1))
    assert play.refusal(seats - 1, "leave").code == "match_over"
    assert play.legal(seats - 1) == play.legal(None) == []


def test_a_seat_and_the_table_cannot_make_each_other_s_moves():
    play = Play("bluffstopp", 3)
    assert play.refusal(0, "proceed").code == "table_only"
    assert play.refusal(None, "leave").code == "seat_only"


@pytest.mark.parametrize("move", ["", "swap", "swap _ _", "swap 7H", "swap 7H 1S", "pass", "\0"])
def test_what_is_no_move_of_the_game_is_malformed(move):
    assert Play("stop-the-bus", 2).refusal(0, move).code == "malformed"


@pytest.mark.parametrize(
    ("typed", "move"),
    [
        ("  Swap 10h  k♠\ufe0f STOP ", "swap TH KS stop"),
        ("LAY as AS as", "lay AS as AS"),
        ("play 8♥\ton 7s", "play 8H on 7S"),
    ],
)
def test_a_move_may_be_typed_with_any_spacing_capitals_or_suit_signs(typed, move):
    assert tidy_move(typed) == move


def test_options_left_out_have_the_club_s_defaults():
    assert {key: game.check_setup(game.seats[0], {}) for key, game in GAMES.items()} == {
        "stop-the-bus": {
            "tokens": 3,
            "stand_on_last_turn": False,
            "swap_all": False,
            "stake": 0,
            "deals": None,
            "head_start": None,
        },
        "bluffstopp": {
            "hand_size": 6,
            "must_play": False,
            "self_challenge": False,
            "deals": 1,
            "first_to": None,
            "fewest_cards": False,
            "head_start": None,
        },
        "stress": {"ace_wraps": True, "empty_draw": "other_turns", "head_start": None},
    }


@pytest.mark.parametrize(
    ("key", "seats", "options", "cause"),
    [
        ("stop-the-bus", 1, {}, "takes 2 to 16 seats, not 1"),
        ("stop-the-bus", 17, {}, "takes 2 to 16 seats"),
        ("bluffstopp", 7, {}, "takes 3 to 6 seats"),
        ("stress", 3, {}, "takes 2 seats"),
        ("stop-the-bus", 2, {"tokens": 6}, "tokens must be 1 to 5"),
        ("stop-the-bus", 2, {"tokens": True}, "tokens must be 1 to 5"),
        ("stop-the-bus", 2, {"stake": 101}, "stake must be 0 to 100"),
        ("stop-the-bus", 2, {"jokers": 2}, 'unknown option "jokers"'),
        ("bluffstopp", 3, {"hand_size": 8}, "hand_size must be 6 or 7"),
        ("bluffstopp", 3, {"must_play": 1}, "must_play must be false or true"),
        ("bluffstopp", 3, {"deals": 21}, "deals must be 1 to 20"),
        ("bluffstopp", 3, {"first_to": 0}, "first_to must be null or 1 to 10"),
        ("stop-the-bus", 2, {"deals": 21}, "deals must be null or 1 to 20"),
        ("stop-the-bus", 2, {"deals": 3, "stake": 1}, "stake must be 0 with deals"),
        ("stop-the-bus", 2, {"head_start": [1, 0], "stake": 1}, "stake must be 0 with deals"),
        ("stop-the-bus", 2, {"head_start": [7, 0]}, "from 0 to 6 for each seat"),
        ("stop-the-bus", 3, {"head_start": [1, 0]}, "must have 3 numbers"),
        ("stop-the-bus", 2, {"head_start": []}, "must have 2 numbers"),
        ("bluffstopp", 3, {"head_start": [4, 0, 0]}, "from 0 to 3"),
        ("bluffstopp", 3, {"head_start": [True, 0, 0]}, "from 0 to 3"),
        ("stress", 2, {"head_start": [-1, 0]}, "from 0 to 12"),
        ("stress", 2, {"head_start": 3}, "null, or a list"),
        ("stress", 2, {"empty_draw": []}, 'must be "other_turns" or "reshuffle"'),
    ],
)
def test_a_bad_setup_names_its_cause(key, seats, options, cause):
    with pytest.raises(BadSetup, match=cause):
        GAMES[key].check_setup(seats, options)


@pytest.mark.parametrize(
    ("key", "added"),
    [
        ("stop-the-bus", ["swap_all", "deals", "head_start", "ended"]),
        ("bluffstopp", ["fewest_cards", "cards_left", "head_start", "ended"]),
    ],
)
def test_a_snapshot_from_before_a_house_rule_loads_with_it_off(key, added):
    game = GAMES[key]
    state, _ = game.start(3, {}, Play(key, 3).shuffle)
    stored = {name: value for name, value in game.dump(state).items() if name not in added}
    assert game.load(stored) == state
