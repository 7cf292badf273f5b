"""Staff paste a list of people, look over what was understood, and make them members."""

from dataclasses import dataclass

from django.contrib import messages
from django.core.exceptions import ValidationError
from django.db import IntegrityError, transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from accounts import staff_log
from accounts.addresses import tidy_address, validate_address
from accounts.club import club_settings
from accounts.models import Member
from accounts.names import fold_name, tidy_name, validate_name
from accounts.pasted_people import Person, read_people
from accounts.sign_in.link_requests import issue_by_staff
from accounts.views.access import for_staff
from cardclub.staff.sign_in_links import sheet_for

MOST_PEOPLE = 200
LONGEST_LIST = 50_000


@dataclass
class Row:
    name: str
    address: str
    error: str = ""
    """Nobody is added until it is mended."""
    note: str = ""
    """Why this one is left out."""


@for_staff
def add_people(request: HttpRequest, staff: Member) -> HttpResponse:
    pasted = request.POST.get("people", "")
    if "add" in request.POST:
        pairs = zip(request.POST.getlist("name"), request.POST.getlist("address"), strict=False)
        people = [Person(tidy_name(name), tidy_address(address)) for name, address in pairs]
        return _add(request, staff, people[:MOST_PEOPLE])
    if request.method != "POST":
        return _paste_page(request, "", "")
    too_long = _("Paste at most %(most)d people at a time.") % {"most": MOST_PEOPLE}
    if len(pasted) > LONGEST_LIST:
        return _paste_page(request, pasted, too_long)
    reading = read_people(pasted)
    if not reading.people:
        return _paste_page(request, pasted, _("No name or address was found in that."))
    if len(reading.people) > MOST_PEOPLE:
        return _paste_page(request, pasted, too_long)
    context = {"rows": _judge(reading.people), "left_out": reading.left_out}
    return render(request, "staff/check_people.html", context)


def _paste_page(request: HttpRequest, pasted: str, error: str) -> HttpResponse:
    return render(request, "staff/add_people.html", {"pasted": pasted, "error": error})


def _add(request: HttpRequest, staff: Member, people: list[Person]) -> HttpResponse:
    rows = _judge(people)
    if any(row.error for row in rows):
        return render(request, "staff/check_people.html", {"rows": rows})
    try:
        with transaction.atomic():
            added = [_make_member(staff, row) for row in rows if not row.note]
    except IntegrityError:
        # Somebody has just taken a name or an address. Judging again shows which.
        return render(request, "staff/check_people.html", {"rows": _judge(people)})
    if known := [row.name for row in rows if row.note]:
        words = _("Left out, as they are members already: %(names)s")
        messages.warning(request, words % {"names": ", ".join(known)})
    return redirect(sheet_for(added) if added else "admin:accounts_member_changelist")


def _make_member(staff: Member, row: Row) -> Member:
    member = Member.objects.create_user(
        row.name,
        row.address,
        invited_by=staff,
        time_zone=club_settings().time_zone,
        browser_language=staff.mail_language,
    )
    issue_by_staff(member)
    staff_log.record(staff, member, gettext_noop("Added, with a sign-in link."))
    return member


def _judge(people: list[Person]) -> list[Row]:
    rows = [Row(person.name, person.address) for person in people if person.name or person.address]
    names: set[str] = set()
    addresses: set[str] = set()
    for row in rows:
        try:
            validate_name(row.name)
            if row.address:
                validate_address(row.address)
        except ValidationError as error:
            row.error = " ".join(error.messages)
            continue
        if holder := Member.objects.with_address(row.address).first():
            row.note = _("Left out: this is the address of the member %(name)s.") % {"name": holder}
        elif Member.objects.named(row.name).exists():
            row.note = _("Left out: a member has this name. Change it if this is somebody else.")
        elif fold_name(row.name) in names:
            row.error = _("This name is in the list twice. Change one of them.")
        elif row.address in addresses:
            row.error = _("This address is in the list twice. Only one member can have it.")
        else:
            names.add(fold_name(row.name))
            addresses |= {row.address} - {""}
    return rows
