"""Reads a pasted list of people: spreadsheet rows, a mail's To line or plain lines.

The text becomes a table with one row for each person. What a column holds is only a suggestion,
which staff can change, and whatever a row has besides its name and address is shown to them.
"""

import csv
import io
import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass, field
from email.utils import parseaddr
from itertools import pairwise, zip_longest

from django.core.exceptions import ValidationError
from django.db.models import TextChoices
from django.utils.text import slugify
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from accounts.addresses import INVISIBLE, tidy_address
from accounts.names import LONGEST_NAME, tidy_name

MOST_PEOPLE = 200
MOST_COLUMNS = 100
ADDRESS = re.compile(r'(?<![^\s<>()\[\]",;:])(?:mailto:)?([^\s<>()\[\]",;:@]+@[^\s<>()\[\]",;]*)')
NAME_AND_ADDRESS = re.compile(r"""[\w"'”).] *<[^<>@]+@""")
MAIL_FIELD = re.compile(r"^ *(to|cc|bcc|till|kopia|aan|à|cci) *: *", re.IGNORECASE | re.MULTILINE)
BULLET = re.compile(r"^([-–*•·]|\d{1,3}[.)])\s+")
# Column headings in the club's languages, as slugs without dashes.
NAME_HEADINGS = {
    "full": "(full|display)name|fullstandigtnamn|volledigenaam|nomcomplet",
    "name": "(member|player)?name|member|player|namn|medlem|spelare|naam|speler|nom|joueur",
    "first": "(first|given|fore)name|first|fornamn|voornaam|prenom",
    "middle": "middlename|mellannamn|tussenvoegsel",
    "last": "(last|family|sur)name|last|efternamn|achternaam|nomdefamille",
}
MAIL_HEADING = re.compile(r"\b(e?-?mail|e-?post|courriel|mejl)(add?ress?e?)?\b")
TOTALS = {"total", "sum", "totalt", "summa", "totaal"}
PARENT_HEADING = re.compile(r"\b(parent|guardian|foralder|foraldr|vardnadshavar|ouder)")


class Role(TextChoices):
    NAME = "name", gettext_lazy("Name")
    MIDDLE = "middle", gettext_lazy("Middle name")
    SURNAME = "surname", gettext_lazy("Surname")
    ADDRESS = "address", gettext_lazy("Email address")
    UNUSED = "unused", gettext_lazy("Not used")


@dataclass(frozen=True)
class Person:
    name: str
    address: str
    unused: str = ""
    """The rest of the person's row."""
    is_named_from_address: bool = False


@dataclass
class Column:
    heading: str
    cells: Sequence[str]
    role: str = Role.UNUSED

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]


@dataclass
class PastedTable:
    columns: list[Column]
    left_out: list[str] = field(default_factory=list)
    """Rows that are not people: a title above the headings, a total, or only numbers."""
    by_cell: bool | None = None
    """Whether each cell was read as a person. None if the list leaves no such choice."""

    @property
    def is_guessed(self) -> bool:
        """Whether no heading says which column holds the names."""
        return not any(_name_kind(column.heading) for column in self.columns)

    def people(self) -> list[Person]:
        """One person for each row, whatever the columns' roles are."""
        roles = [column.role for column in self.columns]
        rows = zip(*(column.cells for column in self.columns), strict=True)
        return [_person(list(zip(roles, row, strict=True))) for row in rows]


def read_table(text: str, by_cell: bool | None = None) -> PastedTable:
    """Raises ValidationError if the text cannot be used. `by_cell` is the staff's choice."""
    text = unicodedata.normalize("NFC", text.translate(INVISIBLE))
    text = re.sub(r"[^\S\t\n]", " ", "\n".join(text.splitlines()))
    delimiter = _delimiter(text)
    rows = _tidy(_parse(text, delimiter))
    start = _rows_before_people(rows)
    if not start and _is_a_run_of_people(text, rows, delimiter):
        rows = _tidy([[entry] for entry in _entries(text)])
    else:
        _refuse_stray_quote(text, delimiter)
    if start or all(sum(map(bool, row)) < 2 for row in rows):
        by_cell = None
    elif by_cell is None:
        by_cell = "@" not in text and len(set(map(len, rows))) > 1
    if by_cell:
        rows = [[cell] for row in rows for cell in row if cell]
    headings = rows[start - 1] if start else []
    left_out = rows[: max(start - 1, 0)]
    body: list[list[str]] = []
    for row in rows[start:]:
        words = "".join(cell for cell in row if _has_letter(cell) or "@" in cell)
        is_person = words and row != headings and slugify(words) not in TOTALS
        (body if is_person else left_out).append(row)
    if not body:
        raise ValidationError(_("No name or address was found in that."))
    if len(body) > MOST_PEOPLE:
        raise ValidationError(_("Paste at most %(most)d people at a time.") % {"most": MOST_PEOPLE})
    every = zip_longest(headings, *body, fillvalue="")
    columns = [Column(heading, cells) for heading, *cells in every if any(cells)]
    if len(columns) > MOST_COLUMNS:
        raise ValidationError(_("Paste at most %(most)d columns.") % {"most": MOST_COLUMNS})
    _suggest_addresses(columns)
    _suggest_names(columns)
    return PastedTable(columns, [" ".join(filter(None, row)) for row in left_out], by_cell)


