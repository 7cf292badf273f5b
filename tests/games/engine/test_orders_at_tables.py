"""Standing orders at real tables: what they do, who learns of them, and how they are kept."""

import json

import pytest

from accounts.models import Member
from games.access.caller import Caller
from games.engine.orders import remembered_choices
from games.engine.payloads import first_message
from games.engine.records import record_of
from games.engine.setup import Setup
from games.history.figures import tallies
from games.models import Match, Move
from games.rules.cards import DECK
from games.rules.standing_orders import Orders
from games.rules.stop_the_bus import best_move
from games.tables import open_tables
from games.tables.member_changes import erase_from_tables
from games.tables.orders import set_standing_orders
from tests.support.matches import (
    move_for,
    new_member,
    new_members,
    play_out,
    started_match,
    table_of,
)

pytestmark = pytest.mark.usefixtures("clock")
BY_POST = {"pace": "correspondence"}


def order(match_id, seat, **choices):
    return set_standing_orders(match_id, Caller(table_of(match_id).members[seat]), choices)


def bluffstopp(**setup):
    """Its id, and the seats from the leader on."""
    match_id = started_match("bluffstopp", new_members(4), **BY_POST | setup)
    leader = table_of(match_id).wait.seats[0]
    return match_id, [(leader + offset) % 4 for offset in range(4)]


def lead(match_id, claim):
    state = table_of(match_id).state
    return move_for(match_id, state.turn, f"lay {state.hands[state.turn][0]} as {claim}")


def held_by(match_id, seat):
    return table_of(match_id).state.hands[seat][0]


def made(match_id):
    return list(Move.objects.filter(match=match_id).values_list("seat", "move", "ordered"))


def test_an_ace_waits_for_one_quiet_seat():
    match_id, seats = bluffstopp()
    for seat in seats:
        order(match_id, seat, ask="quiet")
    assert lead(match_id, "AH").wait.seats == (seats[1],)
    assert made(match_id)[1:] == [(seats[2], "allow", True), (seats[3], "allow", True)]


def test_a_held_card_is_challenged_at_once_as_the_seat_s_own_move():
    match_id, seats = bluffstopp()
    order(match_id, seats[3], challenge_held=True)
    table = lead(match_id, held_by(match_id, seats[3]))
    assert made(match_id)[1:] == [(seats[3], "challenge", True)]
    assert (table.wait.seats, len(table.state.hands[seats[0]])) == ((seats[3],), 8)
    assert not Move.objects.filter(missed=True).exists()


def test_an_order_given_during_the_hold_answers_it():
    match_id, seats = bluffstopp()
    lead(match_id, held_by(match_id, seats[1]))
    assert order(match_id, seats[1], challenge_held=True).state.shown[0] == seats[1]


def test_orders_do_nothing_at_a_live_table():
    match_id, seats = bluffstopp(pace="live")
    order(match_id, seats[3], challenge_held=True, ask="quiet")
    assert len(lead(match_id, held_by(match_id, seats[3])).wait.seats) == 3


def test_without_a_challenge_the_hold_is_the_same_whoever_holds_the_card():
    def after_a_claim_of(card):
        match_id, seats = bluffstopp()
        order(match_id, seats[2], challenge_held=True)
        table = lead(match_id, card(table_of(match_id).state, seats))
        return [(seats.index(seat), move) for seat, move, _ in made(match_id)[1:]], [
            (seats.index(clock.seat), clock.seconds) for clock in table.timing.clocks
        ]

    def lowest(cards):
        return min(cards, key=lambda card: card[0] == "A")

    assert (
        after_a_claim_of(lambda state, seats: lowest(state.talon))
        == after_a_claim_of(lambda state, seats: lowest(state.hands[seats[3]]))
        == after_a_claim_of(lambda state, seats: lowest(state.hands[seats[0]]))
    )


def test_nobody_is_told_another_s_orders_or_that_a_move_was_ordered():
    match_id, seats = bluffstopp()
    table = table_of(match_id)
    readers = [table.members[seats[1]], None]

    def told(reader):
        return {**first_message(match_id, Caller(reader)), "now": 0, "revision": 0}

    before = [told(reader) for reader in readers]
    order(match_id, seats[3], challenge_held=True, ask="quiet")
    assert [told(reader) for reader in readers] == before
    lead(match_id, held_by(match_id, seats[3]))
    laid, challenged = told(None)["log"][-2:]
    assert laid.keys() == challenged.keys()
    play_out(match_id)
    assert "ordered" not in json.dumps([told(None), record_of(Match.objects.get(pk=match_id))])


def test_an_ordered_challenge_is_not_counted_as_a_good_call():
    match_id, seats = bluffstopp()
    order(match_id, seats[3], challenge_held=True)
    member_id = lead(match_id, held_by(match_id, seats[3])).members[seats[3]]
    for seat in seats[:3]:
        move_for(match_id, seat, "leave")
    figures = tallies(Caller(member_id), [member_id])[member_id, "bluffstopp"]
    assert figures
    assert (figures["challenges"], figures["right"]) == (0, 0)


