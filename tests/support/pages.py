"""Pages that report their own errors, in browser profiles that tests use one after another."""

import re
from collections import defaultdict
from contextlib import ExitStack, closing, contextmanager

from tests.support.browser import PATIENCE_MS, SIZES

REPORT_CSP = """addEventListener("securitypolicyviolation", (event) => console.error(
    `CSP violation: ${event.violatedDirective} ${event.blockedURI} ${event.sourceFile}`))"""
# Chromium's own words. To hear of every response instead would add a sixth to a visit's cost.
FAILED_TO_LOAD = re.compile(r"Failed to load resource: .* status of (\d+)")
# What `set_offline` and `page.clock` change. They act on the whole profile, the clock for good.
STATE = "[navigator.onLine, Object.getOwnPropertyNames(globalThis).length]"


class Profiles:
    """Lends browser profiles. One that comes back keeps its HTTP cache and its process.

    A visit in a new profile costs more than twice as much.
    """

    def __init__(self, browser):
        self.browser = browser
        self._spare = defaultdict(list)

    def new(self, club, **options):
        profile = self.browser.new_context(**{"base_url": club.url, "locale": "en-GB"} | options)
        profile.set_default_timeout(PATIENCE_MS)
        profile.add_init_script(REPORT_CSP)
        return profile

    @contextmanager
    def lent(self, club, *, has_touch):
        spare = self._spare[club.url, has_touch]
        # The blank first page holds the process.
        blank = spare.pop() if spare else self.new(club, has_touch=has_touch).new_page()
        profile = blank.context
        before = blank.evaluate(STATE)
        yield profile
        if blank.evaluate(STATE) != before:
            profile.close()
            return
        for page in profile.pages[1:]:
            page.close()
        tools = profile.new_cdp_session(blank)
        tools.send("Storage.clearDataForOrigin", {"origin": club.url, "storageTypes": "all"})
        tools.detach()
        profile.clear_cookies()
        spare.append(blank)


class Pages:
    """Opens pages, no two in the same profile, and gathers their errors."""

    def __init__(self, profiles):
        self.profiles = profiles
        self.errors = []
        self._taken = ExitStack()

    def open(
        self,
        club,
        member=None,
        path="/",
        *,
        size="desktop",
        color_scheme="light",
        reduced_motion="reduce",
        new_profile=False,
        **options,
    ):
        """`options`, such as timezone_id, are for a new profile."""
        has_touch = size == "phone"
        profile = self._taken.enter_context(
            closing(self.profiles.new(club, has_touch=has_touch, **options))
            if new_profile or options
            else self.profiles.lent(club, has_touch=has_touch)
        )
        for event, listener in (("weberror", self._note_error), ("console", self._note_message)):
            profile.on(event, listener)
            self._taken.callback(profile.remove_listener, event, listener)
        if member:
            profile.add_cookies([member.cookie_at(club.url)])
        page = profile.new_page()
        width, height = SIZES.get(size, size)
        page.set_viewport_size({"width": width, "height": height})
        page.emulate_media(color_scheme=color_scheme, reduced_motion=reduced_motion)
        if path:
            page.goto(path)
        return page

    def close(self):
        self._taken.close()

    def _note_error(self, event):
        self.errors.append(event.error.stack or event.error)

    def _note_message(self, message):
        if message.text.startswith("CSP violation"):
            self.errors.append(message.text)
        elif failed := FAILED_TO_LOAD.match(message.text):
            status, address = failed[1], message.location["url"]
            if status == "500" or (status == "404" and "/static/" in address):
                self.errors.append(f"{status} from {address}")