def _parse(text: str, delimiter: str) -> list[list[str]]:
    return list(csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True))


def _delimiter(text: str) -> str:
    """The first that splits over half as many rows as the best, since cells often hold commas."""
    split = {mark: sum(len(row) > 1 for row in _parse(text, mark)) for mark in "\t;|,"}
    return next((mark for mark in split if split[mark] * 2 > max(split.values())), ",")


def _refuse_stray_quote(text: str, delimiter: str) -> None:
    """A quotation mark that is never closed would take the rows below it into one cell."""
    if not any("\n" in cell.strip() for row in _parse(text, delimiter) for cell in row):
        return
    lines = re.sub(f'" +(?=[{delimiter}\n]|$)', '"', text)
    reader = csv.reader(io.StringIO(lines), delimiter=delimiter, skipinitialspace=True, strict=True)
    line = 1
    try:
        for _row in reader:
            line = reader.line_num + 1
    except csv.Error:
        words = _("Line %(line)d has a stray quotation mark. Remove it, and continue.")
        raise ValidationError(words % {"line": line}) from None


def _tidy(rows: list[list[str]]) -> list[list[str]]:
    tidied = [[" ".join(cell.split()) for cell in row] for row in rows]
    return [row for row in tidied if re.search(r"^(?!```).*\w", "".join(row))]


def _rows_before_people(rows: list[list[str]]) -> int:
    """The number of rows up to and including the headings, or 0 if there are none."""
    first_wide = next((row for row in rows if sum(map(bool, row)) > 1), None)
    for number, row in enumerate(rows[:10], 1):
        if any("@" in cell for cell in row):
            break
        known = [_name_kind(cell) or MAIL_HEADING.search(slugify(cell)) for cell in row]
        # One such word further down may be somebody's name, as in Gary Player.
        enough = 1 if row is (first_wide or rows[0]) else 2
        if sum(map(bool, known)) >= enough:
            return number
    return 0


def _name_kind(heading: str) -> str:
    word = re.sub("[-_]", "", slugify(heading))
    return next((kind for kind, words in NAME_HEADINGS.items() if re.fullmatch(words, word)), "")


def _is_a_run_of_people(text: str, rows: list[list[str]], delimiter: str) -> bool:
    """Whether commas separate people, as on a To line, and not the facts about one person."""
    if MAIL_FIELD.match(text.lstrip()) or not _has_letter(ADDRESS.sub("", text)):
        return True
    if delimiter in "\t|" and any(sum(map(bool, row)) > 1 for row in rows):
        return False
    unquoted = re.sub('"[^"]*"', '""', text)
    return bool(NAME_AND_ADDRESS.search(unquoted)) or (len(rows) == 1 and text.count("@") != 1)


def _entries(text: str) -> list[str]:
    """Splits a To line. `getaddresses` drops names that have no address, and rejects Outlook's."""
    if MAIL_FIELD.match(text.lstrip()):
        text = re.sub(r"\n[ \t]+", " ", text.lstrip())
    text = re.sub(r"\n[ \t]*(?=<)", " ", MAIL_FIELD.sub("", re.sub("[“”„]", '"', text)))
    entries = []
    for part in _split(text, ";\t\n"):
        pieces = _split(part, ",")
        for piece in [part] if _is_one_person(pieces) else pieces:
            found = pairwise(ADDRESS.finditer(piece))
            ends = [one.end() for one, other in found if _address(one) != _address(other)]
            entries += [piece[start:end] for start, end in pairwise([0, *ends, len(piece)])]
    return entries


def _split(text: str, marks: str) -> list[str]:
    return [part for part in re.findall(f'(?:"[^"<\n]*"|[^{marks}])+', text) if part.strip()]


def _is_one_person(pieces: list[str]) -> bool:
    """As in `Åsa Öberg, asa@example.org`, and in Outlook's `Öberg, Åsa <asa@example.org>`."""
    if len(pieces) != 2 or "@" in pieces[0] or "@" not in pieces[1]:
        return False
    return min(len(ADDRESS.sub("", piece.partition("<")[0]).split()) for piece in pieces) < 2


