"""From the link that `up` prints to a club with a name, a staff member and a backup."""

import re

from playwright.sync_api import expect

from cardclub.nightly_backups import back_up_if_due
from tests.support.browser import assert_accessible
from tests.support.club import PASSWORD, wait_until


def test_a_host_sets_the_club_up_on_a_phone(make_club, pages):
    club = make_club()
    wait_until(lambda: "Press Ctrl-C" in club.output())
    (link,) = re.findall(r"http\S+/admin/setup/\S+", club.output())
    page = pages.open(club, None, link, size="phone", timezone_id="Europe/Stockholm")
    expect(page.get_by_label("Time zone")).to_have_value("Europe/Stockholm")
    assert_accessible(page)
    page.get_by_label("The club’s name").fill("Familjen Öberg")
    page.get_by_label("Your name").fill("Åsa")
    page.get_by_label("Password", exact=True).fill(PASSWORD)
    page.get_by_role("button", name="Open the club").click()
    expect(page.get_by_role("heading", name="Get the club going")).to_be_visible()
    expect(page.get_by_role("row", name="Backups")).to_contain_text("Not yet")
    assert_accessible(page)

    page.get_by_label("Staff pages").get_by_role("link", name="Settings").click()
    expect(page.get_by_label("Closed club")).to_be_checked()
    assert_accessible(page)

    club.call(back_up_if_due)
    doctor = club.run("doctor").stdout
    assert doctor.startswith("Familjen Öberg at")
    assert re.search(r"ok +Backups +The last was \d+ s ago", doctor)
    assert club.request("GET", link.removeprefix(club.url))[0] == 404
