"""Chromium, and the accessibility check."""

import shutil
import subprocess
import sys
from contextlib import contextmanager

from axe_playwright_python.base import AXE_SCRIPT, AxeResults
from playwright.sync_api import Error, expect, sync_playwright

SIZES = {"phone": (360, 740), "desktop": (1440, 900)}
PATIENCE_MS = 30_000
SHELL_NAMES = ("chromium-headless-shell", "chrome-headless-shell")
BROWSER_NAMES = (
    *("chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome"),
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
)
DISABLED_FEATURES = [
    # Chromium draws its own toolbar as web pages, which triples the cost of each new profile.
    "InitialWebUI,PreloadTopChromeWebUI,WebUIOmniboxPopup,WebUIOmniboxAimPopup,WebUIReloadButton",
    # This list replaces Playwright's, of which these matter here.
    "AvoidUnnecessaryBeforeUnloadCheckSync,DestroyProfileOnBrowserClose,HttpsUpgrades,PaintHolding",
    "AimEnabled,MediaRouter,NetworkTimeServiceQuerying,OptimizationHints,PreconnectToSearch",
    # A new frame for each page, and a spare process for each profile.
    "RenderDocument,SpareRendererForSitePerProcess",
]
FLAGS = [
    "--disable-audio-output",
    "--disable-gpu",
    "--disable-quic",
    "--disable-site-isolation-trials",
    "--disable-software-rasterizer",
    # Fewer processes to pass each request and each frame through.
    "--enable-features=NetworkServiceInProcess2",
    "--in-process-gpu",
    "--renderer-process-limit=1",
    # No page lives long enough to repay the optimising compilers.
    "--js-flags=--no-opt --no-maglev",
    f"--disable-features={','.join(DISABLED_FEATURES)}",
]
WCAG_AA = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"]


class NoBrowser(Exception):
    pass


@contextmanager
def chromium():
    expect.set_options(timeout=PATIENCE_MS)
    with sync_playwright() as playwright, launch(playwright.chromium) as browser:
        yield browser


def launch(browser_type, *, whole=False):
    """The one on PATH, else Playwright's own, which is installed if need be.

    The headless shell is preferred, as it is lighter. Only the `whole` browser has notifications.
    """
    names = BROWSER_NAMES if whole else SHELL_NAMES + BROWSER_NAMES
    program = next(filter(None, map(shutil.which, names)), None)
    if not program:
        subprocess.run([sys.executable, "-m", "playwright", "install", "chromium"])
        program = browser_type.executable_path if whole else None
    try:
        return browser_type.launch(executable_path=program, args=FLAGS)
    except Error as error:
        cause = error.message.partition("\n")[0]
        raise NoBrowser(
            f"No browser could be found or installed ({cause}): put Chromium on PATH."
        ) from None


def assert_accessible(page):
    """WCAG 2.2 AA as far as axe can tell, and no sideways scrolling."""
    # To preload, axe would copy style sheets inline, which the content security policy forbids.
    options = {"runOnly": WCAG_AA, "reporter": "no-passes", "preload": False}
    # Loading axe is a quarter of a check's cost, so a document loads it only once.
    if not page.evaluate("'axe' in globalThis"):
        page.evaluate(AXE_SCRIPT)
    results = AxeResults(page.evaluate("(options) => axe.run(options)", options))
    assert not results.violations_count, results.generate_report()
    spill = page.evaluate(
        "document.documentElement.scrollWidth - document.documentElement.clientWidth"
    )
    assert spill <= 0, f"{page.url} scrolls sideways by {spill} px."
