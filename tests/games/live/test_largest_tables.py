"""Whatever the rules and limits allow reaches a client of the real club."""

import json
from dataclasses import replace

from games.engine.log import MOST_ENTRIES, MOST_LINES
from games.models import Match
from games.rules import GAMES
from games.tables.chat import LONGEST_LINE
from tests.support.card_tables import Seated
from tests.support.long_matches import play_steps, say_lines
from tests.support.matches import table_of

LIMIT_ON_WHAT_COMES_IN = 16 * 1024


def size_of(message):
    return len(json.dumps(message, ensure_ascii=False, separators=(",", ":")).encode())


def test_the_most_seats_with_a_full_log_and_chat(club, connect):
    members = [club.member() for _ in range(GAMES["stop-the-bus"].seats[-1])]
    match = Seated(club, "stop-the-bus", members, turn_seconds=300, options={"tokens": 5})
    left_at = match.seen()["revision"]
    club.call(play_steps, match.id, MOST_ENTRIES + 20)
    club.call(say_lines, match.id, ["🂡" * LONGEST_LINE] * (MOST_LINES + 1))
    path = f"/ws/matches/{match.id}/"
    for query in ("", f"?since={left_at}"):
        first = connect(path + query, token=members[0].token).next("match")
        assert (len(first["log"]), len(first["chat"])) == (MOST_ENTRIES, MOST_LINES)
        assert first["log"][-1]["step"] == first["step"] == MOST_ENTRIES + 20
        assert (first["earlier_log"], first["earlier_chat"]) == (True, True)
        assert size_of(first) > 10 * LIMIT_ON_WHAT_COMES_IN

    def earlier(since):
        message = connect(f"{path}?since={since}", token=members[0].token).next("match")
        return message["earlier_log"], message["earlier_chat"]

    oldest_entry, oldest_line = first["log"][0]["revision"], first["chat"][0]["revision"]
    assert earlier(oldest_entry - 2) == (True, True)
    assert earlier(oldest_entry - 1) == earlier(oldest_line - 2) == (False, True)
    assert earlier(oldest_line - 1) == (False, False)
    onlooker = connect(path).next("match")
    assert (len(onlooker["log"]), onlooker["chat"]) == (MOST_ENTRIES, [])
    assert not onlooker["earlier_chat"]


def give_the_leader_the_talon(match_id):
    table = table_of(match_id)
    state, (leader,) = table.state, table.wait.seats
    hands = [hand + state.talon * (seat == leader) for seat, hand in enumerate(state.hands)]
    state = replace(state, hands=tuple(hands), talon=())
    Match.objects.filter(pk=match_id).update(snapshot=table.rules.dump(state))
    return leader


def test_a_lead_from_most_of_the_pack(club, connect):
    members = [club.member() for _ in range(3)]
    match = Seated(club, "bluffstopp", members, turn_seconds=300)
    leader = members[club.call(give_the_leader_the_talon, match.id)]
    socket = connect(f"/ws/matches/{match.id}/", token=leader.token)
    first = socket.next("match")
    assert size_of(first["legal"]) > LIMIT_ON_WHAT_COMES_IN
    assert socket.move(first["legal"][0])["type"] == "ack"
