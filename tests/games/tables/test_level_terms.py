"""Help for a seat, and a table that waits for its host."""

import pytest

from accounts.membership import delete_member
from games.deals import attempts, duels
from games.engine.setup import Setup
from games.engine.time.clock_steps import follow_step_back
from games.lobby.play_anyone import play_anyone
from games.member_data import games_data
from games.models import Pulse, RememberedHelp, Score, Tally
from games.models.tallies import beat_figure
from games.results.rebuild import rebuild_results
from games.rules.record import check_record
from games.tables import invitations, level_terms, open_tables, play_on, terms
from tests.support.matches import move_for, play_out, table_of
from tests.support.tables import member, signed_in, table

pytestmark = pytest.mark.django_db


@pytest.fixture
def asa():
    return member("Åsa")


@pytest.fixture
def elsa():
    return member("Elsa")


@pytest.fixture
def piet():
    return member("Piet")


def api(who, method, path, **body):
    call = getattr(signed_in(who), method)
    return call(f"/api/v1/matches{path}", body, content_type="application/json").json()


def helps(who, match_id):
    return [(s["head_start"], s["hints"]) for s in api(who, "get", f"/{match_id}")["seats"]]


def help_once(host, child):
    level_terms.set_help(table(host, child), host, 1, head_start=4, hints=True)


def test_help_follows_its_member_when_seats_shift_and_into_a_smaller_match(asa, elsa, piet):
    match_id = table(asa, piet, elsa, seats=5)
    shown = api(asa, "put", f"/{match_id}/seats/2/help", head_start=4, hints=True)
    assert shown["options"]["head_start"] == [0, 0, 4, 0, 0]
    open_tables.leave_table(match_id, piet)
    assert helps(asa, match_id) == [(0, False), (4, True)]
    started = api(asa, "post", f"/{match_id}/start")
    assert started["options"]["head_start"] == [0, 4]
    assert [seat["tokens"] for seat in started["view"]["seats"]] == [3, 7]


def test_help_leaves_with_its_member(asa, elsa, piet):
    match_id = table(asa, elsa)
    level_terms.set_help(match_id, asa, 1, head_start=4, hints=True)
    open_tables.leave_table(match_id, elsa)
    assert open_tables.join(match_id, piet).options["head_start"] is None
    assert helps(asa, match_id) == [(0, False)] * 2


def test_a_page_gives_help_to_whom_it_showed_although_the_seats_have_shifted(asa, elsa, piet):
    match_id = table(asa, piet, elsa, seats=4)
    open_tables.leave_table(match_id, piet)
    form = {"sitter": elsa.pk, "head_start": 2, "hints": "on"}
    page = signed_in(asa).post(f"/tables/{match_id}/help/", form, follow=True).text
    assert "2 more tokens · Hints" in page
    assert "gives nobody points" in signed_in(piet).get(f"/matches/{match_id}/").text
    assert helps(asa, match_id) == [(0, False), (2, True)]


def test_help_is_refused_with_its_cause(asa, elsa, piet):
    def code(who, match_id, seat=1, **body):
        return api(who, "put", f"/{match_id}/seats/{seat}/help", **body)["code"]

    friendly = table(asa, elsa)
    assert code(elsa, friendly, hints=True) == "not_host"
    assert code(asa, friendly, 2, hints=True) == "no_such_seat"
    assert code(asa, friendly, head_start=7) == code(asa, friendly, head_start=-1) == "bad_setup"
    assert code(asa, friendly, head_start=True) == "bad_message"
    assert code(asa, table(asa, elsa, options={"stake": 5}), head_start=1) == "bad_setup"
    assert code(asa, table(asa, elsa, rated=True), hints=True) == "fixed_terms"
    assert code(asa, play_anyone(asa, "bluffstopp", "live").id, 0, hints=True) == "fixed_terms"
    assert code(asa, table(asa, elsa, piet), hints=True) == "not_open"
    assert not RememberedHelp.objects.exists()


@pytest.mark.parametrize(("given", "rated"), [([0, 2], False), ([0, 0], True)])
def test_a_table_opened_with_a_head_start_is_never_rated(asa, given, rated):
    body = {"game": "stress", "seats": 2, "rated": True, "options": {"head_start": given}}
    assert api(asa, "post", "", **body)["rated"] is rated


def test_only_a_seat_with_hints_gets_them_against_people(asa, elsa):
    match_id = table(asa, elsa, game="stress", seats=2, host_starts=True)
    level_terms.set_help(match_id, asa, 1, hints=True)
    open_tables.start_now(match_id, asa)
    assert api(elsa, "get", f"/{match_id}/hint")["move"] == "ready"
    assert api(asa, "get", f"/{match_id}/hint")["code"] == "no_coach"
    for who, offered in ((asa, False), (elsa, True)):
        actions = [each["action"] for each in api(who, "get", f"/{match_id}")["actions"]]
        assert ("hint" in actions) is offered
        assert ('id="hint"' in signed_in(who).get(f"/matches/{match_id}/").text) is offered


