"""Every club that an earlier version stored opens whole, plays on, and replays."""

import json
from contextlib import suppress

import pytest

from games.models import Match
from games.queries.records import moments
from games.refusals import Refusal
from games.results.rebuild import rebuild_results
from games.rules.record import check_record
from tests.support.matches import play_step, table_of
from tests.upgrades.__main__ import KEPT


def play_every_match_out():
    assert rebuild_results().changed == 0
    found = []
    for match in Match.objects.all():
        was = match.status
        while table_of(match.pk).status == "playing":
            with suppress(Refusal):  # The club's own worker moved first.
                play_step(match.pk)
        assert list(moments(match))[-1].state == table_of(match.pk).state
        found.append([match.game, was])
    return found


@pytest.mark.parametrize("name", ["0.1.0"])
def test_a_kept_club_is_migrated_and_plays_on(make_club, name):
    facts = json.loads((KEPT / f"{name}.json").read_text())
    club = make_club(start=False)
    club.run("restore", KEPT / f"{name}.backup")
    club.start()
    assert "Every rating is rebuilt." in club.output()

    found = {tuple(row) for row in club.call(play_every_match_out)}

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
