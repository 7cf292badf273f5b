"""The lobby, history and a profile on the demo club, against the first release."""

import http.client
import time
from contextlib import closing
from statistics import median
from urllib.parse import quote

from accounts.models import Member
from tests.bench.release import released_club
from tests.support.inside import session_of

VIEWER = "Åsa Demo"
PAGES = {"lobby": "/", "history": "/history/", "profile": f"/members/{quote(VIEWER)}/"}
WARMING, ROUNDS = 10, 100
AS_A_BROWSER = {
    "Accept": "text/html,application/xhtml+xml,application/xml;q=0.9,*/*;q=0.8",
    "Accept-Encoding": "gzip, deflate, br, zstd",
    "Accept-Language": "en-GB,en;q=0.9",
    "Sec-Fetch-Mode": "navigate",
    "Sec-Fetch-Site": "same-origin",
}
SIGN_IN_AT_THE_RELEASE = """
    from django.test import Client
    from accounts.models import Member

    client = Client()
    client.force_login(Member.objects.get(name=name))
    result = client.cookies["sessionid"].value
"""


def sign_in(name):
    return session_of(Member.objects.get(name=name))


class Browser:
    """Keeps one connection, and the cookies that it is given."""

    def __init__(self, port, session):
        self.connection = http.client.HTTPConnection("127.0.0.1", port)
        self.cookies = {"sessionid": session}

    def get(self, path):
        """The milliseconds until the last byte, and the size of the body as it was sent."""
        cookies = "; ".join(f"{name}={value}" for name, value in self.cookies.items())
        began = time.perf_counter()
        self.connection.request("GET", path, headers=AS_A_BROWSER | {"Cookie": cookies})
        answer = self.connection.getresponse()
        body = answer.read()
        taken = time.perf_counter() - began
        for cookie in answer.headers.get_all("Set-Cookie", []):
            name, _, value = cookie.partition(";")[0].partition("=")
            self.cookies[name] = value
        assert answer.status == 200, (path, answer.status)
        assert self.cookies["sessionid"].strip('"'), "The club signed the viewer out."
        return taken * 1000, len(body)

    def close(self):
        self.connection.close()


def compare(today, released, rounds=ROUNDS):
    """Each page is asked of one club and then of the other, so both meet the same machine."""
    found = {(page, browser): [] for page in PAGES for browser in (today, released)}
    for _ in range(WARMING + rounds):
        for (page, browser), answers in found.items():
            answers.append(browser.get(PAGES[page]))

    def middle(browser, column):
        return {
            page: median(answer[column] for answer in found[page, browser][WARMING:])
            for page in PAGES
        }

    now, then = middle(today, 0), middle(released, 0)
    return {
        "page_ms": now,
        "released_page_ms": then,
        "page_ratios": {page: now[page] / then[page] for page in PAGES},
        "page_bytes": middle(today, 1),
        "released_page_bytes": middle(released, 1),
    }


async def pages(ours, options):
    """As the demo member for whom the running matches wait. Each version seeds its own club."""
    with released_club() as release:
        ours.club.run("seed")
        release.run("seed")
        our_session = ours.club.call(sign_in, VIEWER)
        their_session = release.python(SIGN_IN_AT_THE_RELEASE, name=VIEWER)
        with (
            closing(Browser(ours.club.port, our_session)) as today,
            closing(Browser(release.port, their_session)) as released,
        ):
            return compare(today, released)
