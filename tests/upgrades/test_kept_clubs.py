"""Every club that an earlier version stored opens whole, plays on, and replays."""

import json
from contextlib import suppress
from types import SimpleNamespace

import pytest

from accounts.models import Screen
from games.engine.records import moments
from games.models import Match
from games.refusals import Refusal
from games.results.rebuild import rebuild_results
from games.rules.record import check_record
from tests.support.club import wait_until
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


@pytest.mark.drill
@pytest.mark.parametrize("name", ["0.1.0", "0.2.0", "0.3.0"])
def test_a_kept_club_is_migrated_and_plays_on(make_club, name):
    facts = json.loads((KEPT / f"{name}.json").read_text())
    club = make_club(start=False)
    club.run("restore", KEPT / f"{name}.backup")
    club.start()
    assert ("Every rating is rebuilt." in club.output()) is (name == "0.1.0")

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
    if occasions := facts.get("occasions"):
        check_occasions(club, occasions)
    if family := facts.get("family"):
        check_family(club, family)


def check_occasions(club, kept):
    def get(path):
        return club.api(SimpleNamespace(token=kept["token"]), "GET", path)

    evening = f"/tournaments/{kept['evening']}"
    wait_until(lambda: len(get(evening)["rounds"]) == 2, "the evening's second round")
    club.call(play_every_match_out)
    wait_until(lambda: get(evening)["status"] == "finished", "the evening's end")
    played = {row["name"]: row["played"] for row in get(evening)["standings"]}
    names = ("Maja", "Noor", "Léo", "guest 1", "guest 2")
    assert played == {f"Demo {name}": 2 for name in names}
    assert len(get(f"/tournaments/{kept['league']}")["standings"]) == 3

    results = {row["name"]: row for row in get(f"/daily/stop-the-bus?day={kept['day']}")["results"]}
    first = kept["daily_results"][0]
    assert results[first["name"]]["figures"] == first["figures"]
    assert get(f"/duels/{kept['duel']}")["challenger"] == "Demo Léo"


def followed_by_screens():
    return list(Screen.objects.values_list("member__name", flat=True))


def check_family(club, kept):
    def get(path):
        return club.api(SimpleNamespace(token=kept["token"]), "GET", path)

    first, second = kept["night"]
    assert set(get(f"/matches/{second}/night")["matches"]) == {first, second}
    seats = {seat["name"]: seat for seat in get(f"/matches/{second}")["seats"]}
    assert (seats["Demo Sam"]["head_start"], seats["Demo Sam"]["hints"]) == (2, True)
    assert seats["Demo Inès"]["stood_in"]
    assert club.call(followed_by_screens) == ["Demo Greta"]
    assert get(f"/tournaments/{kept['week']}")["series"] == kept["series"]

    evening = f"/tournaments/{kept['evening']}"
    wait_until(lambda: len(get(evening)["rounds"]) == 2, "the end of the break")
    club.call(play_every_match_out)
    wait_until(lambda: get(evening)["status"] == "finished", "the evening's end")
    assert [row["played"] for row in get(evening)["standings"]] == [2, 2, 2]
