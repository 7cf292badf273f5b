"""Inviting and entering people, checking them in, and what a friendly evening gives a family."""

import html
import json
import re
from dataclasses import replace
from datetime import timedelta

import pytest
from django.conf import settings as django_settings
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from accounts.blocks import block
from accounts.notices.kinds import words_for
from games.engine.table_actions import actions_of, check_hint
from games.models import Tournament
from games.refusals import Refusal
from games.tournaments import entering, gathering, notices, organising
from games.tournaments.pages.form import usual_plan
from tests.support.matches import new_member, new_members, play_step, table_of
from tests.support.tables import signed_in
from tests.support.tournaments import (
    overview,
    planned,
    replanned,
    send_form,
    started,
    states,
    waiting,
)


def in_hours(hours):
    return timezone.now() + timedelta(hours=hours)


@pytest.fixture
def evening(clock):
    return planned(organiser=new_member("Olle"), starts_at=in_hours(30))


def test_invitations_and_their_answers_over_the_api(call, evening, settings):
    settings.SENDS_MAIL = True
    asa, cia = (new_member(name, muted_notices=["mail:*"]) for name in ("Åsa", "Cia"))
    bo = new_member("Bo")
    path, olle = f"/tournaments/{evening.pk}", evening.organiser

    def invite(*names, by=olle, **more):
        return call(by, "POST", f"{path}/invitations", {"names": names, **more})[1]

    assert invite("Bo", by=asa)["code"] == "not_organiser"
    assert (invite("Bo", "Nobody")["detail"], states(evening)) == (
        "No member is called Nobody.",
        {},
    )
    invite("asa", "Bo", "Cia", "bo")
    invite("Bo")
    assert [words_for(each).text[:17] for each in waiting(bo, "invited")] == ["Olle invites you."]
    assert call(asa, "POST", f"{path}/leave")[1]["you"]["state"] == "declined"
    assert invite("Åsa")["code"] == invite("Åsa", enter=True)["code"] == "said_no"
    assert invite("Cia", enter=True)["people"] == [
        {"name": "Åsa", "state": "declined", "notice": "none"},
        {"name": "Bo", "state": "invited", "notice": "waiting"},
        {"name": "Cia", "state": "entered", "notice": "none"},
    ]
    assert [words_for(each).title for each in waiting(cia, "invited")] == [
        "You are in Friday cards"
    ]
    assert call(asa, "POST", f"{path}/join")[1]["people"] is None
    assert states(evening)[asa] == "entered"


def test_the_organisers_page(evening):
    asa, bo, blocker = map(new_member, ["Åsa", "Bo", "Blocker"])
    new_member("Stranger", is_guest=True)
    block(blocker, evening.organiser)
    client, path = signed_in(evening.organiser), f"{evening.get_absolute_url()}people/"
    assert client.get(path).context["others"] == [asa, bo]
    assert "Tick somebody first" in client.post(path, {"do": "invite", "member": "x"}).text
    assert "cannot invite Blocker" in client.post(path, {"do": "enter", "member": blocker.pk}).text
    page = client.post(path, {"do": "invite-all"}, follow=True)
    assert "No notice has reached Åsa, Bo." in page.text
    assert page.context["text"].endswith(evening.get_absolute_url())
    assert "You are invited." in signed_in(asa).get(evening.get_absolute_url()).text
    client.post(path, {"do": "enter", "member": asa.pk})
    client.post(path, {"do": "stop-inviting", "member": bo.pk})
    assert (states(evening), waiting(bo, "invited")) == ({asa: "entered"}, [])
    assert signed_in(asa).post(path, {"do": "invite-all"}).url == evening.get_absolute_url()


def test_a_block_takes_an_invitation_back_and_a_guest_is_kept_to_friendly_ones(evening):
    member, guest = new_member(), new_member(is_guest=True)
    gathering.invite(evening.pk, evening.organiser, [member, guest])
    block(member, evening.organiser)
    replanned(evening, rated=True)
    assert (states(evening), waiting(member, "invited")) == ({}, [])
    with pytest.raises(Refusal, match="not_for_guests"):
        gathering.invite(evening.pk, evening.organiser, [guest])


