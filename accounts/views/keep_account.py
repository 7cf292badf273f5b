"""The page on which a guest adds a way to sign in, and so stops being a guest."""

from django.conf import settings
from django.contrib import messages
from django.db import IntegrityError, transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.debug import sensitive_post_parameters

from accounts.addresses import set_address
from accounts.forms.keep_account import KeepAccountForm
from accounts.membership import keep_guest, rename
from accounts.models import Member
from accounts.sign_in import proof, sessions
from accounts.sign_in.ways_in import replace_password
from accounts.views.access import destination, for_owners, posted, proof_page
from accounts.views.credentials import ask_to_confirm


@sensitive_post_parameters()
@for_owners
def keep_account(request: HttpRequest, member: Member) -> HttpResponse:
    onward = destination(request)
    if not member.is_guest:
        return redirect(onward or "/")
    if proof.needs_sign_in(request):
        return redirect(proof_page(request.get_full_path()))
    form = KeepAccountForm(member, posted(request))
    if form.is_valid():
        try:
            return _keep(request, form)
        except IntegrityError:
            # Somebody has just taken the name or the address. Validating again shows which.
            member.refresh_from_db()
            form.full_clean()
    return render(request, "accounts/keep_account.html", {"form": form, "onward": onward})


def _keep(request: HttpRequest, form: KeepAccountForm) -> HttpResponse:
    member, password, address = form.member, *map(form.cleaned_data.get, ("password1", "email"))
    with transaction.atomic():
        rename(member, form.cleaned_data["name"])
        if address and not settings.SENDS_MAIL:
            set_address(member, address, verified=False)
        if password:
            replace_password(request, member, password)
            keep_guest(member)
    if password:
        sessions.stay_signed_in(request, member)
        say_kept(request, member)
    if address and settings.SENDS_MAIL:
        if refusal := ask_to_confirm(request, address):
            return refusal
        if not password:
            return redirect("account_email_verification_sent")
        messages.info(request, _("Look in your email for a link that confirms your address."))
    return redirect(destination(request) or "/")


def say_kept(request: HttpRequest, member: Member) -> None:
    words = _("You are now a member, %(name)s. Your matches are kept.")
    messages.success(request, words % {"name": member.name})
