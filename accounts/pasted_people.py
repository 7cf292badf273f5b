"""Reads names and addresses from a pasted list: spreadsheet rows, a mail's To line or plain lines.

Such a list can often be read in two ways, so staff see the result and can mend it.
"""

import csv
import re
import unicodedata
from dataclasses import dataclass, field

from accounts.addresses import INVISIBLE, tidy_address
from accounts.names import fold_name, tidy_name

ADDRESS = re.compile(
    r"<(?:mailto:)?([^<>@]*@[^<>]*)>"
    r'|(?<![^\s<>()\[\]"])(?:mailto:)?([^\s<>()\[\]"@]+@[^\s<>()\[\]]*)'
)
QUOTED_CELL = re.compile(r'(?<![^\n\t,;])"[^"@]{1,80}"(?![^\r\n\t,;])')
MAIL_FIELD = re.compile(r"^\s*(to|cc|bcc|till|kopia|aan|à|cci)\s*:\s*", re.IGNORECASE)
BULLET = re.compile(r"^\s*([-–*•·]|\d{1,3}[.)])\s+")
# Column headings in the club's languages, without accents, spaces or dashes.
HEADINGS = {
    "first": "(first|given)name|first|fornamn|voornaam|prenom",
    "infix": "tussenvoegsel",
    "last": "(last|family|sur)name|last|efternamn|achternaam|nomdefamille",
    "name": "(full|display|member|player)?name|member|player|namn|medlem|spelare|naam|nom|joueur",
    "address": ".*(mail|epost|courriel|mejl).*",
}


@dataclass(frozen=True)
class Person:
    name: str
    address: str


@dataclass
class Reading:
    people: list[Person] = field(default_factory=list)
    left_out: list[str] = field(default_factory=list)
    """Lines that have words and gave no person, such as a title and the headings."""


def read_people(text: str) -> Reading:
    text = unicodedata.normalize("NFC", text.translate(INVISIBLE)).replace("\xa0", " ")
    text = re.sub("[“”„]", '"', text.replace("\0", ""))
    # A mail program may break its To line between a name and its address.
    text = re.sub(r"\r?\n[ \t]+(?=<)", " ", text)
    text = QUOTED_CELL.sub(lambda cell: " ".join(cell[0].split()), text)
    lines = [BULLET.sub("", MAIL_FIELD.sub("", line)) for line in text.splitlines()]
    lines = [line for line in lines if any(map(str.isalnum, line)) and "```" not in line]
    rows = [_cells(line) for line in lines]
    start, columns = _find_headings(rows)
    start = start or _count_titles(lines)
    reading = Reading(left_out=[" ".join(filter(None, row)) for row in rows[:start]])
    for line, row in zip(lines[start:], rows[start:], strict=True):
        if columns:
            found = [_by_headings(row, columns)]
        elif _is_a_run_of_people(line, row, alone=len(rows) == 1):
            found = [_person(part) for cell in row for part in _after_each_address(cell)]
        else:
            found = [_by_content(row)]
        people = [person for person in found if person.name or person.address]
        reading.people += people
        if not people:
            reading.left_out.append(" ".join(filter(None, row)))
    reading.people = list({(fold_name(p.name), p.address): p for p in reading.people}.values())
    return reading


def _cells(line: str) -> list[str]:
    unquoted = re.sub('"[^"]*"', "", line)
    delimiter = next((mark for mark in "\t;|" if mark in unquoted), ",")
    # Outlook writes "Öberg, Åsa <asa@example.org>" with no quotes.
    if delimiter == "," and re.fullmatch(r"[^,@]+,[^,@]+<[^<>]+>\s*", unquoted):
        return [line.strip()]
    [row] = csv.reader([line], delimiter=delimiter, skipinitialspace=True)
    return [cell.strip() for cell in row]


def _find_headings(rows: list[list[str]]) -> tuple[int, dict[str, int]]:
    """The number of the first row of people, and the column of each heading that is known."""
    for number, row in enumerate(rows[:10]):
        if any("@" in cell for cell in row):
            break
        columns: dict[str, int] = {}
        for index, cell in enumerate(row):
            word = re.sub("[^a-z]", "", unicodedata.normalize("NFKD", cell).lower())
            for kind, pattern in HEADINGS.items():
                if re.fullmatch(pattern, word):
                    columns.setdefault(kind, index)
        if columns.keys() & {"name", "first"} and (len(row) > 1 or number == 0):
            return number + 1, columns
        if "address" in columns and (len(row) > 1 or number == 0):
            return number + 1, {}
    return 0, {}


def _count_titles(lines: list[str]) -> int:
    """Every row from a spreadsheet has a tab, so lines that come before the first are titles."""
    first = next((number for number, line in enumerate(lines) if "\t" in line), 0)
    return 0 if any("@" in line for line in lines[:first]) else first


def _after_each_address(cell: str) -> list[str]:
    """Splits people who have only a space between them."""
    ends = [found.end() for found in ADDRESS.finditer(cell)][:-1]
    return [cell[start:end] for start, end in zip([0, *ends], [*ends, len(cell)], strict=True)]


def _by_headings(row: list[str], columns: dict[str, int]) -> Person:
    cell = {kind: row[index] for kind, index in columns.items() if index < len(row)}
    # Beside "Prénom", "Nom" is the surname.
    kinds = ["first", "infix", "last" if "last" in columns else "name"]
    name = " ".join(cell.get(kind, "") for kind in (kinds if "first" in columns else ["name"]))
    address = cell.get("address") or next((each for each in row if "@" in each), "")
    if not any(map(str.isalnum, address)):
        address = ""
    found = ADDRESS.search(address)
    return _named(ADDRESS.sub(" ", name), _address(found) if found else address)


def _is_a_run_of_people(line: str, row: list[str], *, alone: bool) -> bool:
    """Whether each cell is a person, as on a To line, and not a fact about one person."""
    cells = [cell for cell in row if cell]
    addresses = line.count("@")
    if "\t" in line:
        return all("@" in cell for cell in cells)
    if addresses:
        return addresses > 1 or any(re.search(r"\S\s*<", cell) for cell in cells)
    return (alone or len(cells) > 2) and not re.search(r"\d\d", line)


def _by_content(row: list[str]) -> Person:
    """With no headings, a name is the first cell or two of words, on one side of the address."""
    cells = [cell for cell in row if "@" in cell or any(map(str.isalpha, cell))]
    at = next((index for index, cell in enumerate(cells) if "@" in cell), None)
    if at is None:
        return _named(" ".join(_name_cells(cells)), "")
    return _person(" ".join([*_name_cells(cells[:at] or cells[at + 1 :]), cells[at]]))


def _name_cells(cells: list[str]) -> list[str]:
    words = [cell for cell in cells if "@" not in cell]
    return words[:1] if words and " " in words[0] else words[:2]


def _person(text: str) -> Person:
    found = ADDRESS.search(text)
    return _named(ADDRESS.sub(" ", text), _address(found) if found else "")


def _address(found: re.Match[str]) -> str:
    return (found[1] or found[2]).strip("'\".,;:")


def _named(name: str, address: str) -> Person:
    name = tidy_name(re.sub(r'["<>]|\(\s*\)|\[\s*\]', " ", name)).strip(" '-–:,")
    last, comma, first = name.partition(",")
    if comma:
        name = tidy_name(f"{first} {last}")
    address = tidy_address(address)
    if not any(map(str.isalpha, name)):
        name = " ".join(re.findall(r"[^\W\d_]+", re.split("[@+]", address)[0])).title()
    return Person(name, address)
