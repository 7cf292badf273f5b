"""Finds marked strings that Babel would silently skip or misread."""

import re
from collections.abc import Iterator
from pathlib import Path

# In a comment on or above a call, this says that its variable holds a string marked in the source.
MARKED_ELSEWHERE = "marked elsewhere"
CALL = re.compile(r"(?<![\w$])(?:_|(n?p?)gettext(?:_lazy|_noop)?)\(")
PLAIN = r"""(?:\s*(?:"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'|#.*\n|//.*\n))+\s*[,)]"""
VARIABLE_TAG = re.compile(r"""\{%\s*trans(late)?\s+[^"'\s]""")


def unextractable(path: Path, source: str, extracted: int) -> Iterator[tuple[int, str]]:
    """Each line at fault, and why. `extracted` is the number of strings that Babel found."""
    calls = list(CALL.finditer(source))
    computed = [call for call in calls if not _is_plain(call)]
    lines = source.lower().split("\n")
    for call in (*computed, *VARIABLE_TAG.finditer(source)):
        line = source.count("\n", 0, call.start()) + 1
        if not any(MARKED_ELSEWHERE in each for each in lines[max(line - 2, 0) : line]):
            yield line, "only a plain literal string can be extracted"
    if path.suffix == ".js" and extracted < len(calls) - len(computed):
        yield 1, "a marked string was not found: take it out of its template string"


def _is_plain(call: re.Match[str]) -> bool:
    """The `n` and the `p` of a function's name each stand for one more string."""
    strings = 1 + len(call[1] or "")
    return bool(re.compile(PLAIN * strings).match(call.string, call.end()))
