"""Every search for a member finds a name that is typed without its accents or special letters."""

import pytest

from accounts.models import Member, Report
from games.lists.members import find_members, meant_by
from tests.support.accounts import browser_of

pytestmark = pytest.mark.django_db

TYPED = {
    "lindstrom": "Eva Lindström",
    "LINDSTRO\u0308M": "Eva Lindström",
    "lindstrøm": "Eva Lindström",
    "soren": "Søren",
    "kjaer": "Kjær",
    "strauss": "Strauß",
    "gross": "GROẞ",
    "lukasz": "Łukasz",
    "coeur": "Cœur",
    "thordis": "Þórdís",
    "gudrun": "Guðrún",
    "dorde": "Đorđe",
    "yildiz": "Yıldız",
    "ilker": "İlker",
    "nguyen": "Nguyễn",
    "o’neil": "O'Neil",
    "mülle": "Muller",
    "_": "a_b",
}


def test_each_search_finds_the_name_and_no_other():
    staff = Member.objects.create_user("Stina", is_staff=True)
    for name in set(TYPED.values()):
        Report.objects.create(member=Member.objects.create_user(name), reporter=staff, reason="x")
    browser = browser_of(staff)
    for typed, name in TYPED.items():
        members = browser.get("/admin/accounts/member/", {"q": typed}).context["page"]
        reports = browser.get("/admin/accounts/report/", {"q": typed}).context["page"]
        assert [member.name for member in members] == [name]
        assert [report.member.name for report in reports] == [name]
        assert [member.name for member in find_members(typed)] == [name]
    assert not find_members("%")


def test_names_that_differ_by_an_accent_are_still_two_names():
    danish, plain = Member.objects.create_user("Søren"), Member.objects.create_user("Soren")
    assert list(Member.objects.known_as("soren")) == meant_by("soren") == [plain]
    assert not Member.objects.known_as("Sören")
    assert set(meant_by("Sören")) == {danish, plain}
