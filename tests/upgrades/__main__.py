"""`python -m tests.upgrades NAME` keeps a small club of this version for later ones to open.

Add one whenever what is stored changes. Never edit or remake an old one.
"""

import json
import sys
import tempfile
from pathlib import Path

from tests.support.club import Club

KEPT = Path(__file__).with_name("clubs")

FILL = """
from accounts.models import Member
from games.actions import chat, tables, play
from games.engine.setup import Setup
from games.rules import GAMES
from games.engine.caller import Caller
from tests.support.matches import move_for, play_out, play_step, started_match, table_of

members = [Member.objects.get(pk=pk) for pk in ids]
result = []
for game in GAMES.values():
    seated = members[: min(3, game.seats[-1])]
    result.append(play_out(started_match(game.key, seated, rated=True)).id)
    for pace in ["live", "correspondence"][: 1 + game.has_turns]:
        bots = int(len(seated) + 1 in game.seats)
        turn = 120 if pace == "live" else None
        result.append(started_match(game.key, seated, bots, pace=pace, turn_seconds=turn))
        for _ in range(5):
            play_step(result[-1])
        chat.say(result[-1], Caller(ids[0]), "Hej!")

table = table_of(started_match("bluffstopp", members, pace="correspondence"))
result.append(table.id)
(leader,) = table.wait.seats
after, third = (leader + 1) % 3, (leader + 2) % 3
play.set_standing_order(table.id, Caller(ids[third]), ask_always=True)
move_for(table.id, leader, f"lay {table.state.hands[leader][0]} as 5H")
play.queue_move(table.id, Caller(ids[after]), f"lay {table.state.hands[after][0]} as 9H")
"""


def main(name):
    backup = KEPT / f"{name}.backup"
    if backup.exists():
        sys.exit(f"{backup} exists, and is never made again. Pick a new name.")
    KEPT.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory() as folder, Club(folder) as club:
        members = [club.member(f"Demo {name}") for name in ("Åsa", "Piet", "Zoé")]
        ids = club.python(FILL, ids=[member.id for member in members])
        club.run("backup", backup)
        records = {
            match_id: answer
            for match_id in ids
            for status, answer in [club.request("GET", f"/api/v1/matches/{match_id}/record")]
            if status == 200
        }
    facts = {"token": members[0].token, "matches": ids, "records": records}
    backup.with_suffix(".json").write_text(json.dumps(facts) + "\n")
    backup.chmod(0o644)


if __name__ == "__main__":
    main(*sys.argv[1:2] or sys.exit(__doc__))
