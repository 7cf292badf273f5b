"""Tidying a line of text that a member chose: a label, a title or a line of chat."""

import re
import unicodedata

_CONTROLS = re.compile("[\x00-\x1f\x7f-\x9f\ud800-\udfff]")
# Overrides that reverse the direction of later text, and characters that draw nothing.
# Joiners, variation selectors and tags stay, as emoji and some scripts are spelt with them.
_HIDDEN = re.compile(
    "[\u202a-\u202e\u2066-\u2069\xad\u115f\u1160\u200b\u2060-\u2064\u2800\u3164\ufeff\uffa0"
    "\ufff9-\ufffc\U0001d159]"
)


def one_line(text: str) -> str:
    """The text without control characters or stray spaces, or "" if none of it would show."""
    line = " ".join(_HIDDEN.sub("", _CONTROLS.sub(" ", text)).split())
    return unicodedata.normalize("NFC", line) if any(map(_shows, line)) else ""


def _shows(character: str) -> bool:
    # Phones have emoji that are newer than Python's tables.
    is_emoji = "\U0001f000" <= character <= "\U0001faff"
    return is_emoji or unicodedata.category(character)[0] in "LNPS"
