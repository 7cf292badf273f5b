from random import Random

import pytest

from games.rules.contract import Refused
from tests.support.hands import Play, cards

HANDS = ("2C 3C 4H 5H 6S AS", "2D 3D 7H 8H 9S TS", "4C 5C 4D 5D 7S 8S", "6C 7C 6D 7D JS QS")
TALON = "KC KD KH KS"


def bluff(seats=3, **options):
    return Play.dealt("bluffstopp", HANDS[:seats], TALON, **options)


def holding(play, seat, hand):
    hands = list(play.state.hands)
    hands[seat] = cards(hand)
    return play.set(hands=tuple(hands))


def last_card(**options):
    return holding(bluff(**options), 0, "2C")


def win_deal(play, seat):
    holding(play, seat, "2C").set(turn=seat).do(f"{seat} lay 2C as 2C; proceed")
    return play


def sizes(play):
    return [len(hand) for hand in play.state.hands]


@pytest.mark.parametrize("hand_size", [6, 7])
def test_each_is_dealt_a_hand_and_the_rest_is_the_talon_in_order(hand_size):
    play = Play("bluffstopp", 6, hand_size=hand_size)
    assert sizes(play) == [hand_size] * 6
    assert play.state.talon == play.shuffles[-1][6 * hand_size :]


def test_the_leader_may_claim_any_card_and_may_not_pass():
    play = bluff()
    assert len([move for move in play.legal(0) if move.startswith("lay")]) == 6 * 52
    assert play.refusal(0, "pass").code == "must_lead"
    assert play.refusal(0, "lay 2D as 2D").code == "not_in_hand"
    assert play.refusal(1, "lay 2D as 2D").code == "not_your_turn"


@pytest.mark.parametrize("claim", ["9H", "8H", "KS"])
def test_a_claim_must_be_higher_and_of_the_same_suit(claim):
    play = bluff().do("0 lay 2C as 9H; proceed")
    assert play.refusal(1, f"lay 2D as {claim}").code == "claim_too_low"
    assert play.view()["claims"] == {"suits": "H", "ranks": "TJQKA"}


def test_a_card_already_shown_may_be_claimed():
    assert "lay 3C as 2C" in bluff().do("0 lay 2C as 2C; 1 challenge").legal(0)


def test_a_laid_card_is_known_to_its_layer_alone():
    play = bluff().do("0 lay 2C as 9H")
    assert play.view(0)["pile"] == [{"seat": 0, "claim": "9H", "card": "2C"}]
    assert play.view(1)["pile"] == [{"seat": 0, "claim": "9H", "card": None}]


def test_a_card_cannot_be_covered_until_all_have_allowed_it():
    play = bluff().do("0 lay 2C as 4H; 1 allow")
    assert play.refusal(1, "lay 7H as 7H").code == "hold_on"
    assert play.refusal(1, "allow").code == "not_awaited"
    assert play.do("2 allow").wait[:2] == ("turn", (1,))
    assert play.refusal(None, "proceed").code == "no_hold"


def test_a_pass_during_the_hold_answers_it_and_is_allowed_with_a_card_that_fits():
    play = bluff().do("0 lay 2C as 4H; 1 pass")
    assert (play.wait.seats, play.wait.next_seat) == ((2,), 2)


def test_a_seat_that_passed_is_skipped_but_awaited_and_may_challenge():
    play = bluff().do("0 lay 2C as 4H; 1 pass; proceed; 2 lay 4C as 5H; proceed; 0 lay 3C as 6H")
    assert (play.wait.seats, play.wait.next_seat) == ((1, 2), 2)
    assert play.do("1 challenge").wait.seats == (1,)


def test_when_all_the_others_pass_the_layer_leads_and_the_pile_is_discarded():
    play = bluff().do("0 lay 2C as 4H; proceed; 1 lay 7H as 7H; 2 pass; 0 pass")
    assert (play.state.pile, play.state.discards) == ((), cards("2C 7H"))
    assert (play.wait.seats, play.state.passed) == ((1,), ())


def test_a_claimed_ace_ends_the_round_once_its_hold_is_over():
    play = bluff().do("0 lay 2C as AH")
    assert (play.state.turn, play.wait.high_stakes) == (None, True)
    assert play.refusal(1, "pass").code == "not_your_turn"
    assert play.do("proceed").wait[:2] == ("turn", (0,))


@pytest.mark.parametrize("claim", ["2H", "3C"])
def test_any_difference_is_a_bluff_for_which_the_layer_draws_three(claim):
    play = bluff().do(f"0 lay 2C as {claim}; 2 challenge")
    assert play.state.hands[0][-3:] == cards("KC KD KH")
    assert (sizes(play), play.wait.seats) == ([8, 6, 6], (2,))


