"""Find every string that is marked for translation, in Python, templates and scripts."""

import ast
import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from django.template.base import Lexer, TokenType
from django.utils.translation import templatize

PACKAGES = ["accounts", "cardclub", "games"]
DOMAINS = ["django", "djangojs"]
# It defines the functions, and so calls them with variables.
SCRIPT_WRAPPER = "i18n.js"
# In a comment on or above a call, this says that its variable holds a string marked in the source.
MARKED_ELSEWHERE = "marked elsewhere"

# What each function's leading arguments are.
SIGNATURES = {
    "_": ["text"],
    "gettext": ["text"],
    "ngettext": ["text", "plural"],
    "pgettext": ["context", "text"],
    "npgettext": ["context", "text", "plural"],
}
STRING = r"""(?:"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*')"""
CALL = re.compile(r"(?<![\w$])(_|n?p?gettext)(?:_noop)?\(")
ARGUMENT = re.compile(rf"\s*u?({STRING})\s*[,)]")
VARIABLE_TAG = re.compile(r"""trans(late)?\s+[^"'\s]""")

Key = tuple[str | None, str]
# A call's line, its function, and its arguments: None for one that is not a plain literal.
Call = tuple[int, str, Sequence[str | None]]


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
    for path, domain, find_calls in _source_files(root):
        name, source = path.relative_to(root).as_posix(), path.read_text(encoding="utf-8")
        lines = source.split("\n")
        for call in sorted(find_calls(source), key=lambda call: call[0]):
            if problem := _add(found.domains[domain], call, name, lines):
                found.problems.append(f"{name}:{call[0]}: {problem}")
    return found


def _source_files(root: Path) -> Iterator[tuple[Path, str, Callable[[str], Iterator[Call]]]]:
    for folder in ["templates", *PACKAGES]:
        for path in sorted((root / folder).rglob("*")):
            if path.suffix == ".py":
                yield path, "django", _python_calls
            elif path.suffix == ".js" and path.name != SCRIPT_WRAPPER:
                yield path, "djangojs", _script_calls
            elif "templates" in path.relative_to(root).parts and path.suffix in (".html", ".txt"):
                yield path, "django", _template_calls


def _add(sources: dict[Key, Source], call: Call, file: str, lines: list[str]) -> str | None:
    line, function, arguments = call
    names = SIGNATURES[function]
    given = {name: value for name, value in zip(names, arguments, strict=False) if value}
    if len(given) < len(names):
        excused = any(MARKED_ELSEWHERE in each.lower() for each in lines[max(line - 2, 0) : line])
        return None if excused else "only a plain literal string can be extracted"
    text, plural, context = given["text"], given.get("plural"), given.get("context")
    source = sources.setdefault((context, text), Source(text, plural, context))
    if plural and source.plural not in (None, plural):
        return f"{text!r} has another plural in {source.files[0]}"
    source.plural = source.plural or plural
    if file not in source.files:
        source.files.append(file)
    if (comment := _comment_above(lines, line)) and comment not in source.comments:
        source.comments.append(comment)
    return None


def _comment_above(lines: list[str], line: int) -> str:
    """A "Translators:" comment that ends on the line before the call."""
    comment: list[str] = []
    for above in reversed(lines[: line - 1]):
        found = re.fullmatch(r"\s*(?:#|//|\{#)\s*(.*?)\s*(?:#\})?\s*", above)
        if not found:
            break
        comment.insert(0, found[1])
        if found[1].startswith("Translators:"):
            return " ".join(comment).removeprefix("Translators:").strip()
    return ""


def _python_calls(source: str) -> Iterator[Call]:
    nodes = list(ast.walk(ast.parse(source)))
    aliases = {
        node.asname: node.name for node in nodes if isinstance(node, ast.alias) and node.asname
    }
    for node in nodes:
        if isinstance(node, ast.Call):
            name = getattr(node.func, "id", None) or getattr(node.func, "attr", "")
            function = aliases.get(name, name).removesuffix("_lazy").removesuffix("_noop")
            if function in SIGNATURES:
                yield node.lineno, function, [_literal(argument) for argument in node.args]


def _literal(node: ast.expr) -> str | None:
    return node.value if isinstance(node, ast.Constant) and isinstance(node.value, str) else None


def _template_calls(source: str) -> Iterator[Call]:
    yield from _scan(templatize(source))
    # Django's templatize passes over these in silence.
    for token in Lexer(source).tokenize():
        if token.token_type == TokenType.BLOCK and VARIABLE_TAG.match(token.contents):
            yield token.lineno or 1, "gettext", [None]


def _script_calls(source: str) -> Iterator[Call]:
    # Babel's own extractor would read gettext(won ? "a" : "b") as "b", and not say so.
    # A script's strings read as Python's, but for this one kind of escape.
    return _scan(re.sub(r"\\u\{(\w+)\}", lambda code: f"\\U{code[1]:0>8}", source))


def _scan(source: str) -> Iterator[Call]:
    for call in CALL.finditer(source):
        arguments, position = [], call.end()
        while argument := ARGUMENT.match(source, position):
            arguments.append(ast.literal_eval(argument[1]))
            position = argument.end()
        yield source.count("\n", 0, call.start()) + 1, call[1], arguments
