from random import Random

import pytest

from games.rules.contract import Refused
from tests.support.hands import Play, cards

TRIPS, PAIR, LOW, AS_LOW = "AC AD AH", "KC KD 9H", "7C 5D 2H", "7D 5H 2S"
MIDDLE = "JS 9S 3D"


def bus(*hands, **options):
    return Play.dealt("stop-the-bus", hands or (TRIPS, PAIR, LOW), MIDDLE, **options)


def standing(*hands, **options):
    return bus(*hands, stand_on_last_turn=True, **options)


def show_down(play):
    """The seat with the turn stops, and everybody keeps their hand."""
    play.move(play.state.turn, "stop")
    while "showdown" not in play.codes:
        play.move(play.state.turn, "stand")
    return play


def swap_any(play):
    play.move(play.state.turn, play.legal(play.state.turn)[0])


def test_a_swap_trades_one_card_with_the_middle_in_public():
    play = bus().do("0 swap AD 9S")
    assert (play.state.hands[0], play.state.middle) == (cards("AC 9S AH"), cards("JS AD 3D"))
    assert play.events[0]["public"] == {"code": "swap", "seat": 0, "gave": "AD", "took": "9S"}
    assert play.wait.seats == (1,)


@pytest.mark.parametrize(
    ("seat", "move", "code"),
    [
        (1, "swap KC JS", "not_your_turn"),
        (0, "swap KC JS", "not_in_hand"),
        (0, "swap AC KC", "not_in_middle"),
        (0, "swap AC AC", "not_in_middle"),
    ],
)
def test_a_swap_needs_your_turn_your_card_and_one_from_the_middle(seat, move, code):
    assert bus().refusal(seat, move).code == code


def test_stopping_without_a_swap_is_for_a_seat_s_own_first_turn_only():
    play = bus().do("0 swap AC JS")
    assert "stop" in play.legal(1)
    assert play.do("1 swap KC 9S; 2 swap 2H 3D").refusal(0, "stop").code == "must_swap"


@pytest.mark.parametrize("move", ["stop", "swap KC JS stop"])
def test_the_bus_is_stopped_once_in_a_deal(move):
    assert bus().do("0 stop").refusal(1, move).code == "already_stopped"


def test_after_a_stop_every_other_seat_has_one_turn_and_the_lowest_pays_the_pot():
    play = bus().do("0 swap AC JS; 1 swap 9H AC stop; 2 swap 2H 3D")
    assert play.state.deal == 1
    view = play.do("0 swap JS 9S").view()
    assert [seat["tokens"] for seat in view["seats"]] == [3, 3, 2]
    assert view["pot"] == 1
    assert [hand["kind"] for hand in view["showdown"]["hands"]] == ["pair", "pair", "high_card"]


def test_standing_needs_the_option_and_a_stopped_bus():
    assert bus().do("0 stop").refusal(1, "stand").code == "cannot_stand"
    assert standing().refusal(0, "stand").code == "cannot_stand"
    assert standing().do("0 stop; 1 stand").state.hands[1] == cards(PAIR)


def test_the_next_deal_starts_at_once_with_the_next_dealer():
    play = show_down(standing())
    assert (play.state.deal, play.state.dealer, play.wait.seats) == (2, 0, (1,))
    assert play.wait.after_result
    swap_any(play)
    assert not play.wait.after_result


def test_the_showdown_comes_when_the_turn_reaches_a_seat_that_has_had_twenty():
    play = bus()
    for _ in range(59):
        swap_any(play)
    assert play.state.deal == 1
    swap_any(play)
    assert "showdown" in play.codes
    assert play.view()["showdown"]["turn_limit"] == 20
    assert "turn_limit" not in show_down(standing(TRIPS, LOW, AS_LOW)).view()["showdown"]


def test_a_stop_on_the_twentieth_turn_still_gives_the_others_their_last():
    play = bus().set(turns_taken=(20, 20, 19), turn=2).do("2 swap 2H JS stop")
    assert (play.state.deal, play.wait.seats) == (1, (0,))