def test_being_signed_up_by_another_wakes_nobody_and_risks_no_rating(evening):
    entered, keen = new_members(2)
    gathering.invite(evening.pk, evening.organiser, [entered], enter=True)
    gathering.invite(evening.pk, evening.organiser, [keen])
    entering.join(evening.pk, keen)
    urgent = [waiting(each, "reminder")[0].params["urgent"] for each in (entered, keen)]
    assert urgent == [False, True]
    assert {a.member: a.notice for a in gathering.answers(evening)} == {entered: "none", keen: None}
    replanned(evening, rated=True)
    assert states(evening) == {entered: "invited", keen: "entered"}
    with pytest.raises(Refusal, match="rated_needs_a_yes"):
        gathering.invite(evening.pk, evening.organiser, [entered], enter=True)


def test_moving_it_again_and_again_stops_telling_who_has_not_said_yes(evening):
    member = new_member()
    gathering.invite(evening.pk, evening.organiser, [member])
    for hours in range(31, 40):
        member.notices.filter(state="waiting").update(state="sent", sent_at=timezone.now())
        replanned(evening, starts_at=in_hours(hours))
    assert member.notices.filter(channel="mail").count() == notices.MOST_NOTICES_A_DAY


@pytest.mark.parametrize("how", ["by name", "next week", "next season"])
def test_an_invitation_is_answered_in_the_lobby(clock, how):
    member, olle = new_member(), new_member()
    first = planned([member], olle, starts_at=in_hours(30), weekly=how == "next week")
    organising.end(first.pk, olle)
    if how == "by name":
        asked = gathering.invite(planned(organiser=olle).pk, olle, [member])
    elif how == "next season":
        asked = organising.create(olle, replace(usual_plan("league"), name="Spring"), first)
    else:
        asked = first.following
    client, answer = signed_in(member), reverse("lobby-answer", args=[asked.pk])
    assert answer in client.get("/").text
    client.post(answer, {"answer": "no"})
    assert states(asked) == {member: "declined"}
    assert answer not in client.get("/").text


def test_nobody_can_be_nagged(evening, monkeypatch):
    member, olle = new_member(), evening.organiser
    for _ in range(8):
        gathering.invite(evening.pk, olle, [member])
        gathering.stop_inviting(evening.pk, olle, member)
    told = member.notices.filter(kind="tournament_invited", channel="mail")
    assert told.count() == notices.MOST_NOTICES_A_DAY
    monkeypatch.setattr(gathering, "MOST_INVITATIONS_AN_HOUR", 2)
    with pytest.raises(Refusal, match="too_many_invitations"):
        gathering.invite(evening.pk, olle, new_members(3))


def test_a_move_to_another_day_asks_again_who_could_not_come(evening):
    member = new_member()
    gathering.invite(evening.pk, evening.organiser, [member])
    entering.leave(evening.pk, member)
    replanned(evening, starts_at=in_hours(31))
    assert states(evening) == {member: "declined"}
    replanned(evening, starts_at=in_hours(55))
    assert (states(evening), len(waiting(member, "changed"))) == ({member: "invited"}, 1)


def test_a_reminder_of_an_evening_that_was_started_early_says_so(clock):
    absent = new_member()
    evening = planned(new_members(2), starts_at=in_hours(0.9))
    entering.join(evening.pk, absent)
    organising.start(evening.pk, evening.organiser)
    (words,) = map(words_for, waiting(absent, "reminder"))
    assert "soon" not in words.title and "already started" in words.text


def test_the_description_stays_text_and_the_call_is_for_those_who_play(call, clock):
    members = new_members(2)
    evening = started(members, description="<b>Cake</b>\r\nat six", call_url="meet.example/abc")
    path, link = evening.get_absolute_url(), "https://meet.example/abc"
    assert "&lt;b&gt;Cake&lt;/b&gt;<br>at six" in Client().get(path).text
    for viewer, shown in ((members[0], link), (new_member(), None)):
        assert call(viewer, "GET", path[:-1])[1]["call_url"] == shown
        assert (link in signed_in(viewer).get(path).text) == bool(shown)
    assert table_of(overview(evening).tables[1][0].match_id).call_url == link
    with pytest.raises(Refusal, match="bad_call_url"):
        planned(call_url="javascript:alert(1)")


