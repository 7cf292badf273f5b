import json
from dataclasses import replace
from random import Random

import pytest

from games.access.caller import Caller
from games.engine.payloads import first_message, match_payload
from games.models import Match
from games.rules import GAMES
from tests.support.matches import move_for, new_members, play_step, started_match, table_of
from tests.support.redeal import redeal


@pytest.mark.parametrize("game", GAMES)
def test_redealing_what_a_seat_cannot_see_leaves_its_whole_payload_unchanged(
    db, time_machine, game
):
    time_machine.move_to(2e9, tick=False)
    table = table_of(started_match(game, new_members(min(3, GAMES[game].seats[-1])), seed="1"))
    chance = Random(1)
    while table.status == "playing":
        for seat, member_id in [*table.members.items(), (None, None)]:
            other = redeal(table.rules, table.state, seat, chance)
            assert table.step or other != table.state
            assert match_payload(replace(table, state=other), member_id) == match_payload(
                table, member_id
            )
        table = play_step(table.id)


def test_a_bluff_and_a_true_card_are_alike_in_every_byte(db, time_machine):
    time_machine.move_to(2e9, tick=False)
    members = new_members(3)

    def told_after_laying(index):
        Match.objects.all().delete()
        table = table_of(started_match("bluffstopp", members, seed="1"))
        (layer,) = table.wait.seats
        hand = table.state.hands[layer]
        move_for(table.id, layer, f"lay {hand[index]} as {hand[0]}")
        return [
            json.dumps(first_message(table.id, Caller(member_id)) | {"id": ""})
            for member_id in (*(table.members[(layer + n) % 3] for n in range(3)), None)
        ]

    true, bluff = told_after_laying(0), told_after_laying(1)
    assert true[0] != bluff[0]
    assert true[1:] == bluff[1:]


def test_the_seed_is_in_no_payload(db):
    members = new_members(2)
    table = table_of(started_match("stress", members))
    assert table.seed not in json.dumps(first_message(table.id, Caller(members[0].pk)))
