import pytest
from playwright.sync_api import expect

from tests.support.browser import assert_accessible


@pytest.mark.parametrize("size", ["phone", "desktop"])
def test_staff_see_the_checks_of_a_running_club(club, open_page, size):
    page = open_page(club.member(is_staff=True), "/admin/status/", size=size)
    expect(page.get_by_role("row", name="Database")).to_contain_text("OK")
    assert_accessible(page)
