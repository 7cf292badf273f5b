"""Which public names may be taken, and when two spellings are one name."""

import re
import unicodedata

from django.conf import settings
from django.core.exceptions import ValidationError
from django.db.models import Func, TextField, Value
from django.db.models.functions import Replace
from django.db.models.lookups import Contains
from django.utils import translation
from django.utils.translation import gettext as _

LONGEST_NAME = 30
PUNCTUATION = " -_.'"
# Latin letters in everyday use that are not an ASCII letter with accents, and how to type them
# on a keyboard that lacks them.
OTHER_LETTERS = {
    "æ": "ae",
    "ø": "o",
    "œ": "oe",
    "ß": "ss",
    "ð": "d",
    "þ": "th",
    "ł": "l",
    "đ": "d",
    "ħ": "h",
    "ŋ": "n",
    "ı": "i",
}


class Folded(Func):
    """A name with case and Unicode form normalised, as PostgreSQL compares names.

    The ICU collation makes this independent of the database's locale. Converting to upper case
    first makes ß equal to ss, and ı equal to i.
    """

    template = '(lower(upper(normalize(%(expressions)s, NFKC) COLLATE "und-x-icu")) COLLATE "C")'
    output_field = TextField()


def unaccented(text: str | Value) -> Func:
    """A field or a value in lower case without accents, for searching and not for uniqueness.

    PostgreSQL's `unaccent` is an extension, which a hosted database may lack.
    """
    without_marks = r"regexp_replace(normalize(%(expressions)s, NFKD), '[\u0300-\u036f]', '', 'g')"
    plain: Func = Func(Folded(text), template=without_marks, output_field=TextField())
    for letter, typed in (OTHER_LETTERS | {"’": "'"}).items():
        plain = Replace(plain, Value(letter), Value(typed), output_field=TextField())
    return plain


def contains_unaccented(field: str, search: str) -> Contains:
    """A filter by which "lindstrom" finds Lindström, and "soren" finds Søren."""
    return Contains(unaccented(field), unaccented(Value(tidy_name(search))))


def tidy_name(text: str) -> str:
    """Undo what keyboards add: stray spaces, curly apostrophes and separate accents."""
    return unicodedata.normalize("NFC", " ".join(text.split()).replace("’", "'"))


def fold_name(name: str) -> str:
    """Normalises a name's case and Unicode form, as `Folded` does in the database."""
    return unicodedata.normalize("NFKC", name).upper().lower()


def validate_name(name: str) -> None:
    if len(name) > LONGEST_NAME:
        message = _("A name can have at most %(most)d characters.")
        raise ValidationError(message, "too_long", {"most": LONGEST_NAME})
    for character in name:
        if not (_is_latin(character) or character in "0123456789" + PUNCTUATION):
            message = _(
                "A name cannot contain “%(character)s” (%(code)s). Use Latin letters, with or "
                "without accents, digits, spaces and - _ . '"
            )
            params = {"character": character, "code": f"U+{ord(character):04X}"}
            raise ValidationError(message, "character", params)
    if not name[:1].isalnum() or not any(map(_is_latin, name)):
        message = _("A name must contain a letter, and begin with a letter or a digit.")
        raise ValidationError(message, "no_letter")
    if _letters(name) in _reserved():
        raise ValidationError(_("The club keeps that name for itself. Pick another."), "reserved")


def _is_latin(character: str) -> bool:
    if not unicodedata.name(character, "").startswith("LATIN "):
        return False
    base = unicodedata.normalize("NFKD", character)[0]
    return base.isascii() or base.lower() in OTHER_LETTERS


def _letters(name: str) -> str:
    """The name's bare letters, so that "Sharp-bot 2" cannot pass for "Sharp bot"."""
    return re.sub("[^a-z]", "", unicodedata.normalize("NFKD", name).upper().lower())


def _reserved() -> set[str]:
    reserved = set()
    for language, _label in settings.LANGUAGES:
        with translation.override(language):
            # Marked elsewhere: these are the bots' names and "Former member".
            reserved |= {_letters(translation.gettext(name)) for name in settings.RESERVED_NAMES}
    return reserved
