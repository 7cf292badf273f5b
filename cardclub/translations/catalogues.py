"""Read, update and compile the .po files, with Babel in place of GNU gettext."""

from collections.abc import Mapping
from io import BytesIO
from pathlib import Path

from babel.messages import Catalog, Message
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po, write_po
from django.conf import settings

from cardclub.translations.extraction import DOMAINS, Extraction, Key, Source

HEADER = "# Card Club's translations. See docs/programmers/translations.md."
# Babel's own rules are not used, as they give French a third form, for millions.
PLURAL_FORMS = {
    "sv": "nplurals=2; plural=(n != 1);",
    "nl": "nplurals=2; plural=(n != 1);",
    "fr": "nplurals=2; plural=(n > 1);",
}


class UndatedCatalog(Catalog):
    """A catalogue with no dates in its header, so that its file changes only when a string does."""

    @property
    def num_plurals(self) -> int:
        rule = PLURAL_FORMS[str(self.locale_identifier)]
        return int(rule.removeprefix("nplurals=").partition(";")[0])

    @property
    def mime_headers(self) -> list[tuple[str, str]]:
        return [
            ("Language", str(self.locale_identifier)),
            ("MIME-Version", "1.0"),
            ("Content-Type", "text/plain; charset=utf-8"),
            ("Content-Transfer-Encoding", "8bit"),
            ("Plural-Forms", PLURAL_FORMS[str(self.locale_identifier)]),
        ]

    @mime_headers.setter
    def mime_headers(self, headers: object) -> None:
        """Ignores the headers, as they are derived from the language."""


def languages() -> list[str]:
    return [code for code, _ in settings.LANGUAGES if code != settings.LANGUAGE_CODE]


def po_path(folder: Path, language: str, domain: str) -> Path:
    return folder / language / "LC_MESSAGES" / f"{domain}.po"


def forms_of(message: Message) -> list[str]:
    """A message's translation, or each of its plural forms."""
    string = message.string or ""
    return [string] if isinstance(string, str) else list(string)


def is_translated(message: Message) -> bool:
    return all(form.strip() for form in forms_of(message)) and not message.fuzzy


def read(path: Path) -> dict[Key, Message]:
    if not path.exists():
        return {}
    with path.open("rb") as file:
        catalog = read_po(file, abort_invalid=True)
    return {
        (each.context, each.id if isinstance(each.id, str) else each.id[0]): each
        for each in catalog
        if each.id
    }


def update(folder: Path, language: str, found: Extraction) -> None:
    """Bring one language's .po files into step with the source, and compile them."""
    known = {domain: read(po_path(folder, language, domain)) for domain in DOMAINS}
    # A string that pages and scripts share needs translating only once.
    shared = {k: m for messages in known.values() for k, m in messages.items() if is_translated(m)}
    for domain, sources in found.domains.items():
        own = {key: message for key, message in known[domain].items() if any(forms_of(message))}
        messages = {
            key: _carry_over(source, own.get(key) or shared.get(key), language)
            for key, source in sources.items()
        }
        write(po_path(folder, language, domain), language, messages)


def write(path: Path, language: str, messages: Mapping[Key, Message]) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    po = BytesIO()
    write_po(po, _catalog(language, messages), width=0, include_lineno=False)
    path.write_bytes(po.getvalue().rstrip() + b"\n")
    path.with_suffix(".mo").write_bytes(compiled(language, messages))


def compiled(language: str, messages: Mapping[Key, Message]) -> bytes:
    mo = BytesIO()
    write_mo(mo, _catalog(language, {k: m for k, m in messages.items() if is_translated(m)}))
    return mo.getvalue()


def _catalog(language: str, messages: Mapping[Key, Message]) -> Catalog:
    catalog = UndatedCatalog(language, header_comment=HEADER, fuzzy=False)
    for key in sorted(messages, key=lambda key: (key[1], key[0] or "")):
        catalog[messages[key].id] = messages[key]
    return catalog


def _carry_over(source: Source, old: Message | None, language: str) -> Message:
    english = (source.text, source.plural) if source.plural else source.text
    forms = forms_of(old) if old else []
    needed = UndatedCatalog(language).num_plurals if source.plural else 1
    # The plural came, went or changed, so the translation has to be looked at again.
    doubtful = old is not None and (old.fuzzy or old.id != english)
    forms = (forms + [""] * needed)[:needed]
    return Message(
        english,
        tuple(forms) if source.plural else forms[0],
        locations=[(file, 0) for file in source.files],
        flags=["fuzzy"] if doubtful else [],
        auto_comments=source.comments,
        user_comments=old.user_comments if old else [],
        context=source.context,
    )