def _suggest_addresses(columns: list[Column]) -> None:
    """A heading alone is not enough: Google Contacts has "E-mail 1 - Label" over "Home"."""
    headed = any(column.heading for column in columns)
    scored = []
    for column in columns:
        heading = slugify(column.heading)
        count = sum("@" in cell and not _has_letter(ADDRESS.sub("", cell)) for cell in column.cells)
        titled = bool(MAIL_HEADING.search(heading) and re.search("[@.]", "".join(column.cells)))
        if (count or titled) and not PARENT_HEADING.search(heading):
            scored.append(((titled, count), column))
    if headed and scored:
        # A column under another heading may be somebody else's address, but "E-mail 2" is not.
        best = max(scored, key=lambda each: each[0])[1]
        for _score, column in scored:
            if re.sub(r"[\W\d]", "", column.heading) == re.sub(r"[\W\d]", "", best.heading):
                column.role = Role.ADDRESS
        return
    for (_titled, count), column in scored:
        # The names stand in the first column, though some rows may have only an address there.
        if column is not columns[0] or (len(columns) > 1 and count * 2 > len(column.filled)):
            column.role = Role.ADDRESS


def _suggest_names(columns: list[Column]) -> None:
    free = [column for column in columns if column.role == Role.UNUSED]
    by_kind = {_name_kind(column.heading): column for column in reversed(free)}
    if "full" in by_kind and not {"first", "last"} <= by_kind.keys():
        by_kind["full"].role = Role.NAME
        return
    # Beside "Prénom", "Nom" is the surname.
    first, last = by_kind.get("first"), by_kind.get("last")
    first, last = (first, last or by_kind.get("name")) if first else (by_kind.get("name"), last)
    for column, role in (last, Role.SURNAME), (by_kind.get("middle"), Role.MIDDLE):
        if column:
            column.role = role
    worded = (column for column in free if column.role == Role.UNUSED and _holds_names(column))
    if first := first or next(worded, columns[0] if free == columns else None):
        first.role = Role.NAME
    if not any(column.heading for column in columns):
        _suggest_surnames(columns)


def _suggest_surnames(columns: list[Column]) -> None:
    """Without headings, surnames are the words that follow a column of mostly single words."""
    # In a typed list, a surname on one line can stand above an address on the next.
    uneven = sum(column.role == Role.ADDRESS for column in columns) > 1
    for names, following in pairwise(columns):
        single = sum(" " in cell for cell in names.filled) * 2 <= len(names.filled)
        free = following.role == Role.UNUSED or uneven
        if names.role == Role.NAME and single and free and _holds_names(following):
            following.role = Role.SURNAME


def _holds_names(column: Column) -> bool:
    cells = [BULLET.sub("", ADDRESS.sub("", cell)) for cell in column.filled]
    return sum(cell[:1].isalpha() and len(cell) < 2 * LONGEST_NAME for cell in cells) * 2 >= len(
        cells
    )


def _person(cells: list[tuple[str, str]]) -> Person:
    parts = (Role.NAME, Role.MIDDLE, Role.SURNAME)
    names = [cell for part in parts for role, cell in cells if role == part]
    given = [cell for role, cell in cells if role == Role.ADDRESS]
    addresses = [_address(found) for cell in given + names for found in ADDRESS.finditer(cell)]
    # A mistyped address is passed on, so that staff are asked to mend it.
    addresses += [cell for cell in given if re.search("[@.]", cell) and not ADDRESS.search(cell)]
    address, *others = list(dict.fromkeys(map(tidy_address, addresses))) or [""]
    name = tidy_name(" ".join(_name(cell) for cell in names))
    if is_nameless := not _has_letter(name):
        name = " ".join(re.findall(r"[^\W\d_]+", re.split("[@+]", address)[0])).title()
    rest = [cell for role, cell in cells if role == Role.UNUSED]
    rest += [ADDRESS.sub("", cell) for cell in given if tidy_address(cell) != address] + others
    # Addresses come first, as the check page shortens this.
    rest.sort(key=lambda cell: "@" not in cell)
    unused = " · ".join(cell for cell in rest if re.search(r"\w", cell))
    return Person(name, address, unused, is_nameless and bool(name))


def _name(cell: str) -> str:
    cell = BULLET.sub("", cell)
    if cell.endswith(">"):
        name, address = parseaddr(cell)
        cell = name if name and "@" in address else cell
    name = re.sub(r'["“”„<>]|\( *\)|\[ *\]', " ", ADDRESS.sub("", cell)).strip(" -–:,;")
    name = re.sub("^'(.*)'$", r"\1", name)
    surname, comma, first = name.partition(",")
    return f"{first} {surname}" if comma else name


def _address(found: re.Match[str]) -> str:
    return found[1].strip("'.:").lower()


def _has_letter(text: str) -> bool:
    return any(map(str.isalpha, text))
