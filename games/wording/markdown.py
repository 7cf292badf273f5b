"""The Markdown that staff may write: emphasis, links and lists. HTML in it stays text."""

from functools import lru_cache

from django.utils.safestring import SafeString
from markdown_it import MarkdownIt

_MARKDOWN = MarkdownIt("zero", {"breaks": True}).enable(
    ["autolink", "emphasis", "escape", "link", "list", "newline"]
)


@lru_cache(maxsize=4)
def as_html(text: str) -> SafeString:
    return SafeString(_MARKDOWN.render(text))


@lru_cache(maxsize=4)
def as_plain(text: str) -> str:
    """The text on one line, without markup or the links' addresses."""
    blocks = (
        "".join(" " if part.type.endswith("break") else part.content for part in token.children)
        for token in _MARKDOWN.parse(text)
        if token.children
    )
    return " ".join(blocks)
