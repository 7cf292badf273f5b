from dataclasses import replace
from datetime import UTC, date, datetime, timedelta

import pytest
from django.utils import timezone

from accounts.blocks import block
from accounts.membership import delete_member
from accounts.models import ClubPost
from accounts.notices.club_channel import placeholder
from games.catalog import CATALOG
from games.deals import attempts, daily
from games.deals.standings import partings, ranked, results_for, streak, today
from games.engine.records import record_of
from games.engine.time import deadlines
from games.member_data import games_data
from games.models import Attempt, Match, Move, Outage, SharedDeal
from games.rules.fair_shuffle import commitment
from games.rules.record import check_record
from games.seeding.demo import make_demo_club
from games.seeding.plan import read_plan
from games.tasks import tend_shared_deals
from tests.support.matches import (
    move_for,
    new_member,
    new_members,
    play_out,
    play_step,
)
from tests.support.shared_deals import fixed_deal, played

pytestmark = pytest.mark.django_db


def decisions(match_id):
    moves = Move.objects.filter(match=match_id).exclude(move__in=["allow", "proceed"])
    return list(moves.values_list("seat", "move"))


@pytest.mark.parametrize("game", CATALOG)
def test_the_same_play_meets_the_same_cards_and_answers(clock, game):
    deal = daily.daily_deal(game)
    one, other = (record_of(Match.objects.get(pk=played(deal, m))) for m in new_members(2))
    check_record(one)
    assert one["shuffles"] == other["shuffles"]
    assert decisions(one["id"]) == decisions(other["id"])
    assert one["proof"]["commitment"] == deal.commitment
    assert [row.place for row in ranked(deal)] == [1, 1]


def test_the_stress_bot_takes_the_same_time_over_each_card_for_everybody(clock):
    deal = fixed_deal("stress")

    def pauses(member, eager):
        table, found = attempts.begin(deal, member), {}
        while wait := table.wait:
            if wait.kind == "race" and table.timing.bots:
                found[table.timing.plays] = table.timing.bots[1] - timezone.now().timestamp()
            bot_first = table.timing.bots and not eager
            table = deadlines.hurry(table.id) if bot_first else play_step(table.id)
        return found

    one, other = pauses(new_member(), True), pauses(new_member(), False)
    both = one.keys() & other.keys()
    assert len({one[card] for card in both}) > 5
    assert all(one[card] == other[card] for card in both)


def test_the_time_to_go_out_leaves_out_getting_ready_and_outages(clock):
    deal = fixed_deal("stress")

    def figures(member, outage):
        table = attempts.begin(deal, member)
        clock.skip(500 * outage)
        while table.wait:
            if outage and table.step == 10:
                down = timezone.now()
                clock.skip(60)
                Outage.objects.create(started_at=down, ended_at=timezone.now(), grace=6)
                clock.skip(6)
            clock.skip(1)
            table = play_step(table.id)
        return table.step, Attempt.objects.get(member=member).figures

    steps, calm = figures(new_member(), False)
    assert calm == {"place": 1, "cards_left": 0, "seconds": steps - 3}
    assert figures(new_member(), True) == (steps, calm)


@pytest.mark.parametrize(
    ("game", "best_first"),
    [
        (
            "stress",
            [
                ({"cards_left": 0, "seconds": 41.5}, "Out in 41.5 s"),
                ({"cards_left": 0, "seconds": 100.0}, "Out in 100.0 s"),
                ({"cards_left": 1, "seconds": None}, "1 card left"),
                ({"cards_left": 4, "seconds": None}, "4 cards left"),
            ],
        ),
        (
            "bluffstopp",
            [
                ({"place": 1, "cards_left": 0, "turns": 7}, "Won in 7 turns"),
                ({"place": 1, "cards_left": 0, "turns": 12}, "Won in 12 turns"),
                ({"place": 2, "cards_left": 1, "turns": 9}, "1 card left"),
                ({"place": 2, "cards_left": 8, "turns": 3}, "8 cards left"),
            ],
        ),
        (
            "stop-the-bus",
            [
                ({"place": 1, "tokens": 2, "deals": 6}, "Won with 2 tokens left"),
                ({"place": 1, "tokens": 1, "deals": 7}, "Won with 1 token left"),
                ({"place": 3, "tokens": 0, "deals": 5}, "Place 3, out after 5 deals"),
                ({"place": 3, "tokens": 0, "deals": 4}, "Place 3, out after 4 deals"),
                ({"place": 4, "tokens": 0, "deals": 5}, "Place 4, out after 5 deals"),
            ],
        ),
    ],
)
def test_each_game_is_ranked_by_its_measure(game, best_first):
    deal = daily.daily_deal(game)
    for figures, _ in reversed(best_first):
        Attempt.objects.create(deal=deal, member=new_member(), figures=figures)
    expected = [(place, words) for place, (_, words) in enumerate(best_first, 1)]
    assert [(row.place, row.words) for row in ranked(deal)] == expected


@pytest.mark.parametrize("way_out", ["resign", "cancel"])
def test_there_is_one_unrated_try_without_hints(call, way_out):
    member = new_member()
    status, match = call(member, "POST", "/daily/bluffstopp")
    path = f"/matches/{match['id']}"
    assert (status, match["status"], match["rated"], match["you"]) == (200, "playing", False, 0)
    assert call(member, "GET", f"{path}/hint")[1]["code"] == "no_hints_here"
    if way_out == "resign":
        move_for(match["id"], 0, "leave")
    else:
        call(member, "PUT", f"{path}/cancel")
    again = call(member, "POST", "/daily/bluffstopp")[1]
    assert again["id"] == match["id"]
    assert again["status"] != "playing"
    assert call(member, "POST", f"{path}/rematch")[1]["commitment"] != match["commitment"]
    deal = call(member, "GET", "/daily/bluffstopp")[1]
    assert (deal["mine"]["state"], deal["mine"]["place"], deal["streak"]) == ("gave_up", None, 0)


