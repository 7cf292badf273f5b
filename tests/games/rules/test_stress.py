from random import Random

import pytest

from games.rules.cards import DECK
from tests.support.hands import Play, cards


def race(mine="8H 9C 2D AH", theirs="6C JD 4S 4H", centre=("7S", "QS"), draw=None, **options):
    return Play("stress", 2, DECK, **options).set(
        ready=(True, True),
        work=tuple((*cards(work), None, None, None)[:4] for work in (mine, theirs)),
        centre=tuple(map(cards, centre)),
        draw=tuple(map(cards, draw or ("3H 3S", "5H 5S"))),
    )


def stuck(draw, **options):
    return race("2C", "2D", ("5C 6C 7S", "9D QS"), draw, **options)


def tops(play):
    return [pile["top"] for pile in play.view()["centre"]]


def test_each_seat_gets_half_the_shuffle_with_the_first_four_face_up():
    state = Play("stress", 2, DECK).state
    assert state.work == (DECK[:4], DECK[26:30])
    assert state.draw == (DECK[4:26], DECK[30:])


def test_the_first_cards_are_turned_once_both_are_ready():
    play = Play("stress", 2, DECK).do("1 ready")
    assert play.refusal(1, "ready").code == "already_ready"
    assert play.refusal(None, "turn").code == "not_stuck"
    assert tops(play.do("0 ready; turn")) == [DECK[4], DECK[30]]


def test_a_card_one_rank_away_fits_either_pile_and_its_gap_is_refilled_in_place():
    play = race().do("0 play 8H on 7S; 0 play 9C on 8H; 1 play JD on QS")
    assert tops(play) == ["9C", "JD"]
    assert play.state.work[0] == cards("3H 3S 2D AH")


@pytest.mark.parametrize("move", ["play 9C on 7S", "play 7D on 7S"])
def test_a_card_that_does_not_fit_locks_its_player_for_a_second(move):
    refusal = race("9C 7D").refusal(0, move)
    assert (refusal.code, refusal.lock) == ("misfit", 1)


def test_only_one_s_own_work_cards_can_be_played_and_only_on_a_pile():
    assert race().refusal(0, "play 6C on 7S").code == "not_in_hand"
    assert race().refusal(0, "play 8H on 7D").code == "not_on_a_pile"


def test_the_later_of_two_plays_on_one_pile_goes_back_in_view_of_both_with_no_penalty():
    refusal = race().do("0 play 8H on 7S").refusal(1, "play 6C on 7S")
    assert (refusal.code, refusal.lock) == ("covered", 0)
    assert refusal.shown["public"]["code"] == "collision"


def test_a_play_is_not_stale_because_the_other_pile_has_changed():
    play = race().do("0 play 8H on 7S")
    play.game.check_fresh(play.state, "play JD on QS", seen_step=0)
    assert tops(play.do("1 play JD on QS")) == ["8H", "JD"]


@pytest.mark.parametrize("ace_wraps", [True, False])
def test_the_ace_fits_the_two_and_only_if_it_wraps_the_king(ace_wraps):
    play = race("AH", "KH 2H", ("KS", "2S"), ace_wraps=ace_wraps)
    assert "play AH on 2S" in play.legal(0)
    assert ("play AH on KS" in play.legal(0)) is ace_wraps
    play.do("0 play AH on 2S")
    assert "play 2H on AH" in play.legal(1)
    assert ("play KH on AH" in play.legal(1)) is ace_wraps


def test_cards_are_not_turned_while_either_seat_can_play():
    assert race("2C").refusal(None, "turn").code == "not_stuck"


def test_when_both_are_stuck_each_turns_a_card_onto_its_own_pile():
    assert tops(stuck(("3H", "5H")).do("turn")) == ["3H", "5H"]


def test_by_default_a_seat_with_no_draw_pile_turns_nothing():
    play = stuck(("5H", "")).do("turn")
    assert (tops(play), play.state.reserve) == (["5H", "QS"], ())


def test_when_neither_has_a_draw_pile_both_use_the_reserve_seat_0_first():
    play = stuck(("", ""))
    play.coming = [cards("9D 5C 6C")]
    state = play.do("turn").state
    assert (state.centre, state.reserve) == ((cards("7S 9D"), cards("QS 5C")), cards("6C"))


def test_a_reserve_that_is_too_small_is_shuffled_in_with_the_piles():
    play = stuck(("", "")).set(reserve=cards("TH")).do("turn")
    assert sorted(play.shuffles[-1]) == sorted(cards("TH 5C 6C 9D"))


def test_a_reserve_that_is_large_enough_is_not_shuffled():
    play = stuck(("", "")).set(reserve=cards("TH 8D")).do("turn")
    assert (tops(play), len(play.shuffles)) == (["TH", "8D"], 1)


def test_with_reshuffle_one_empty_draw_pile_uses_the_reserve_made_before_any_card_is_turned():
    play = stuck(("5H", ""), empty_draw="reshuffle")
    play.coming = [cards("6C 9D 5C")]
    assert play.do("turn").state.centre == (cards("7S 5H"), cards("QS 6C"))


def test_the_first_with_no_work_cards_and_no_draw_pile_wins():
    play = race("8H", draw=("9H", "5H")).do("0 play 8H on 7S")
    assert play.state.places is None
    assert play.do("0 play 9H on 8H").state.places == (1, 2)


def test_a_last_card_that_does_not_fit_waits_for_a_turn():
    play = stuck(("", "3H"))
    assert play.legal(0) == ["leave"]
    assert play.do("turn; 0 play 2C on 3H").state.places == (1, 2)


@pytest.mark.parametrize("play", [Play("stress", 2), race(), stuck(("3H", "5H"))])
def test_leaving_loses_before_the_start_in_a_race_and_in_a_count(play):
    assert play.do("0 leave").state.places == (2, 1)


def test_a_missed_turn_plays_a_card_that_fits():
    play = race()
    assert play.game.missed_move(play.state, 0, Random(0)) == "play 8H on 7S"
