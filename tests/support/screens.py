"""A TV for tests: with Django's client, and in a browser."""

import re

from django.test import Client
from playwright.sync_api import expect

from tests.support.boxes import layout_faults
from tests.support.tables import signed_in

FULL_HD = (1920, 1080)
# The least size is 32 px at 1080p.
# A card's index is measured as it is drawn, and a name may end in an ellipsis.
FAULTS = """() => {
    const faults = [], least = Math.min(innerWidth / 60, innerHeight / 33.75) - 0.05;
    const name = (element) => `${element.className} "${element.textContent.trim().slice(0, 24)}"`;
    const isSeen = (element) => element.checkVisibility({ visibilityProperty: true })
        && !element.closest(".visually-hidden, .card-full");
    const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
    for (let node = walker.nextNode(); node; node = walker.nextNode()) {
        const element = node.parentElement;
        if (!node.data.trim() || !isSeen(element)) continue;
        const { a, b } = element.getScreenCTM?.() ?? { a: 1, b: 0 };
        const size = parseFloat(getComputedStyle(element).fontSize) * Math.hypot(a, b);
        if (size < least) faults.push(`${name(element)} is ${size} px`);
        const { left, top, right, bottom } = element.getBoundingClientRect();
        if (left < 0 || top < 0 || right > innerWidth || bottom > innerHeight)
            faults.push(`${name(element)} is off the screen`);
    }
    const things = [...document.querySelectorAll(
        ".seat-plate, .bus-showdown :is(li, h2), .bus-outcome, .qr img, .board, .round > li"
    )].filter(isSeen);
    things.forEach((one, place) => {
        const a = one.getBoundingClientRect();
        if (a.bottom > innerHeight) faults.push(`${name(one)} is off the screen`);
        for (const other of things.slice(place + 1)) {
            const b = other.getBoundingClientRect();
            if (a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom)
                faults.push(`${name(one)} overlaps ${name(other)}`);
        }
    });
    return [...new Set(faults)];
}"""


class Tv(Client):
    def showing(self, **query):
        return self.get("/screen/scene/", query).json()

    def html(self, **query):
        return self.showing(**query)["html"]

    def code(self):
        return "".join(re.search(r"<span>(\w{3})</span> <span>(\w{3})<", self.html()).groups())

    def is_paired(self):
        return 'id="code"' not in self.html()


def paired_tv(member, phone=None, **fields):
    tv = Tv()
    (phone or signed_in(member)).post("/screen/pair/", {"code": tv.code(), **fields})
    assert tv.is_paired()
    return tv


def open_tv(club, open_page, member, **options):
    """A browser at 1080p that follows the member."""
    tv = open_page(None, "/screen/", size=FULL_HD, **options)
    club.api(member, "POST", "/me/screens", {"code": tv.locator("#code").inner_text()})
    expect(tv.locator("#code")).to_have_count(0)
    return tv


def screen_faults(tv):
    """What is too small to read across a room, cut, off the screen, or on top of something."""
    return layout_faults(tv) + tv.evaluate(FAULTS)