def test_it_is_for_full_members_and_known_games(call):
    assert call(None, "POST", "/daily/stress")[0] == 401
    assert call(new_member(is_guest=True), "POST", "/daily/stress")[1]["code"] == "members_only"
    assert call(new_member(), "POST", "/daily/chess")[0] == 404
    assert not Match.objects.exists()


def test_the_day_turns_in_the_clubs_zone_and_its_hash_is_known_beforehand(call, clock, set_club):
    set_club(time_zone="Europe/Stockholm")
    member = new_member()
    clock.go_to(datetime(2027, 3, 5, 22, 59, tzinfo=UTC))
    promised = call(member, "GET", "/daily/stop-the-bus?day=2027-03-06")[1]["commitment"]
    assert call(member, "GET", "/daily/stop-the-bus?day=2027-03-07")[0] == 404
    late = call(member, "POST", "/daily/stop-the-bus")[1]
    clock.skip(120)
    following = call(member, "POST", "/daily/stop-the-bus")[1]
    assert late["commitment"] != following["commitment"] == promised

    play_out(late["id"])
    yesterday = call(member, "GET", "/daily/stop-the-bus?day=2027-03-05")[1]
    assert (yesterday["over"], yesterday["mine"]["place"], yesterday["streak"]) == (True, 1, 1)
    play_out(following["id"])
    assert commitment(Match.objects.get(pk=following["id"]).seed) == promised
    assert streak(member) == 2
    clock.skip(24 * 3600)
    assert streak(member) == 2
    clock.skip(24 * 3600)
    assert streak(member) == 0


def test_a_deal_stays_as_it_was_made_when_the_code_changes(monkeypatch):
    before = daily.play_today("stop-the-bus", new_member())
    entry = CATALOG["stop-the-bus"]
    other = replace(entry.contest, bots=[("plain", "")], options={"tokens": 5})
    monkeypatch.setitem(CATALOG, "stop-the-bus", replace(entry, contest=other))
    assert daily.play_today("stop-the-bus", new_member()).state == before.state


def test_a_member_sees_where_another_path_left_theirs(client):
    deal, (one, same, other) = fixed_deal("stop-the-bus"), new_members(3)
    own_id, same_id = played(deal, one), played(deal, same)
    table = attempts.begin(deal, other)
    while table.wait.seats != (0,):
        table = play_step(table.id)
    usual = Move.objects.get(match=own_id, step=table.step + 1).move
    assert usual != "stop"
    play_out(move_for(table.id, 0, "stop").id)
    (parting,) = partings(deal, own_id, [same_id, table.id]).values()
    assert (parting.number, parting.theirs, parting.step) == (1, "stopped the bus", table.step)
    client.force_login(one)
    page = client.get(deal.get_absolute_url()).text
    assert "Your paths parted at move 1. You: swapped " in page
    assert f"/matches/{table.id}/?step={table.step}&amp;eyes=0" in page
    assert page.count("The same moves as you.") == 1


def test_the_shared_text_has_the_result_and_no_card(client):
    member, deal = new_member(), fixed_deal("bluffstopp")
    played(deal, member)
    client.force_login(member)
    title, result, link = client.get("/daily/").context["share"].splitlines()
    assert title.startswith("The daily deal at ")
    assert result == f"Bluffstopp: {ranked(deal)[0].words}"
    assert link.endswith("/daily/")
    assert "Ranked by the time to go out." in client.get("/daily/").text


@pytest.mark.parametrize("closed", [False, True])
def test_yesterdays_winners_are_posted_once_in_the_morning(clock, settings, set_club, closed):
    settings.CHANNEL_URLS = ["json://channel.invalid"]
    set_club(closed=closed)
    deal = fixed_deal("stress")
    astrid = new_member("Astrid")
    played(deal, astrid)
    for hours, posts in ((0, 0), (13, 0), (7, 1), (1, 1)):
        clock.skip(hours * 3600)
        tend_shared_deals()
        assert ClubPost.objects.count() == posts
    post = ClubPost.objects.get().params
    assert post["title"] == "The best of the daily deal, 5 March"
    assert "Out in" in post["text"]
    assert (placeholder(astrid) in post["text"]) != closed
    assert post["members"] == ([] if closed else [astrid.pk])
    assert SharedDeal.objects.filter(day=date(2027, 3, 7)).count() == len(CATALOG)


def test_results_follow_blocks_deletion_and_the_download():
    deal, (one, blocked, leaver) = fixed_deal("stress"), new_members(3)
    ids = [played(deal, member) for member in (one, blocked, leaver)]
    block(blocked, one)
    delete_member(leaver)
    assert [row.member for row in results_for(deal, one).rows] == [one]
    assert not leaver.attempts.exists()
    (row,) = games_data(one)["daily_deals_and_duels"]
    assert (row["day"], row["match"], row["result"]["cards_left"]) == (today(), ids[0], 0)


def test_the_demo_club_has_daily_results_and_duels(settings):
    plan = read_plan(settings.SEEDS / "demo.toml")
    make_demo_club(replace(plan, finished=[], running=[], open=[], tournaments=[]), print)
    yesterday = SharedDeal.objects.filter(day=today() - timedelta(days=1))
    assert [len(ranked(deal)) for deal in yesterday] == [2] * len(CATALOG)
    assert Attempt.objects.get(match=None).member.name == plan.members[0].name