def test_a_wrong_challenger_draws_three_and_the_layer_leads():
    play = bluff().do("0 lay 2C as 2C; 2 challenge")
    assert (sizes(play), play.wait.seats) == ([5, 6, 9], (0,))


def test_a_challenge_shows_the_top_card_only_and_discards_the_whole_pile():
    play = bluff().do("0 lay 2C as 4H; proceed; 1 lay 2D as 5H; 2 challenge")
    assert play.view()["challenge"]["card"] == "2D"
    assert "2C" not in str([play.view(), *(happened["public"] for happened in play.events)])
    assert play.state.discards == cards("2C 2D")


def test_a_card_may_be_challenged_after_allowing_it_and_after_the_hold():
    play = bluff().do("0 lay 2C as 4H; 2 allow; proceed; 2 challenge")
    assert sizes(play) == [8, 6, 6]
    assert play.refusal(1, "challenge").code == "nothing_to_challenge"


@pytest.mark.parametrize(
    ("meanwhile", "code"),
    [
        ("1 challenge; 1 lay 2D as 2D", "already_challenged"),
        ("proceed; 1 lay 7H as 7H", "no_longer_on_top"),
    ],
)
def test_a_late_challenge_never_hits_the_next_card(meanwhile, code):
    play = bluff().do(f"0 lay 2C as 4H; {meanwhile}")
    with pytest.raises(Refused, match=code):
        play.game.check_fresh(play.state, "challenge", seen_step=1)


def test_allows_sent_at_once_all_count():
    play = bluff().do("0 lay 2C as 4H; 1 allow")
    play.game.check_fresh(play.state, "allow", seen_step=1)
    assert play.do("2 allow").wait.kind == "turn"


def test_a_last_card_bluff_that_is_let_through_wins_when_the_hold_ends():
    play = last_card().do("0 lay 2C as 9H; 1 allow")
    assert (play.state.places, play.state.turn, play.wait.last_card) == (None, None, True)
    assert play.do("2 allow").state.places == (1, 2, 2)


def test_a_last_card_bluff_that_is_caught_draws_three():
    play = last_card().do("0 lay 2C as 9H; 1 challenge")
    assert (play.state.places, sizes(play)) == (None, [3, 6, 6])


def test_a_true_last_card_wins_when_challenged():
    assert last_card().do("0 lay 2C as 2C; 1 challenge").state.places == (1, 2, 2)


def test_when_the_talon_runs_out_all_the_discards_are_shuffled_into_a_new_one():
    play = bluff().set(talon=cards("KC"), discards=cards("QC QD"))
    play.coming = [cards("QD 2C QC")]
    state = play.do("0 lay 2C as 9H; 1 challenge").state
    assert state.hands[0][-3:] == cards("KC QD 2C")
    assert (state.talon, state.discards) == (cards("QC"), ())


def test_a_talon_that_just_covers_the_penalty_is_not_renewed():
    play = bluff().set(talon=cards("KC KD KH")).do("0 lay 2C as 9H; 1 challenge")
    assert (play.state.talon, play.state.discards) == ((), cards("2C"))


def test_when_talon_and_discards_both_run_dry_the_rest_of_the_penalty_lapses():
    play = bluff().set(talon=()).do("0 lay 2C as 2C; 1 challenge")
    assert (sizes(play), play.view()["challenge"]["drawn"]) == ([5, 7, 6], 1)


@pytest.mark.parametrize(("laid", "deal"), [(498, 1), (499, 2)])
def test_after_500_cards_the_deal_ends_unwon_and_counts_as_played(laid, deal):
    state = bluff(deals=2).set(cards_laid=laid).do("0 lay 2C as AH; proceed").state
    assert (state.deal, state.wins) == (deal, (0, 0, 0))


def test_the_500th_card_may_still_win_the_deal():
    assert last_card().set(cards_laid=499).do("0 lay 2C as 2C; proceed").state.wins == (1, 0, 0)


def test_must_play_refuses_a_pass_only_to_a_seat_with_a_card_that_fits():
    play = bluff(must_play=True).do("0 lay 2C as 4H; proceed")
    assert play.refusal(1, "pass").code == "must_play"
    assert play.refusal(1, "pass").shown is None
    assert "pass" in play.do("1 lay 2D as 5H; proceed").legal(2)


@pytest.mark.parametrize("claim", ["2C", "9H"])
def test_self_challenge_costs_the_layer_three_true_or_not_and_the_next_seat_leads(claim):
    assert bluff().do(f"0 lay 2C as {claim}").refusal(0, "challenge").code == "own_card"
    play = last_card(self_challenge=True).do(f"0 lay 2C as {claim}; 0 challenge")
    assert (sizes(play), play.wait.seats) == ([3, 6, 6], (1,))


