import re
from dataclasses import replace
from datetime import timedelta
from io import StringIO

import pytest
from django.core.management import CommandError, call_command
from django.utils import timezone

from accounts.models import Member
from accounts.names import validate_name
from games.access.caller import Caller
from games.catalog.stress import review as stress
from games.engine.records import moments, record_of
from games.engine.setup import checked_setup
from games.history.reviews.played import played_match
from games.models import Match, Rating, Result, Tally, Tournament
from games.results.rebuild import rebuild_results
from games.rules import GAMES
from games.rules.record import check_record
from games.seeding.crowd import REGULAR, grow_club
from games.seeding.demo import make_demo_club
from games.seeding.plan import read_plan
from tests.support.matches import new_member, table_of
from tests.support.results import derived

pytestmark = pytest.mark.django_db

SMALL = """
weeks = 2
members = [
    { name = "A Demo", email = "a@demo.invalid", plays_like = "plain", speed = "quick" },
    { name = "B Demo", email = "b@demo.invalid", plays_like = "plain", speed = "quick" },
]
[[finished]]
players = ["A Demo", "B Demo"]
setup = { game = "stress", rated = true }
[[finished]]
count = 2
players = ["B Demo"]
bots = ["plain"]
setup = { game = "stop-the-bus", options = { tokens = 1 } }
[[running]]
moves = 0
players = ["A Demo", "B Demo"]
bots = ["plain"]
stand_in = "B Demo"
setup = { game = "bluffstopp", pace = "correspondence", options = { deals = 20 } }
[[open]]
players = ["B Demo"]
setup = { game = "stress", seats = 2 }
"""


def seed(*arguments):
    call_command("seed", *arguments, stdout=(said := StringIO()))
    return said.getvalue()


def opens(said):
    email, password = re.findall(r"(?:Email address|Password): (\S+)", said)
    return Member.objects.get(email=email).check_password(password)


def test_the_demo_has_finished_and_running_matches_of_every_game(settings):
    plan = read_plan(settings.SEEDS / "demo.toml")
    names = {member.name for member in plan.members}
    for name in names:
        validate_name(name)
        assert "Demo" in name
    for table in [*plan.finished, *plan.running, *plan.open]:
        checked_setup(table.setup)
        assert set(table.players) <= names
    assert {table.setup.game for table in plan.finished if table.setup.rated} == set(GAMES)
    assert {table.setup.game for table in plan.running} == set(GAMES)
    for table in plan.running:
        assert len(table.players) == 1 or table.setup.turn_seconds == 14 * 24 * 3600


def test_seeding_plays_the_plan_in_the_past_and_says_how_to_sign_in(settings, tmp_path):
    settings.SEEDS = tmp_path
    (tmp_path / "demo.toml").write_text(SMALL)
    first = seed()
    assert opens(first)
    finished = Match.objects.filter(status="finished")
    assert (len(finished), Match.objects.count(), Rating.objects.count()) == (3, 5, 2)
    for match in finished:
        check_record(record_of(match))
        times = [match.started_at, *(move.at for move in match.moves.all())]
        assert times == sorted(times)
        assert times[-1] == match.ended_at < timezone.now() - timedelta(hours=1)
    for player in stress.review(played_match(finished.get(game="stress"), Caller()), 1)["players"]:
        assert 0.3 < player.usual_reaction < 3
    running = table_of(Match.objects.get(status="playing").pk)
    assert (running.wait.seats, running.stand_ins) == ((0,), [2])

    assert "Matches added: 7." in seed("--matches", "10")
    assert opens(first)
    again = seed()
    assert (opens(again), opens(first), Match.objects.count()) == (True, False, 12)


def test_seeding_refuses_a_club_with_a_real_member():
    new_member()
    for arguments in ([], ["--matches", "10"]):
        with pytest.raises(CommandError, match="has real members"):
            seed(*arguments)
    assert (Member.objects.count(), Match.objects.count()) == (1, 0)


def test_the_number_of_matches_must_make_sense():
    with pytest.raises(CommandError, match="from 1 to"):
        seed("--matches", "-5")


def test_a_large_club_grows_with_whole_matches_and_true_tallies():
    assert [grow_club(size) for size in (30, 200, 100)] == [30, 170, 0]
    assert {match.game for match in Match.objects.all()} == set(GAMES)
    for match in Match.objects.all()[:20]:
        check_record(record_of(match))
        assert list(moments(match))[-1].state == table_of(match.pk).state
    regular = Member.objects.get(name=REGULAR)
    own = ["public", "members", f"private:{regular.pk}"]
    played = Tally.objects.filter(member=regular, figure="played", audience__in=own)
    assert sum(tally.count for tally in played) == regular.seats.count() > 0
    assert Result.objects.values("match").distinct().count() == 200
    before = derived()
    rebuild_results()
    assert derived() == before


def test_the_demo_has_a_decided_evening_a_coming_one_and_a_running_league(settings):
    plan = read_plan(settings.SEEDS / "demo.toml")
    make_demo_club(replace(plan, finished=[], running=[], open=[], daily=[], duels=[]), print)
    decided, coming, league = Tournament.objects.order_by("created_at")
    assert (decided.status, coming.status, league.status) == ("finished", "planned", "running")
    assert decided.entrants.filter(place=1).exists()
    assert decided.ended_at < timezone.now() < coming.due_at < league.due_at
    assert not Match.objects.exclude(status="finished").exists()
