"""Find every string that is marked for translation, with Babel's extractors."""

import ast
import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from io import BytesIO
from pathlib import Path
from typing import Any

from babel.messages import extract as babel
from django.utils.translation import templatize

from cardclub.translations.unextractable import unextractable

PACKAGES = ["accounts", "cardclub", "games"]
DOMAINS = ["django", "djangojs"]
# This script defines the gettext functions, and so calls them with variables.
SCRIPT_WRAPPER = "i18n.js"
KEYWORDS = {
    name + form: babel.DEFAULT_KEYWORDS[name]
    for name in ("_", "gettext", "ngettext", "pgettext", "npgettext")
    for form in ("", "_lazy", "_noop")
}

Key = tuple[str | None, str]
# A line, its text or its two forms, the comments above it, and its context.
Found = tuple[int, str | tuple[str, ...], list[str], str | None]


@dataclass
class Source:
    """One English string, with what a translator needs to know about it."""

    text: str
    plural: str | None = None
    context: str | None = None
    comments: list[str] = field(default_factory=list)
    files: list[str] = field(default_factory=list)


@dataclass
class Extraction:
    domains: dict[str, dict[Key, Source]] = field(default_factory=lambda: {d: {} for d in DOMAINS})
    problems: list[str] = field(default_factory=list)
    """Strings that could never be translated as they are written."""


def extract(root: Path) -> Extraction:
    found = Extraction()
    for path, domain, find in _source_files(root):
        name, source = path.relative_to(root).as_posix(), path.read_text(encoding="utf-8")
        strings = sorted(find(source), key=lambda each: each[0])
        problems = list(unextractable(path, source, len(strings)))
        for each in strings:
            if problem := _add(found.domains[domain], each, name):
                problems.append((each[0], problem))
        found.problems += [f"{name}:{line}: {problem}" for line, problem in problems]
    return found


def _source_files(root: Path) -> Iterator[tuple[Path, str, Callable[[str], Iterator[Found]]]]:
    for folder in ["templates", *PACKAGES]:
        for path in sorted((root / folder).rglob("*")):
            if path.suffix == ".py":
                yield path, "django", _python_strings
            elif path.suffix == ".js" and path.name != SCRIPT_WRAPPER:
                yield path, "djangojs", _script_strings
            elif "templates" in path.relative_to(root).parts and path.suffix in (".html", ".txt"):
                yield path, "django", _template_strings


def _add(sources: dict[Key, Source], found: Found, file: str) -> str | None:
    _, forms, comments, context = found
    text, plural = (forms, None) if isinstance(forms, str) else forms
    source = sources.setdefault((context, text), Source(text, plural, context))
    if plural and source.plural not in (None, plural):
        return f"{text!r} has another plural in {source.files[0]}"
    source.plural = source.plural or plural
    if file not in source.files:
        source.files.append(file)
    if (comment := " ".join(comments).strip()) and comment not in source.comments:
        source.comments.append(comment)
    return None


def _strings(language: str, source: str, keywords: Mapping[str, Any] = KEYWORDS) -> Iterator[Found]:
    file, options = BytesIO(source.encode()), {"jsx": False, "parse_template_string": True}
    return babel.extract(language, file, keywords, ["Translators:"], options, True)


def _python_strings(source: str) -> Iterator[Found]:
    nodes = list(ast.walk(ast.parse(source)))
    aliases = (node for node in nodes if isinstance(node, ast.alias) and node.name in KEYWORDS)
    keywords = KEYWORDS | {alias.asname or alias.name: KEYWORDS[alias.name] for alias in aliases}
    yield from _strings("python", source, keywords)
    # Before Python 3.12, Babel cannot see into an f-string.
    for node in nodes:
        if isinstance(node, ast.FormattedValue):
            yield from _strings(
                "python", "\n" * (node.lineno - 1) + ast.unparse(node.value), keywords
            )


def _template_strings(source: str) -> Iterator[Found]:
    # In brackets, so that the template's indentation is not read as Python's.
    return _strings("python", f"({templatize(source)}\n)")


def _script_strings(source: str) -> Iterator[Found]:
    # In a template string, Babel takes an apostrophe for the start of a quotation.
    source = re.sub(r"(//.*)|(?<=\w)'(?=\w)", lambda found: found[1] or r"\u0027", source)
    return _strings("javascript", source)
