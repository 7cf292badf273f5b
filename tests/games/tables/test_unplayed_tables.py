from datetime import timedelta

import pytest
from django.utils import timezone

from accounts.models import Report
from games.access.caller import Caller
from games.engine.setup import Setup
from games.models import ChatLine, Invitation, Match
from games.tables import agreements, chat, invitations, open_tables, play_on
from games.tables.nights import night_standings
from games.tasks import delete_unplayed_tables
from tests.support.accounts import browser_of
from tests.support.matches import new_member, new_members, started_match, table_of
from tests.support.tournaments import decide

pytestmark = pytest.mark.django_db


def left_after(days):
    Match.objects.exclude(ended_at=None).update(ended_at=timezone.now() - timedelta(days=days))
    delete_unplayed_tables()
    return set(Match.objects.values_list("pk", flat=True))


def test_only_a_table_that_never_began_goes_and_only_after_30_days():
    ann, bo = new_members(2)
    closed, waiting = (open_tables.open_table(ann, Setup("stress", 2)).id for _ in range(2))
    chat.say(closed, Caller(ann.pk), "Anybody?")
    invitations.invite(closed, ann, bo.name)
    open_tables.leave_table(closed, ann)
    cancelled, finished, playing = (started_match("stop-the-bus", [ann, bo]) for _ in range(3))
    for member in (ann, bo):
        agreements.offer_to_cancel(cancelled, Caller(member.pk), offered=True)
    assert table_of(cancelled).status == "cancelled"
    decide(finished)
    assert closed in left_after(29)
    assert left_after(31) == {waiting, cancelled, finished, playing}
    assert not ChatLine.objects.exists() and not Invitation.objects.exists()
    assert browser_of(bo).get(f"/matches/{closed}/").status_code == 404
    assert browser_of(bo).get("/").status_code == 200


@pytest.mark.parametrize("again", [False, True])
def test_the_match_before_it_keeps_its_night_and_leads_nowhere_dead(again):
    ann, bo = new_members(2)
    first = started_match("stop-the-bus", [ann, bo])
    decide(first)
    open_tables.leave_table(play_on.play_on(first, ann).id, ann)
    later = play_on.play_on(first, bo).id if again else ""
    score = night_standings(first)
    assert left_after(31) == {first, later} - {""}
    assert table_of(first).rematch_id == later
    assert night_standings(first) == score != []
    assert browser_of(ann).get(f"/matches/{first}/").status_code == 200
    assert play_on.rematch(first, ann).rematch_of_id == first


def test_a_table_stays_while_a_report_on_its_chat_is_open():
    ann, bo = new_members(2)
    table = open_tables.open_table(ann, Setup("stop-the-bus", 4)).id
    open_tables.join(table, bo)
    chat.report_line(table, ann, chat.say(table, Caller(bo.pk), "Rude").revision, "Rude")
    for member in (ann, bo):
        open_tables.leave_table(table, member)
    assert left_after(31) == {table}
    Report.objects.update(closed_at=timezone.now())
    assert left_after(31) == set()
    staff = browser_of(new_member(is_staff=True))
    page = staff.get(f"/admin/accounts/report/{Report.objects.get().pk}/change/", follow=True)
    assert "Rude" in page.text and f"{table}/change" not in page.text
