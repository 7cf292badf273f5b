"""The staff's pages for members: find, rename, make staff, suspend and restore."""

from typing import Any

from django import forms
from django.contrib import messages
from django.db import transaction
from django.db.models import Count, Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, gettext_noop

from accounts import membership, staff_log
from accounts.forms.fields import NameField, refuse_taken_name
from accounts.models import Member
from accounts.names import contains_unaccented
from accounts.sign_in import link_requests
from accounts.sign_in.ways_in import can_sign_in_again
from accounts.views.access import for_staff, posted
from cardclub.staff.sign_in_links import sheet_for
from games.lists.paging import page_of

PAGE_SIZE = 50
GROUPS = {
    "": (gettext_lazy("All"), Q()),
    "staff": (gettext_lazy("Staff"), Q(is_staff=True)),
    "guests": (gettext_lazy("Guests"), Q(is_guest=True)),
    "suspended": (gettext_lazy("Suspended"), Q(is_active=False)),
}


class MemberForm(forms.Form):
    name = NameField()
    is_staff = forms.BooleanField(
        label=gettext_lazy("Staff"),
        help_text=gettext_lazy("Can do everything on these pages."),
        required=False,
    )

    def __init__(self, data: Any, member: Member, staff: Member) -> None:
        super().__init__(data, initial={"name": member.name, "is_staff": member.is_staff})
        self.member, self.staff = member, staff
        self.fields["name"].widget.attrs["autocomplete"] = "off"
        # Nobody can lock themselves out, and a guest has no way to sign in.
        if member == staff or member.is_guest:
            del self.fields["is_staff"]

    def clean_name(self) -> str:
        return refuse_taken_name(self.cleaned_data["name"], self.member)

    @transaction.atomic
    def save(self) -> None:
        membership.rename(self.member, self.cleaned_data["name"])
        if "name" in self.changed_data:
            staff_log.record(self.staff, self.member, gettext_noop("Renamed."))
        if "is_staff" in self.changed_data:
            membership.set_staff(self.member, self.cleaned_data["is_staff"])
            given, taken = gettext_noop("Made staff."), gettext_noop("No longer staff.")
            staff_log.record(self.staff, self.member, given if self.member.is_staff else taken)


@for_staff
def listing(request: HttpRequest, staff: Member) -> HttpResponse:
    search, group = request.GET.get("q", "").strip(), request.GET.get("group", "")
    group = group if group in GROUPS else ""
    found = Member.objects.filter(GROUPS[group][1], deleted_at=None)
    for word in search.split()[:5]:
        found = found.filter(contains_unaccented("name", word) | contains_unaccented("email", word))
    counted = found.annotate(open_reports=Count("reports", filter=Q(reports__closed_at=None)))
    context = {
        "page": page_of(counted.order_by("-pk"), request.GET.get("page"), PAGE_SIZE),
        "search": search,
        "group": group,
        "groups": [(key, label) for key, (label, _filter) in GROUPS.items()],
    }
    return render(request, "staff/members.html", context)


@for_staff
def detail(request: HttpRequest, staff: Member, pk: int) -> HttpResponse:
    member = get_object_or_404(Member, pk=pk, deleted_at=None)
    form = MemberForm(posted(request), member, staff)
    if form.is_valid():
        form.save()
        messages.success(request, _("Saved."))
        return redirect("admin:accounts_member_change", pk)
    context = {
        "member": member,
        "form": form,
        "open_reports": member.reports.filter(closed_at=None).count(),
        "history": staff_log.history(member),
    }
    return render(request, "staff/member.html", context)


@for_staff
def suspend(request: HttpRequest, staff: Member, pk: int) -> HttpResponse:
    member = get_object_or_404(Member, pk=pk, deleted_at=None)
    if member == staff:
        messages.error(request, _("You cannot suspend yourself."))
    elif request.method != "POST":
        return render(request, "staff/suspend.html", {"member": member})
    elif member.is_active:
        membership.suspend(member)
        staff_log.record(staff, member, gettext_noop("Suspended."))
        messages.success(request, _("Suspended %(name)s.") % {"name": member})
    return redirect("admin:accounts_member_change", pk)


@for_staff
def restore(request: HttpRequest, staff: Member, pk: int) -> HttpResponse:
    member = get_object_or_404(Member, pk=pk, deleted_at=None)
    if request.method == "POST" and not member.is_active:
        membership.restore(member)
        staff_log.record(staff, member, gettext_noop("Restored."))
        if can_sign_in_again(member):
            messages.success(request, _("%(name)s can sign in and play again.") % {"name": member})
        else:
            link_requests.issue_by_staff(member, staff)
            staff_log.record(staff, member, gettext_noop("Issued a sign-in link."))
            words = _("%(name)s is restored, and has no password. Give them this link to get in.")
            messages.success(request, words % {"name": member})
            return redirect(sheet_for([member]))
    return redirect("admin:accounts_member_change", pk)
