"""Automatic checks of a translation's placeholders, HTML tags and quotation marks."""

import re
from collections.abc import Sequence

PLACEHOLDER = re.compile(r"%\(\w+\)[-+#0-9.]*[sdf]|%[sd]|\{\w*\}")
TAG = re.compile(r"<[^>]*>?")


def fault_in(english: Sequence[str], forms: Sequence[str]) -> str | None:
    """The first fault in the translated `forms`, or None. `english` is a string and any plural."""
    on_offer = {name for text in english for name in PLACEHOLDER.findall(text)}
    is_format = any("%%" in text for text in english) or any("%" in name for name in on_offer)
    for index, form in enumerate(forms):
        original = english[min(index, len(english) - 1)]
        used = set(PLACEHOLDER.findall(form))
        if lost := set(PLACEHOLDER.findall(original)) - used:
            return f"leaves out {', '.join(sorted(lost))}"
        if unknown := used - on_offer:
            return f"has the unknown placeholder {', '.join(sorted(unknown))}"
        if is_format and "%" in PLACEHOLDER.sub("", form.replace("%%", "")):
            return "has a lone %, which must be written %%"
        # Templates do not escape a translation, so it could end an attribute or open a tag.
        if sorted(TAG.findall(form)) != sorted(TAG.findall(original)):
            return "has other HTML tags than the English"
        if form.count('"') > original.count('"'):
            return 'has a straight quotation mark ("); use the curly ones of the language'
    return None
