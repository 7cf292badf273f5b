"""Every club that an earlier version stored opens whole, plays on, and replays."""

import json

import pytest

from games.rules.record import check_record
from tests.upgrades.__main__ import KEPT

PLAY_ON = """
from games.results.rebuild import rebuild_results
from games.models import Match
from games.queries.records import moments
from games.refusals import Refusal
from tests.support.matches import play_step, table_of

assert rebuild_results().changed == 0
result = []
for match in Match.objects.all():
    was = match.status
    while table_of(match.pk).status == "playing":
        try:
            play_step(match.pk)
        except Refusal:
            pass  # The club's own worker moved first.
    assert list(moments(match))[-1].state == table_of(match.pk).state
    result.append([match.game, was])
"""


@pytest.mark.parametrize("name", ["0.1.0"])
def test_a_kept_club_is_migrated_and_plays_on(make_club, name):
    facts = json.loads((KEPT / f"{name}.json").read_text())
    club = make_club(start=False)
    club.run("restore", KEPT / f"{name}.backup")
    club.start()

    found = {tuple(row) for row in club.python(PLAY_ON)}

    games = ("stop-the-bus", "bluffstopp", "stress")
    assert found == {(game, status) for game in games for status in ("playing", "finished")}
    token = {"Authorization": f"Bearer {facts['token']}"}
    _, history = club.request("GET", "/api/v1/me/matches?status=finished", headers=token)
    assert {match["id"] for match in history["matches"]} == set(facts["matches"])
    for match_id in facts["matches"]:
        _, record = club.request("GET", f"/api/v1/matches/{match_id}/record")
        check_record(record)
        kept = facts["records"].get(match_id, {})
        assert {key: record[key] for key in kept} == kept
        assert not any(move.get("missed") for move in record["moves"])