@pytest.mark.parametrize("visibility", ["public", "members", "private"])
def test_the_organisers_link_admits_and_the_listed_address_does_not(clock, set_club, visibility):
    set_club(signup="invitation")
    evening = replanned(planned(), visibility=visibility)
    path, visitor = evening.get_absolute_url(), Client()

    def may_sign_up():
        return visitor.get("/rules/").context["may_sign_up"]()

    assert "?key=" not in signed_in(new_member()).get(path).context["link"]
    key = signed_in(evening.organiser).get(path).context["link"].split("?")[1]
    visitor.get(path), visitor.get(f"{path}?key=0")
    assert not may_sign_up()
    visitor.get(f"{path}?{key}")
    assert may_sign_up()
    organising.end(evening.pk, evening.organiser)
    assert not may_sign_up()


def test_any_page_learns_whom_on_its_device_to_check_in(clock):
    asa, bo, absent = map(new_member, ["Åsa", "Bo", "Absent"])
    evening = planned([asa, bo, absent], starts_at=in_hours(2))
    planned([bo], starts_at=in_hours(2), rated=True)
    tablet, prefix = signed_in(asa), django_settings.PERSON_COOKIE_PREFIX
    tablet.cookies[f"{prefix}{bo.pk}"] = signed_in(bo).session.session_key
    tablet.cookies[f"{prefix}{absent.pk}"] = "ended"

    def at_hand():
        found = tablet.get("/api/v1/me").json()["evenings"]
        return sorted((each["name"], each["checked_in"]) for each in found)

    assert at_hand() == []
    clock.skip(3600)
    tablet.post(f"/api/v1/tournaments/{evening.pk}/check-in?as={bo.pk}")
    assert at_hand() == [("Bo", True), ("Åsa", False)]


def test_help_follows_a_player_to_each_game_and_week(call, clock):
    child, adult = new_member("Child"), new_member()
    options = {"stop-the-bus": {"deals": 10}}
    week = planned([child, adult], starts_at=in_hours(0.5), weekly=True, options=options)
    given = {"name": "Child", "size": 4, "hints": True}
    assert call(week.organiser, "PUT", f"/tournaments/{week.pk}/help", given)[0] == 200
    organising.start(week.pk, week.organiser)
    following = Tournament.objects.get(previous=week)
    replanned(following, starts_at=in_hours(0.5), games=["stress"], table_size=2)
    for member in (child, adult):
        entering.join(following.pk, member), entering.check_in(following.pk, member)
    organising.start(following.pk, week.organiser)
    for each, number in ((week, 3), (following, 12)):
        table = table_of(overview(each).tables[1][0].match_id)
        helps = [table.options["head_start"][table.seat_of(m.pk)] for m in (child, adult)]
        assert helps == [number, 0]
    check_hint(table, child.pk)
    with pytest.raises(Refusal, match="no_coach"):
        check_hint(table, adult.pk)
    rated = planned([child], rated=True)
    assert call(rated.organiser, "PUT", f"/tournaments/{rated.pk}/help", given)[0] == 409


def test_with_no_clock_anybody_can_call_the_stand_in_and_a_deserted_table_ends(clock):
    evening = started(new_members(3), no_clock=True)
    match_id = overview(evening).tables[1][0].match_id
    play_step(match_id)
    clock.wait(29 * 60)
    table = table_of(match_id)
    (slow,) = table.wait.seats
    actions = actions_of(table, (slow + 1) % 3, timezone.now().timestamp())
    assert table.step == 1 and ("move_now", slow) in [each[:2] for each in actions]
    clock.wait(60)
    assert table_of(match_id).status == "finished"
    with pytest.raises(Refusal, match="bad_tournament"):
        planned(no_clock=True, rated=True)


