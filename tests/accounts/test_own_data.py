import json

import pytest
from django.apps import apps
from django.contrib.sessions.models import Session
from django.test import Client
from django.utils import timezone

from accounts import away, blocks, invitations, reports, tasks
from accounts.models import Member, Report
from accounts.signals import collect_member_data, member_deleted
from accounts.tokens import find_token, issue_token
from games.models import Seat
from tests.support.accounts import PASSWORD, browser_of, sign_in, sign_up, signed_in
from tests.support.downloads import text_of
from tests.support.matches import started_match

pytestmark = pytest.mark.django_db


@pytest.fixture
def token(asa, bo):
    """Åsa has one of everything."""
    away.go_away(asa, 3)
    blocks.block(asa, bo)
    invitations.make_link(asa)
    reports.report(asa, bo, "Slow")
    reports.report(bo, asa, "Told in confidence", quote="Her own words")
    return issue_token(asa, "Her bot")


def test_the_download_has_the_members_data_and_no_secrets(as_asa, asa, bo, token, listen):
    listen(collect_member_data, lambda member, **_: {"from_another_app": member.pk})
    response = as_asa.post("/settings/data/")
    text = text_of(response)
    data = json.loads(text)
    assert response["Content-Disposition"].startswith("attachment")
    assert (data["member"]["name"], data["member"]["email"]) == ("Åsa", "asa@example.org")
    assert data["from_another_app"] == asa.pk
    for part in ["addresses", "away_periods", "api_tokens", "signup_links", "blocks"]:
        assert len(data[part]) == 1
    assert [report["reason"] for report in data["reports_made"]] == ["Slow"]
    for secret in [asa.password, find_token(token).hashed, bo.email, "in confidence"]:
        assert secret not in text


def test_deletion_leaves_no_trace_in_any_table_but_an_anonymous_row(as_asa, asa, bo, token):
    Member.objects.filter(pk=bo.pk).update(is_staff=True)
    browser_of(bo).post(f"/admin/accounts/member/{asa.pk}/password/")
    other_device = Client()
    sign_in(other_device)
    Report.objects.update(closed_at=timezone.now())
    as_asa.post("/settings/delete/", {"password": PASSWORD})

    everything = str([list(model._base_manager.values()) for model in apps.get_models()])
    everything += str([session.get_decoded() for session in Session.objects.all()])
    assert "bo@example.org" in everything
    for trace in ["Åsa", "asa@example.org", "Her bot", "Her own words", asa.password]:
        assert trace not in everything
    assert Member.objects.get(pk=asa.pk).display_name == "Former member"
    assert (signed_in(as_asa), signed_in(other_device), find_token(token)) == (None, None, None)
    assert blocks.blocked_ids(bo.pk) == set()


def test_an_open_report_outlives_the_account_until_the_staff_close_it(as_asa, asa, token):
    as_asa.post("/settings/delete/", {"password": PASSWORD})
    tasks.prune()
    assert asa.reports.get().quote == "Her own words"
    asa.reports.update(closed_at=timezone.now())
    tasks.prune()
    assert [report.reason for report in Report.objects.all()] == ["Slow"]


def test_the_name_and_address_are_free_again(as_asa, asa):
    as_asa.post("/settings/delete/", {"password": PASSWORD})
    newcomer = Client()
    sign_up(newcomer)
    assert signed_in(newcomer).pk != asa.pk


def test_other_apps_hear_of_it_while_the_name_is_known(as_asa, listen):
    heard = []
    listen(member_deleted, lambda member, **_: heard.append(member.name))
    as_asa.post("/settings/delete/", {"password": PASSWORD})
    assert heard == ["Åsa"]


def test_a_deletion_that_fails_half_way_is_undone(as_asa, token, listen):
    listen(member_deleted, lambda **_: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        as_asa.post("/settings/delete/", {"password": PASSWORD})
    assert find_token(token).member.deleted_at is None


def test_deleting_in_mid_match_resigns_and_leaves_the_opponent_a_result(as_asa, asa, bo):
    match = started_match("stop-the-bus", [asa, bo])
    assert len(json.loads(text_of(as_asa.post("/settings/data/")))["matches"]) == 1
    as_asa.post("/settings/delete/", {"password": PASSWORD})
    assert dict(Seat.objects.values_list("member", "place")) == {bo.pk: 1, asa.pk: 2}
    page = browser_of(bo).get(f"/matches/{match}/").text
    assert "Former member" in page
    assert "Åsa" not in page