@pytest.mark.parametrize("options", [{}, {"swap_all": True, "stand_on_last_turn": True}])
def test_the_last_swaps_are_made_as_soon_as_the_bus_stops(options):
    match_id = started_match("stop-the-bus", new_members(3), options=options, **BY_POST)
    for seat in range(3):
        order(match_id, seat, last_swap=True)
    state = table_of(match_id).state
    assert state.step == 0
    second = (state.turn + 1) % 3
    allowed = {"swap_all": bool(options), "stand": bool(options)}
    assert move_for(match_id, state.turn, "stop").state.deal == 2
    _, first, last = made(match_id)
    assert first == (second, best_move(state.hands[second], state.middle, **allowed), True)
    assert last[::2] == ((second + 1) % 3, True)


def test_an_ordered_swap_ends_a_run_of_missed_turns(clock):
    never_quiet = {"quiet_from": "00:00", "quiet_until": "00:00"}
    match_id = started_match("stop-the-bus", new_members(2, **never_quiet), **BY_POST)
    late = table_of(match_id).state.turn
    order(match_id, late, last_swap=True)
    clock.wait(25 * 3600)
    assert table_of(match_id).seats[late].state.missed == 1
    assert move_for(match_id, 1 - late, "stop").seats[late].state.missed == 0


def test_orders_follow_a_member_to_later_tables_and_go_with_the_account():
    member = new_member()
    first, running = (
        started_match("stop-the-bus", [member, new_member()], **BY_POST) for _ in range(2)
    )
    order(first, 0, last_swap=True)
    order(first, 0, ask="quiet")
    chosen = Orders("quiet", frozenset({"last_swap"}))
    hosted = open_tables.open_table(member, Setup("bluffstopp", 3, **BY_POST))
    joined = started_match("stop-the-bus", [new_member(), member], **BY_POST)
    assert hosted.seats[0].state.orders == chosen
    assert [seat.state.orders for seat in table_of(joined).seats] == [Orders(), chosen]
    assert table_of(running).seats[0].state.orders == Orders()
    set_standing_orders(first, Caller(member.pk), {"last_swap": True}, everywhere=True)
    assert table_of(running).seats[0].state.orders.given == {"last_swap"}
    erase_from_tables(Member.objects.get(pk=member.pk))
    assert remembered_choices(member.pk) == {}


def test_the_api_changes_only_what_is_given_and_its_seats_start_with_the_defaults(client):
    client.force_login(new_member())

    def send(method, path, **body):
        return client.generic(method, f"/api/v1{path}", json.dumps(body), "application/json")

    def open_one():
        return send("POST", "/matches", game="bluffstopp", seats=3, **BY_POST).json()

    def orders_in(match):
        return [match["mine"][name] for name in ("ask", "ask_always", "challenge_held")]

    path = f"/matches/{open_one()['id']}/standing-order"
    for body, expected in (
        ({"ask": "quiet"}, ["quiet", False, False]),
        ({"challenge_held": True}, ["quiet", False, True]),
        ({"ask_always": False}, ["default", False, True]),
        ({"ask_always": True}, ["always", True, True]),
        ({}, ["always", True, True]),
    ):
        assert orders_in(send("PUT", path, **body).json()) == expected
    for body, cause in (
        ({"ask": "never"}, "quiet"),
        ({"ask": "quiet", "ask_always": True}, "disagree"),
        ({"lastswap": True}, "last_swap"),
    ):
        refused = send("PUT", path, **body)
        assert (refused.status_code, cause in refused.json()["detail"]) == (400, True)
    assert orders_in(open_one()) == ["default", False, False]


def test_the_table_offers_a_game_s_orders_until_they_have_been_answered(client):
    member = new_member()
    client.force_login(member)

    def page(game, **setup):
        match_id = started_match(game, [member, *new_members(2)], **setup)
        return match_id, client.get(f"/matches/{match_id}/").text

    assert 'id="orders"' not in page("stop-the-bus")[1]
    match_id, text = page("stop-the-bus", **BY_POST)
    assert "data-unanswered" in text
    order(match_id, 0, last_swap=False)
    assert "data-unanswered" not in page("stop-the-bus", **BY_POST)[1]
    assert "data-unanswered" in page("bluffstopp", **BY_POST)[1]


def test_the_lobby_s_rows_tell_matches_apart(client):
    members = new_members(3)
    bus = started_match("stop-the-bus", members[:2], **BY_POST)
    state = table_of(bus).state
    move_for(bus, state.turn, f"swap {state.hands[state.turn][0]} {state.middle[0]} stop")
    bluff = started_match("bluffstopp", members, options={"deals": 3}, **BY_POST)
    leader = table_of(bluff).state.turn
    claim = next(card for card in DECK if card != held_by(bluff, leader))
    lead(bluff, claim)
    client.force_login(members[leader])
    row = f"Deal 1 · Deals won: 0–0–0 · Cards: 5–6–6 · {members[leader].name} said 2"
    assert unbroken(row) in client.get("/").text
    client.force_login(members[0])
    row = f"Deal 1 · Tokens: 3–3 · {members[state.turn].name} stopped the bus"
    assert unbroken(row) in client.get("/").text


def unbroken(score):
    return score.replace("–", "–\N{WORD JOINER}")
