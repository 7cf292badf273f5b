"""Head starts, Stop the Bus over a number of deals, and the table's move `end`."""

import pytest

from games.rules import GAMES
from games.rules.cards import DECK
from games.rules.record import check_record
from tests.support.hands import Play, cards, stacked

LEVEL = ["2H 5C 9D", "2S 5D 9C"]


def test_more_tokens_are_not_in_the_pot_until_they_are_lost():
    play = Play("stop-the-bus", 3, head_start=[0, 4, 1])
    assert (play.state.tokens, play.view()["pot"]) == ((3, 7, 4), 0)
    assert play.move(1, "leave").view()["pot"] == 7


def test_over_a_number_of_deals_level_hands_all_lose_their_last_token():
    play = Play.dealt("stop-the-bus", LEVEL, deals=1, tokens=5, stand_on_last_turn=True)
    play.do("0 stop; 1 stand")
    assert (play.state.tokens, play.state.in_play, play.state.places) == ((0, 0), (0, 1), (1, 1))
    assert not play.view()["showdown"]["spared"]


def test_over_a_number_of_deals_one_who_stayed_with_no_token_is_above_one_who_left():
    hands = ["2H 5C 9D", "AS AD 3C", "KS KD 4C"]
    play = Play.dealt("stop-the-bus", hands, deals=1, stand_on_last_turn=True)
    assert play.do("2 leave; 0 stop; 1 stand").state.places == (2, 1, 3)


def test_a_seat_with_fewer_cards_is_skipped_in_the_last_laps_of_every_deal():
    play = Play("bluffstopp", 3, stacked("AS 5D 2C"), DECK, head_start=[0, 3, 1], deals=2)
    assert play.state.hands == (
        cards("2C 5C 8C JC KC 2D"),
        cards("3C 6C 9C"),
        cards("4C 7C TC QC AC"),
    )
    assert play.state.talon == DECK[14:]
    play.set(hands=(("2C",), *play.state.hands[1:])).do("0 lay 2C as 2C; proceed")
    assert (play.state.deal, [len(hand) for hand in play.state.hands]) == (2, [6, 3, 5])


@pytest.mark.parametrize(("given", "first"), [([6, 0], 20), ([0, 12], 38), ([5, 2], 23)])
def test_in_stress_the_cards_of_a_head_start_go_to_the_other_seat(given, first):
    state = Play("stress", 2, DECK, head_start=given).state
    assert state.work[0] + state.draw[0] == DECK[:first]
    assert state.work[1] + state.draw[1] == DECK[first:]


@pytest.mark.parametrize("key", GAMES)
def test_only_the_table_ends_a_match_and_equals_share_a_place(key):
    seats = GAMES[key].seats[0]
    play = Play(key, seats)
    assert all("end" not in play.legal(seat) for seat in range(seats))
    assert play.refusal(0, "end").code == "table_only"
    assert (play.do("end").state.places, play.codes) == ((1,) * seats, ["end"])
    assert play.refusal(None, "end").code == "match_over"
    check_record(play.record())


def test_after_end_those_who_are_out_come_last_and_nobody_gains():
    play = Play("stop-the-bus", 5, stake=10).do("4 leave; 0 leave").set(tokens=(0, 1, 3, 1, 0))
    assert play.do("end").state.places == (4, 2, 1, 2, 5)
    assert play.view()["gains"] == [0] * 5


@pytest.mark.parametrize(("fewest", "places"), [(False, (1, 2, 3, 4)), (True, (1, 3, 2, 4))])
def test_bluffstopp_ends_by_deals_won_and_then_by_cards(fewest, places):
    play = Play("bluffstopp", 4, head_start=[0, 2, 0, 3], deals=3, fewest_cards=fewest)
    play.set(wins=(1, 0, 0, 1), cards_left=(0, 5, 1, 0) if fewest else ())
    assert play.do("3 leave; end").state.places == places


def test_ending_bluffstopp_shows_no_card_as_the_winning_one():
    play = Play.dealt("bluffstopp", ["2C 3C 4C 5C 6C 7C", "2D 3D 4D 5D 6D 7D", "2H 3H 4H 5H 6H 7H"])
    view = play.set(previous_winner=1).do("0 lay 2C as 9S; end").view()
    assert (view["winning_card"], view["turn"], view["hold"]) == (None, None, [])
