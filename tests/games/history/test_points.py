"""The monthly and yearly leaderboards."""

from datetime import UTC, datetime

import pytest
from django.core.management import call_command

from games.models import Score
from games.results.ledger import Finished, Ledger
from tests.support.accounts import browser_of
from tests.support.matches import new_member, new_members
from tests.support.results import derived, finished_match


def board(call, viewer, query=""):
    standings = call(viewer, "GET", f"/leaderboard?{query}")[1]["standings"]
    return [(row["name"], row["place"], round(row["points"], 1)) for row in standings]


def test_points_follow_the_places_at_any_size_of_table(call):
    a, b, c, d = (new_member(name) for name in ("Ann", "Bob", "Cat", "Dan"))
    finished_match("stop-the-bus", [a, b, c, d])
    finished_match("stress", [d, a], visibility="members")
    finished_match("stress", [c, a], visibility="private")

    assert board(call, b) == [("Ann", 1, 100), ("Dan", 1, 100), ("Bob", 3, 66.7), ("Cat", 4, 33.3)]
    assert board(call, b, "game=stress&period=year") == [("Dan", 1, 100), ("Ann", 2, 0)]
    assert board(call, None)[-1] == ("Dan", 4, 0)
    assert "66.7" in browser_of(b).get("/leaderboards/points/").text


def test_a_bot_is_an_opponent_but_practice_scores_nothing(db):
    def scores(members, places):
        ledger, end = Ledger(), datetime(2027, 3, 1, tzinfo=UTC)
        ledger.enter(
            Finished("m", "stop-the-bus", "live", "members", False, end, members, places), []
        )
        return {
            key[3]: parts / Score.PARTS_OF_A_POINT for key, (parts, *_) in ledger.scores.items()
        }

    assert scores([1, 2, None], [1, 2, 2]) == {1: 100, 2: 25}
    assert scores([1, None], [1, 2]) == {}


def test_first_places_break_a_tie_and_guests_have_no_line(call):
    steady, dashing, guest = new_member("Steady"), new_member("Dash"), new_member(is_guest=True)
    finished_match("stop-the-bus", [dashing, steady, guest])
    finished_match("stop-the-bus", [guest, steady, dashing])
    assert board(call, steady) == [("Dash", 1, 100), ("Steady", 2, 100)]


def test_a_month_is_the_clubs_own(call, clock, set_club):
    set_club(time_zone="Europe/Stockholm")
    clock.go_to(datetime(2027, 12, 31, 23, 30, tzinfo=UTC))
    players = new_members(2)
    finished_match("stress", players)

    assert call(None, "GET", "/leaderboard")[1]["period"] == "2028-01"
    assert [len(board(call, None, f"period={p}")) for p in ("2027-12", "2027", "2028")] == [0, 0, 2]
    period = browser_of(players[0]).get("/leaderboards/points/?period=2027-12").context["period"]
    assert (period.before, period.after) == ("2027-11", "2028-01")


def test_an_upgrade_adds_up_the_matches_that_were_played_before(db):
    finished_match("stop-the-bus", new_members(3))
    before = derived()
    assert Score.objects.all().delete()[0]
    call_command("rebuild_ratings", "--if-outdated")
    assert derived() == before


@pytest.mark.parametrize("query", ["period=2027-13", "period=0000", "period=%00", "game=%00"])
def test_a_period_or_game_that_does_not_exist_is_refused(call, client, query):
    assert call(None, "GET", f"/leaderboard?{query}")[1]["code"] == "bad_message"
    assert client.get(f"/leaderboards/points/?{query}").status_code == 404