def test_all_who_tie_for_lowest_pay():
    assert show_down(standing(TRIPS, LOW, AS_LOW)).state.tokens == (3, 2, 2)


def test_seats_put_out_by_one_showdown_share_a_place():
    assert show_down(standing(TRIPS, LOW, AS_LOW, tokens=1)).state.places == (1, 2, 2)


def test_nobody_pays_if_that_would_put_everybody_out():
    play = show_down(standing(LOW, AS_LOW, tokens=1))
    assert (play.state.tokens, play.state.deal) == ((1, 1), 2)
    assert play.view()["showdown"]["spared"]


def test_a_tie_of_everybody_is_paid_if_somebody_survives_it():
    assert show_down(standing(LOW, AS_LOW).set(tokens=(1, 2))).state.places == (2, 1)


def test_a_seat_that_is_out_neither_deals_nor_is_dealt_in():
    play = show_down(standing(LOW, TRIPS, PAIR, tokens=1))
    assert (play.state.dealer, play.state.hands[0]) == (1, ())
    assert play.refusal(0, "leave").code == "not_in_play"


def test_sixteen_seats_fit_the_deck():
    state = Play("stop-the-bus", 16).state
    assert len({*state.middle, *(card for hand in state.hands for card in hand)}) == 51


def test_a_leaver_s_tokens_go_to_the_pot_and_the_turn_moves_on():
    play = bus().do("0 leave")
    assert (play.view()["pot"], play.wait.seats, play.state.hands[0]) == (3, (1,), ())


def test_leaving_out_of_turn_disturbs_neither_the_turn_nor_a_move_on_its_way():
    play = bus().do("1 leave")
    play.game.check_fresh(play.state, "swap AC JS", seen_step=0)
    assert play.do("0 swap AC JS").wait.seats == (2,)
    with pytest.raises(Refused, match="stale"):
        play.game.check_fresh(play.state, "swap 2H 3D", seen_step=1)


def test_the_last_turns_go_on_when_the_stopper_leaves():
    play = standing().do("0 stop; 0 leave; 1 stand; 2 stand")
    assert play.state.tokens == (0, 3, 2)
    assert [hand["seat"] for hand in play.view()["showdown"]["hands"]] == [1, 2]


def test_a_leaver_s_last_turn_is_skipped():
    assert "showdown" in standing().do("0 stop; 2 leave; 1 stand").codes


def test_leaving_on_the_very_last_turn_places_below_the_showdown_s_loser():
    assert standing(tokens=1).do("0 stop; 1 stand; 2 leave").state.places == (1, 2, 3)


def test_with_a_stake_the_winner_takes_the_pot_and_the_gains_sum_to_zero():
    play = bus(tokens=2, stake=5).do("0 leave")
    assert play.view()["gains"] is None
    assert play.do("2 leave").view()["gains"] == [-10, 20, -10]


def test_a_missed_turn_makes_the_best_swap_and_does_not_stop():
    play = bus("JC JD 2H", PAIR)
    assert play.game.missed_move(play.state, 0, Random(0)) == "swap 2H JS"


def test_swap_all_needs_the_house_rule_and_counts_as_a_swap():
    assert bus().refusal(0, "swap all").code == "cannot_swap_all"
    play = bus(swap_all=True).do("0 swap all")
    assert (play.state.hands[0], play.state.middle) == (cards(MIDDLE), cards(TRIPS))
    play.do("1 swap all; 2 swap all; 0 swap all stop")
    assert play.refusal(1, "swap all stop").code == "already_stopped"
    assert "showdown" in play.do("1 swap all; 2 swap all").codes


def test_a_missed_turn_swaps_all_where_that_is_allowed_and_best():
    for allowed in (True, False):
        play = Play.dealt("stop-the-bus", (LOW, PAIR), TRIPS, swap_all=allowed)
        assert (play.game.missed_move(play.state, 0, Random(0)) == "swap all") == allowed
