import pytest
from django.urls import reverse

from accounts.blocks import blocked_ids
from accounts.models import Report
from accounts.reports import MOST_REPORTS_A_DAY, report
from tests.support.accounts import browser_of, errors

pytestmark = pytest.mark.django_db


def test_blocking_asks_first_and_keeps_both_apart(as_asa, asa, bo):
    assert "Block Bo?" in as_asa.get("/members/bo/block/").text
    assert blocked_ids(asa.pk) == set()
    assert as_asa.post("/members/bo/block/").url == "/members/Bo/"
    assert as_asa.post("/members/bo/block/?next=/matches/7/").url == "/matches/7/"
    assert (blocked_ids(asa.pk), blocked_ids(bo.pk)) == ({bo.pk}, {asa.pk})


def test_only_the_blocker_can_unblock(as_asa, asa, bo):
    as_asa.post("/members/Bo/block/")
    browser_of(bo).post(reverse("unblock", args=["Åsa"]))
    assert blocked_ids(asa.pk) == {bo.pk}
    as_asa.post("/members/Bo/unblock/")
    assert blocked_ids(asa.pk) == set()


@pytest.mark.parametrize("page", ["block", "unblock", "report-member"])
def test_oneself_and_nobody_are_not_found(as_asa, page):
    for name in ["Åsa", "Nobody", "\0"]:
        assert as_asa.post(reverse(page, args=[name]), {"reason": "x"}).status_code == 404


def test_a_report_sent_twice_is_filed_once(as_asa, asa, bo):
    for _ in range(2):
        as_asa.post("/members/Bo/report/?next=/matches/7/", {"reason": "Rude.\r\nTwice."})
    filed = Report.objects.values_list("reporter", "member", "reason", "url").get()
    assert filed == (asa.pk, bo.pk, "Rude.\nTwice.", "/matches/7/")


@pytest.mark.parametrize("reason", [" ", "a\0", "a" * 2001])
def test_a_report_needs_a_reason_that_can_be_kept(as_asa, bo, reason):
    assert "reason" in errors(as_asa.post("/members/Bo/report/", {"reason": reason}))
    assert not Report.objects.exists()


def test_past_the_daily_limit_the_words_stay_in_the_form(as_asa, asa, bo):
    for number in range(MOST_REPORTS_A_DAY):
        report(asa, bo, str(number))
    response = as_asa.post("/members/Bo/report/", {"reason": "One more thing"})
    assert "Try again tomorrow" in response.text
    assert "One more thing" in response.text
    assert Report.objects.count() == MOST_REPORTS_A_DAY


def test_a_report_drops_a_way_back_that_cannot_be_stored(as_asa, bo):
    as_asa.post("/members/Bo/report/?next=/a%00b", {"reason": "Rude"})
    assert Report.objects.get().url == "/members/Bo/"
