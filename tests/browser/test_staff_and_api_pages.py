import pytest
from playwright.sync_api import expect

from tests.support.browser import assert_accessible


@pytest.mark.parametrize(("size", "scheme"), [("phone", "light"), ("desktop", "dark")])
def test_staff_see_the_checks_and_find_a_report(club, open_page, size, scheme):
    staff, rude = club.member(is_staff=True), club.member()
    page = open_page(staff, "/admin/status/", size=size, color_scheme=scheme)
    expect(page.get_by_role("row", name="Database")).to_contain_text("OK")
    assert_accessible(page)

    page.goto(f"/members/{rude.name}/report/")
    page.get_by_role("textbox").fill(f"Rude to {staff.name}")
    page.locator("main form button").click()
    expect(page.get_by_text("The staff will look at it.")).to_be_visible()
    page.goto("/admin/accounts/report/")
    assert_accessible(page)
    page.get_by_role("link", name=f"Rude to {staff.name}").click()
    assert_accessible(page)
    page.get_by_role("button", name="Save and close the report").click()
    expect(page.get_by_text("Reports closed: 1.")).to_be_visible()


def test_a_programmer_tries_a_route_on_the_docs_page(club, open_page):
    page = open_page(club.member(), "/api/v1/docs", size="phone")
    page.get_by_role("button", name="List Matches").click()
    page.get_by_role("button", name="Try it out").click()
    page.get_by_role("button", name="Execute").click()
    expect(page.locator(".live-responses-table")).to_contain_text("next_page")
    assert_accessible(page)
