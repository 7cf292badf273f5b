"""Finds what is off the screen, covered, cut or printed over something else, by measuring boxes."""

from functools import lru_cache
from pathlib import Path

MEASURE = Path(__file__).with_name("boxes.js").read_text()
SMALL_PHONES = ((320, 568), (360, 740))


@lru_cache(maxsize=1)
def _tools(page):
    """A page takes its font sizes from one session at a time."""
    return page.context.new_cdp_session(page)


def set_browser_text_size(page, percent):
    """As in the browser's own settings, so that media queries follow too."""
    _tools(page).send("Page.setFontSizes", {"fontSizes": {"standard": 16 * percent // 100}})


def restyle(page, size, member_percent=100):
    page.set_viewport_size({"width": size[0], "height": size[1]})
    page.evaluate("(size) => { document.documentElement.dataset.textSize = size }", member_percent)


def layout_faults(page, part="body"):
    """The faults inside `part`, in words, once the layout has settled."""
    return page.evaluate(MEASURE, part)