@pytest.mark.parametrize("given", [{}, {"head_start": 1}, {"hints": True}])
def test_a_match_with_help_gives_no_points_also_when_results_are_rebuilt(asa, elsa, given):
    match_id = table(asa, elsa, seats=2, host_starts=True)
    level_terms.set_help(match_id, asa, 1, **given)
    open_tables.start_now(match_id, asa)
    move_for(match_id, 0, "leave")
    assert Score.objects.exists() is not bool(given)
    rebuild_results()
    assert Score.objects.exists() is not bool(given)
    assert Tally.objects.filter(member=elsa, figure="won").exists()


@pytest.mark.parametrize(("given", "climbs"), [(None, True), ([3, 0], False)])
def test_a_win_with_a_head_start_is_no_rung(elsa, given, climbs):
    setup = Setup("stop-the-bus", 2, {"deals": 1, "head_start": given})
    while not Tally.objects.filter(figure="won").exists():
        play_out(open_tables.open_table(elsa, setup, bots=[("chick", "")]).id)
    assert Tally.objects.filter(figure=beat_figure("chick")).exists() is climbs


def test_a_full_table_waits_for_its_host_and_takes_nobody_more(asa, elsa, piet):
    match_id = api(asa, "post", "", game="stop-the-bus", seats=2, host_starts=True)["id"]
    invitations.invite(match_id, asa, "Piet")
    assert api(elsa, "post", f"/{match_id}/join")["status"] == "open"
    assert api(piet, "post", f"/{match_id}/join")["code"] == "table_full"
    assert api(asa, "post", f"/{match_id}/bots")["code"] == "table_full"
    assert api(elsa, "post", f"/{match_id}/start")["code"] == "not_host"
    assert {notice.kind for notice in asa.notices.filter(state="waiting")} == {"table_full"}
    assert api(asa, "post", f"/{match_id}/start")["status"] == "playing"
    assert not asa.notices.filter(state="waiting").exists()


def test_any_player_may_start_once_the_host_has_done_nothing_for_two_minutes(
    clock, asa, elsa, piet
):
    match_id = table(asa, elsa, seats=2, host_starts=True)
    clock.wait(100)
    level_terms.set_help(match_id, asa, 1, hints=True)
    clock.wait(100)
    assert 'id="start"' not in signed_in(elsa).get(f"/matches/{match_id}/").text
    clock.wait(21)
    assert 'id="start"' in signed_in(elsa).get(f"/matches/{match_id}/").text
    assert api(piet, "post", f"/{match_id}/start")["code"] == "not_host"
    assert api(elsa, "post", f"/{match_id}/start")["status"] == "playing"


def test_a_wall_clock_that_steps_back_does_not_lengthen_the_wait_for_the_host(clock, asa, elsa):
    match_id = table(asa, elsa, seats=2, host_starts=True)
    clock.wait(121)
    clock.skip(-3600)
    Pulse.objects.update(stepped_back=3600)
    follow_step_back()
    assert open_tables.start_now(match_id, elsa).status == "playing"


def test_a_table_that_fills_at_the_last_moment_is_not_closed_under_its_players(clock, asa, elsa):
    match_id = table(asa, seats=2, host_starts=True)
    clock.wait(2 * 3600 - 5)
    open_tables.join(match_id, elsa)
    clock.wait(200)
    assert open_tables.start_now(match_id, elsa).status == "playing"


def test_a_fifth_player_gets_a_seat_and_the_host_is_offered_playing_to_the_end(asa, elsa, piet):
    match_id = table(asa, elsa, piet, member("Nils"), seats=4, host_starts=True)
    level_terms.set_help(match_id, asa, 1, head_start=2)
    host, address = signed_in(asa), f"/tables/{match_id}/terms/"
    api(asa, "put", f"/{match_id}/terms", seats=5)
    assert 'id="to-the-end"' not in host.get(f"/matches/{match_id}/").text
    assert table_of(match_id).timing.anybody_starts is None
    open_tables.join(match_id, member("Zoé"))
    assert "Everybody plays to the end" in host.get(f"/matches/{match_id}/").text
    assert api(asa, "put", f"/{match_id}/terms", seats=4)["code"] == "bad_setup"
    assert api(elsa, "put", f"/{match_id}/terms", to_the_end=True)["code"] == "not_host"
    host.post(address, {"to_the_end": "yes"})
    assert open_tables.start_now(match_id, asa).state.tokens == (10, 12, 10, 10, 10)


def test_head_starts_are_smaller_when_everybody_plays_to_the_end(asa, elsa):
    match_id = table(asa, elsa, host_starts=True)
    level_terms.set_help(match_id, asa, 1, head_start=6)
    terms.change_terms(match_id, asa, to_the_end=True)
    assert helps(asa, match_id)[1] == (3, False)
    page = signed_in(asa).get(f"/matches/{match_id}/").text
    assert "3 more tokens" in page
    assert "4 more tokens" not in page
    assert helps(asa, table(asa, elsa, options={"deals": 5}))[1] == (3, False)
    assert helps(asa, table(asa, elsa))[1] == (6, False)


