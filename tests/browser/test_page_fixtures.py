"""What every other browser test relies on."""

from tests.support.club import wait_until
from tests.support.pages import Pages

SEEN = """async () => [
    (await fetch("/api/v1/me")).status, localStorage.length, sessionStorage.length, "axe" in window
]"""
FAULTS = """async () => {
    setTimeout(() => { throw new Error("planted"); });
    document.head.append(Object.assign(document.createElement("style"), { textContent: "a {}" }));
    for (const path of ["/no-such-page/", "/static/none.js", "/broken/"]) await fetch(path);
}"""


def test_a_lent_profile_has_forgotten_its_last_user(club, profiles):
    earlier, later = Pages(profiles), Pages(profiles)
    page = earlier.open(club, club.member(), "/rules/")
    page.evaluate("localStorage.a = sessionStorage.a = window.axe = 1")
    assert page.evaluate(SEEN) == [200, 1, 1, True]
    earlier.close()

    again = later.open(club, None, "/rules/")
    assert again.context is page.context
    assert again.evaluate(SEEN) == [401, 0, 0, False]
    later.close()


def test_a_profile_whose_clock_was_set_is_not_lent_again(club, profiles):
    for set_back in (True, False):
        pages = Pages(profiles)
        page = pages.open(club, None, None)
        if set_back:
            page.clock.set_system_time(0)
        page.goto("/healthz")
        assert (page.evaluate("new Date().getFullYear()") == 1970) is set_back
        pages.close()


def test_a_script_error_a_violation_a_missing_file_and_a_500_are_noticed(club, profiles):
    pages = Pages(profiles)
    page = pages.open(club, None, "/rules/")
    page.route("**/broken/*", lambda route: route.fulfill(status=500, body="Broken"))
    page.evaluate(FAULTS)
    page.goto("/broken/page")
    # Playwright hands over events only while it is being asked something.
    wait_until(lambda: page.title() or len(pages.errors) >= 5, "five errors", 10)
    pages.close()
    assert sorted(error.partition("\n")[0].split(" inline")[0] for error in pages.errors) == [
        f"404 from {club.url}/static/none.js",
        f"500 from {club.url}/broken/",
        f"500 from {club.url}/broken/page",
        "CSP violation: style-src-elem",
        "Error: planted",
    ]