def test_all_the_deals_are_played_each_by_the_next_dealer():
    play = win_deal(win_deal(bluff(deals=3), 1), 1)
    assert (play.state.places, play.state.dealer, sizes(play)) == (None, 1, [6, 6, 6])
    assert play.wait.after_result
    assert win_deal(play, 2).state.places == (3, 1, 2)


def test_a_tie_in_deals_is_shared():
    assert win_deal(win_deal(bluff(deals=2), 0), 2).state.places == (1, 3, 1)


def test_first_to_ignores_the_number_of_deals():
    play = win_deal(win_deal(bluff(deals=1, first_to=2), 0), 1)
    assert play.state.places is None
    assert win_deal(play, 1).state.places == (2, 1, 3)


@pytest.mark.parametrize(
    ("script", "wait", "pile"),
    [
        pytest.param("0 leave", ("turn", (1,)), 0, id="about to lead"),
        pytest.param("1 leave", ("turn", (0,)), 0, id="before the lead"),
        pytest.param("0 lay 2C as 4H; 0 leave", ("turn", (1,)), 0, id="layer, in the hold"),
        pytest.param("0 lay 2C as 4H; proceed; 1 pass; 0 leave", ("turn", (1,)), 0, id="layer"),
        pytest.param("0 lay 2C as 4H; 2 leave", ("hold", (1, 3)), 1, id="awaited"),
        pytest.param("0 lay 2C as 4H; 1 allow; 2 allow; 3 leave", ("turn", (1,)), 1, id="last"),
        pytest.param("0 lay 2C as 4H; proceed; 1 leave", ("turn", (2,)), 1, id="in turn"),
        pytest.param("0 lay 2C as 4H; 1 pass; 1 leave", ("hold", (2, 3)), 1, id="passed"),
        pytest.param("0 lay 2C as 4H; 1 pass; 2 pass; 3 leave", ("turn", (0,)), 0, id="last in"),
        pytest.param(
            "0 lay 2C as 4H; proceed; 1 lay 7H as 7H; 0 leave", ("hold", (2, 3)), 2, id="covered"
        ),
    ],
)
def test_a_seat_may_leave_in_every_phase(script, wait, pile):
    play = bluff(4).do(script)
    (leaver,) = play.state.left
    assert (play.wait[:2], len(play.state.pile)) == (wait, pile)
    assert play.state.hands[leaver] == ()
    assert cards(HANDS[leaver])[-1] in play.state.discards


def test_leaving_during_the_hold_on_one_s_last_card_wins_nothing():
    play = last_card().do("0 lay 2C as 2C; 0 leave")
    assert (play.state.wins, play.wait.seats) == ((0, 0, 0), (1,))


def test_leavers_come_last_whatever_they_won_the_later_the_better():
    play = win_deal(bluff(4, deals=2), 0).do("0 leave; 3 leave")
    assert win_deal(play, 2).state.places == (4, 2, 1, 3)


def test_a_missed_turn_is_a_pass():
    play = bluff().do("0 lay 2C as 4H; proceed")
    assert play.game.missed_move(play.state, 1, Random(0)) == "pass"


@pytest.mark.parametrize("script", ["0 lay 2C as AH; proceed", "0 lay 2C as JD; proceed"])
def test_as_leader_or_under_must_play_a_missed_turn_lays_at_random(script):
    play = bluff(must_play=True).do(script)
    seat = play.state.turn
    moves = {play.game.missed_move(play.state, seat, Random(seed)) for seed in range(30)}
    assert len(moves) > 10
    assert moves <= {move for move in play.legal(seat) if move.startswith("lay")}


@pytest.mark.parametrize(("fewest", "places"), [(False, (1, 2, 2, 2)), (True, (1, 4, 2, 2))])
def test_fewest_cards_places_those_level_on_deals_and_counts_the_last_penalty(fewest, places):
    play = last_card(seats=4, fewest_cards=fewest).do("0 lay 2C as 2C; 1 challenge")
    assert play.state.places == places


def test_fewest_cards_adds_up_every_deal_and_leavers_still_come_last():
    play = last_card(seats=4, fewest_cards=True, deals=2).do("0 lay 2C as 2C; 1 challenge")
    assert [seat["cards_left"] for seat in play.view()["seats"]] == [0, 9, 6, 6]
    play.set(turn=0, hands=(("2C",), ("3C",), ("4C", "5C", "6C"), ("7C",)))
    assert play.do("3 leave; 0 lay 2C as 2C; proceed").state.places == (1, 3, 2, 4)