@pytest.mark.parametrize(
    ("choices", "minutes"),
    [
        ({}, 20),
        ({"turn_seconds": 15}, 20),
        ({"turn_seconds": 180}, 80),
        ({"turn_seconds": 0}, None),
        ({"stop-the-bus-deals": 10}, None),
        ({"turn_seconds": 180, "round_seconds": 600}, 10),
    ],
)
def test_the_rounds_limit_suits_the_turns_unless_one_is_chosen(clock, choices, minutes):
    send_form(signed_in(new_member()), "/tournaments/new/", name="Slow", **choices)
    evening = Tournament.objects.get()
    assert evening.round_seconds == (minutes and minutes * 60)
    assert evening.no_clock == (choices.get("turn_seconds") == 0)


def test_a_page_comes_with_its_evenings_and_only_then_with_their_script(clock):
    asa = new_member("Åsa")
    evening, client = planned([asa], starts_at=in_hours(2)), signed_in(asa)
    assert "attend" not in client.get("/rules/").text
    clock.skip(3600)
    [found] = re.findall(r'attend\S*js" data-evenings="(.*?)"', client.get("/rules/").text)
    assert json.loads(html.unescape(found)) == [
        {"id": evening.pk, "member": asa.pk, "name": "Åsa", "checked_in": False}
    ]


@pytest.mark.parametrize("called_off", [False, True])
def test_a_move_or_a_cancellation_gives_a_text_for_those_whom_no_notice_tells(
    clock, settings, called_off
):
    settings.SENDS_MAIL = True
    asa, cia, dan = (new_member(name, muted_notices=["mail:*"]) for name in ("Åsa", "Cia", "Dan"))
    week = planned([asa, dan, new_member("Bo")], starts_at=in_hours(30), weekly=True)
    gathering.invite(week.pk, week.organiser, [cia])
    entering.leave(week.pk, dan)
    client, path = signed_in(week.organiser), week.get_absolute_url()
    if called_off:
        sent = client.post(reverse("tournament-organise", args=[week.pk]), {"do": "end"})
    else:
        assert send_form(client, f"{path}change/", description="Bring cake").url == path
        later = (week.starts_at + timedelta(minutes=30)).strftime("%Y-%m-%dT%H:%M")
        sent = send_form(client, f"{path}change/", starts_at=later)
    page = client.get(sent.url).context
    assert set(page["untold"]) == {asa, cia}
    title = "is cancelled" if called_off else "has a new time"
    assert page["text"].startswith(f"Friday cards {title}\n")
    assert "Every" not in page["text"]
    assert signed_in(asa).get(sent.url).url == path


def test_nothing_is_left_to_tell_when_notices_reach_everybody(evening, settings):
    settings.SENDS_MAIL = True
    entering.join(evening.pk, new_member())
    told = signed_in(evening.organiser).get(reverse("tournament-tell", args=[evening.pk]))
    assert told.url == evening.get_absolute_url()


def test_the_text_to_send_names_the_weekday_and_nobody_who_is_here(clock):
    here, away = new_members(2)
    week = planned(starts_at=in_hours(0.5), weekly=True)
    gathering.invite(week.pk, week.organiser, [here, away], enter=True)
    entering.check_in(week.pk, here)
    page = signed_in(week.organiser).get(reverse("tournament-people", args=[week.pk])).context
    assert page["unreached"] == [away]
    assert f"\nEvery {week.starts_at:%A}\n" in page["text"]


def test_a_check_in_to_an_evening_with_no_time_lapses(clock):
    early, *others = new_members(4)
    evening = planned([early, *others], starts_at=None)
    entering.check_in(evening.pk, early)
    clock.skip(1900)
    assert overview(evening).present >= {early.pk}
    assert not signed_in(early).get("/api/v1/me").json()["evenings"][0]["checked_in"]
    clock.skip(1900)
    for member in others:
        entering.check_in(evening.pk, member)
    here = {member.pk for member in others}
    assert overview(evening).present == here
    organising.start(evening.pk, evening.organiser)
    assert overview(evening).present == here
