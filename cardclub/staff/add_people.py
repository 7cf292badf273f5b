"""Staff paste a list of people, look over what was understood, and make them members."""

from collections import Counter
from dataclasses import dataclass
from hashlib import sha256
from urllib.parse import quote_plus

from django.contrib import messages
from django.core.exceptions import ValidationError
from django.db import IntegrityError, transaction
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.utils.text import slugify
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from accounts import staff_log
from accounts.addresses import tidy_address, validate_address
from accounts.club import club_settings
from accounts.models import Member
from accounts.names import fold_name, tidy_name, validate_name
from accounts.pasted_people import PastedTable, Role, read_table
from accounts.sign_in.link_requests import issue_by_staff
from accounts.views.access import for_staff
from cardclub.staff.sign_in_links import sheet_for

# In bytes as a form sends it. The check page sends the list and its rows in one request.
LONGEST_LIST = 120_000


@dataclass
class Row:
    name: str
    address: str
    unused: str
    is_named_from_address: bool
    error: str = ""
    """Nobody is added until it is mended."""
    faulty_field: str = "name"
    is_member: bool = False
    address_holder: str = ""
    """The name of somebody else who has this address. The row is added without it."""

    @property
    def is_new(self) -> bool:
        return bool(self.name) and not self.is_member

    @property
    def has_digits(self) -> bool:
        return any(map(str.isdigit, self.name))


@for_staff
def add_people(request: HttpRequest, staff: Member) -> HttpResponse:
    pasted = request.POST.get("people", "")
    if request.method != "POST" or "back" in request.POST:
        return _paste_page(request, pasted, "")
    if len(quote_plus(pasted)) > LONGEST_LIST:
        return _paste_page(
            request, pasted, _("That is too much text. Paste fewer rows or columns.")
        )
    # Corrections belong to rows, and the other reading has other rows.
    form = QueryDict() if "read_by" in request.POST else request.POST
    reading = request.POST.get("read_by") or request.POST.get("shown_by", "")
    try:
        table = read_table(pasted, {"cell": True, "row": False}.get(reading))
    except ValidationError as error:
        return _paste_page(request, pasted, " ".join(error.messages))
    rows = _rows(table, form)
    is_as_shown = form.get("outcome") == _outcome(table, rows)
    if "add" in form and is_as_shown and not any(row.error for row in rows):
        try:
            return _add(request, staff, rows)
        except IntegrityError:
            # Somebody has just taken a name or an address. Judging again shows which.
            rows, is_as_shown = _rows(table, form), False
    context = {
        "pasted": pasted,
        "table": table,
        "roles": Role.choices,
        "rows": rows,
        "outcome": _outcome(table, rows),
        "has_changed": "add" in form and not is_as_shown,
        "listed": sum(bool(row.name) for row in rows),
        "members": sum(row.is_member for row in rows),
        "faulty": [number for number, row in enumerate(rows, 1) if row.error],
    }
    return render(request, "staff/check_people.html", context)


def _paste_page(request: HttpRequest, pasted: str, error: str) -> HttpResponse:
    return render(request, "staff/add_people.html", {"pasted": pasted, "error": error})


def _rows(table: PastedTable, form: QueryDict) -> list[Row]:
    """The people by the chosen columns. What staff have typed outlasts a change of columns."""
    _set_roles(table, form.getlist("shown_role"))
    shown = table.people()
    _set_roles(table, form.getlist("role"))
    rows = [
        Row(person.name, person.address, person.unused, person.is_named_from_address)
        for person in table.people()
    ]
    typed = zip(rows, shown, form.getlist("name"), form.getlist("address"), strict=False)
    for row, person, name, address in typed:
        if tidy_name(name) != person.name:
            row.name, row.is_named_from_address = tidy_name(name), False
        if tidy_address(address) != person.address:
            row.address = tidy_address(address)
    _judge([row for row in rows if row.name])
    return rows


def _outcome(table: PastedTable, rows: list[Row]) -> str:
    """A digest of what the fields do not show: the columns' roles, and what would be left out."""
    left_out = [(row.is_new, bool(row.address_holder)) for row in rows]
    return sha256(repr([[str(each.role) for each in table.columns], left_out]).encode()).hexdigest()


def _set_roles(table: PastedTable, roles: list[str]) -> None:
    for column, role in zip(table.columns, roles, strict=False):
        column.role = role if role in Role.values else Role.UNUSED


def _judge(rows: list[Row]) -> None:
    names = Counter(fold_name(row.name) for row in rows)
    for row in rows:
        try:
            validate_name(row.name)
            if Member.objects.named(row.name).exists():
                row.is_member = True
            elif names[fold_name(row.name)] > 1:
                row.error = _(
                    "This name is in the list more than once. Change one, or empty it if they are "
                    "the same person."
                )
            elif row.address:
                row.faulty_field = "address"
                validate_address(row.address)
        except ValidationError as error:
            row.error = " ".join(error.messages)
    holders: dict[str, str] = {}
    # A child may be listed above the parent whose address they share.
    for row in sorted(rows, key=lambda row: not _is_named_in_address(row)):
        if row.address and not row.error:
            if member := Member.objects.with_address(row.address).first():
                holders[row.address] = str(member)
            if holders.setdefault(row.address, row.name) != row.name:
                row.address_holder = holders[row.address]


def _is_named_in_address(row: Row) -> bool:
    return slugify(row.name).partition("-")[0] in row.address.partition("@")[0]


def _add(request: HttpRequest, staff: Member, rows: list[Row]) -> HttpResponse:
    with transaction.atomic():
        added = [_make_member(staff, row) for row in rows if row.is_new]
    if known := [row.name for row in rows if row.is_member]:
        words = _("Left out, as they are members already: %(names)s")
        messages.warning(request, words % {"names": ", ".join(known)})
    if sharing := [row.name for row in rows if row.is_new and row.address_holder]:
        words = _("Added without an address, as somebody else has it: %(names)s")
        messages.info(request, words % {"names": ", ".join(sharing)})
    return redirect(sheet_for(added) if added else "admin:accounts_member_changelist")


def _make_member(staff: Member, row: Row) -> Member:
    member = Member.objects.create_user(
        row.name,
        "" if row.address_holder else row.address,
        invited_by=staff,
        time_zone=club_settings().time_zone,
        browser_language=staff.mail_language,
    )
    issue_by_staff(member, staff)
    staff_log.record(staff, member, gettext_noop("Added, with a sign-in link."))
    return member
