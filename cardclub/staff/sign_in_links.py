"""Staff let a member in: by a sign-in link, or by correcting their address."""

from collections.abc import Iterable
from typing import Any

from django import forms
from django.conf import settings
from django.contrib import messages
from django.db import IntegrityError, transaction
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, gettext_noop
from django.views.decorators.http import require_POST

from accounts import staff_log
from accounts.adapter import ADDRESS_TAKEN
from accounts.addresses import set_address
from accounts.forms.fields import AddressField
from accounts.models import Member, SignInKey
from accounts.name_order import alphabetical
from accounts.notices.account_mail import queue
from accounts.notices.channels.mail import Mail
from accounts.sign_in import keys, link_requests
from accounts.views.access import for_staff, posted, posted_id


class CorrectAddressForm(forms.Form):
    email = AddressField(help_text=gettext_lazy("It counts at once. Leave it empty for none."))

    def __init__(self, data: Any, member: Member) -> None:
        super().__init__(data, initial={"email": member.email})
        self.member = member
        self.fields["email"].required = False
        self.fields["email"].widget.attrs["autocomplete"] = "off"

    def clean_email(self) -> Any:
        address = self.cleaned_data["email"]
        if holder := Member.objects.with_address(address).exclude(pk=self.member.pk).first():
            words = _("This is the address of the member %(name)s.")
            raise forms.ValidationError(words, "taken", {"name": holder})
        return address


def sheet_for(members: Iterable[Member]) -> str:
    return f"{reverse('admin:sign_in_links')}?members={'-'.join(str(m.pk) for m in members)}"


@for_staff
def sheet(request: HttpRequest, staff: Member) -> HttpResponse:
    """The unused links, to hand over or print. Showing them again changes none of them."""
    unused = keys.live_keys().filter(source=keys.Source.STAFF)
    if wanted := request.GET.get("members"):
        ids = [int(each) for each in wanted.split("-") if each.isdecimal() and len(each) < 18]
        unused = unused.filter(member__in=ids)
    if "language" in request.POST:
        return _choose_language(request, unused)
    if request.method == "POST":
        if key := unused.filter(pk=posted_id(request, "revoke")).first():
            staff_log.record(staff, key.member, gettext_noop("Revoked a sign-in link."))
            key.delete()
        return redirect(request.get_full_path())
    shown = unused.order_by(alphabetical("member__name"))
    staff.known_keys.add(*shown)
    chosen = {key.language for key in shown}
    context = {"keys": shown, "language_of_all": chosen.pop() if len(chosen) == 1 else None}
    return render(request, "staff/sign_in_links.html", context)


def _choose_language(request: HttpRequest, shown: QuerySet[SignInKey]) -> HttpResponse:
    """Sets the language of one card, or of every card on the sheet."""
    language, anchor = request.POST["language"], ""
    if "card" in request.POST:
        card = posted_id(request, "card")
        shown, anchor = shown.filter(pk=card), f"#card-{card}"
    if language in ("", *dict(settings.LANGUAGES)):
        shown.update(language=language)
    else:
        messages.error(request, _("Choose one of these."))
    return redirect(request.get_full_path() + anchor)


@require_POST
@for_staff
def issue(request: HttpRequest, staff: Member, pk: int) -> HttpResponse:
    member = get_object_or_404(Member, pk=pk, is_active=True)
    if "dismiss" in request.POST:
        link_requests.close(member)
        return redirect("/")
    link_requests.issue_by_staff(member, staff)
    staff_log.record(staff, member, gettext_noop("Issued a sign-in link."))
    return redirect(sheet_for([member]))


@for_staff
def address(request: HttpRequest, staff: Member, pk: int) -> HttpResponse:
    member = get_object_or_404(Member, pk=pk, deleted_at=None, is_guest=False)
    form = CorrectAddressForm(posted(request), member)
    if form.is_valid():
        try:
            _correct(staff, member, form.cleaned_data["email"])
        except IntegrityError:
            form.add_error("email", ADDRESS_TAKEN)
        else:
            messages.success(request, _("Saved."))
            return redirect("admin:accounts_member_change", pk)
    return render(request, "staff/address.html", {"member": member, "form": form})


@transaction.atomic
def _correct(staff: Member, member: Member, address: str) -> None:
    # An address that was mistyped from the start is a stranger's, who is told nothing.
    if address != member.email and member.last_login and Mail.reaches(member):
        queue(member, "email_changed", member.email, member.mail_language)
    set_address(member, address, verified=True)
    staff_log.record(staff, member, gettext_noop("Corrected the address."))