def test_a_rematch_keeps_peoples_help_and_starts_by_itself(asa, elsa):
    match_id = table(asa, elsa, seats=2, host_starts=True)
    level_terms.set_help(match_id, asa, 1, head_start=4, hints=True)
    open_tables.start_now(match_id, asa)
    move_for(match_id, 0, "leave")
    again = play_on.rematch(match_id, elsa).id
    assert helps(elsa, again) == [(4, True)]
    assert play_on.rematch(match_id, asa).state.tokens == (3, 7)
    assert helps(elsa, again) == [(0, False), (4, True)]


@pytest.mark.parametrize(
    ("same_host", "setup", "follows"),
    [
        (True, {"host_starts": True}, True),
        (True, {"visibility": "private"}, True),
        (False, {"host_starts": True, "visibility": "private"}, True),
        (True, {}, False),
        (True, {"host_starts": True, "rated": True}, False),
        (True, {"host_starts": True, "options": {"stake": 1}}, False),
        (True, {"host_starts": True, "game": "bluffstopp"}, False),
        (False, {"host_starts": True}, False),
        (False, {"visibility": "private"}, False),
    ],
)
def test_remembered_help_follows_only_where_it_surprises_nobody(
    asa, elsa, piet, same_host, setup, follows
):
    help_once(asa, elsa)
    match_id = table(asa if same_host else piet, member("Nils"), elsa, **setup)
    assert helps(elsa, match_id)[2] == ((4, True) if follows else (0, False))


def test_help_does_not_follow_to_play_anyone_or_to_the_ladder(asa, elsa):
    help_once(asa, elsa)
    level_terms.set_help(table(elsa), elsa, 0, head_start=1)
    play_anyone(asa, "stop-the-bus", "live")
    assert helps(elsa, play_anyone(elsa, "stop-the-bus", "live").id) == [(0, False)] * 2
    setup = Setup("stop-the-bus", 2, visibility="private")
    assert open_tables.open_table(elsa, setup, bots=[("chick", "")]).state.tokens == (3, 3)


def test_another_host_is_offered_the_help_and_taking_it_away_is_remembered(asa, elsa, piet):
    help_once(asa, elsa)
    page = signed_in(piet).get(f"/matches/{table(piet, elsa, host_starts=True)}/").text
    assert "As last time: 4 more tokens · Hints" in page
    level_terms.set_help(table(asa, elsa, host_starts=True), asa, 1, head_start=0, hints=False)
    assert helps(asa, table(asa, elsa, host_starts=True))[1] == (0, False)


@pytest.mark.parametrize("leaver", ["asa", "elsa"])
def test_remembered_help_is_in_the_download_and_goes_with_either_account(
    asa, elsa, leaver, request
):
    help_once(asa, elsa)
    (kept,) = games_data(elsa)["help"]
    assert (kept["game"], kept["head_start"], kept["hints"]) == ("stop-the-bus", 4, True)
    delete_member(request.getfixturevalue(leaver))
    assert not RememberedHelp.objects.exists()


@pytest.mark.parametrize(
    ("game", "options"),
    [
        ("stop-the-bus", {"deals": 2, "head_start": [2, 0]}),
        ("bluffstopp", {"head_start": [3, 0, 0]}),
        ("stress", {"head_start": [12, 0]}),
    ],
)
def test_a_helped_match_has_its_record_replay_review_and_duel(elsa, piet, game, options):
    bots = [("plain", "")] * (len(options["head_start"]) - 1)
    match_id = open_tables.open_table(elsa, Setup(game, len(bots) + 1, options), bots=bots).id
    last, client = play_out(match_id), signed_in(elsa)
    record = api(elsa, "get", f"/{match_id}/record")
    check_record(record)
    assert record["options"].items() >= options.items()
    frames = api(elsa, "get", f"/{match_id}/replay")["frames"]
    assert frames[-1]["view"] == last.rules.view(last.state, (0,))
    assert client.get(f"/matches/{match_id}/shuffle-check.json").json() == {"ok": True}
    assert client.get(f"/matches/{match_id}/review/").status_code == 200
    tried = attempts.begin(duels.challenge(elsa, ["Piet"], match_id=match_id), piet)
    assert tried.rules.view(tried.state, (0,)) == frames[0]["view"]


def test_the_table_ends_a_match_in_which_only_bots_are_left(elsa):
    match_id = open_tables.open_table(elsa, Setup("bluffstopp", 3), bots=[("plain", "")] * 2).id
    assert move_for(match_id, 0, "leave").state.places == (3, 1, 1)
    record = api(elsa, "get", f"/{match_id}/record")
    assert (record["moves"][-1]["seat"], record["moves"][-1]["move"]) == (None, "end")
    check_record(record)
    assert signed_in(elsa).get(f"/matches/{match_id}/review/").status_code == 200
