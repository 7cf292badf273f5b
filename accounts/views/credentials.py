"""Changing the address and the password that a member signs in with."""

from allauth.account.adapter import get_adapter
from allauth.account.models import EmailAddress
from allauth.core import ratelimit
from django.conf import settings
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.text import get_text_list
from django.utils.translation import gettext as _
from django.views.decorators.debug import sensitive_post_parameters

from accounts.addresses import set_address
from accounts.forms.settings import AddressForm, PasswordForm
from accounts.models import Member
from accounts.sign_in import alerts
from accounts.sign_in.sessions import stay_signed_in
from accounts.sign_in.ways_in import replace_password
from accounts.views.access import for_members, posted, with_proof


@sensitive_post_parameters()
@for_members
@with_proof
def address(request: HttpRequest, member: Member) -> HttpResponse:
    unconfirmed = EmailAddress.objects.filter(user=member, verified=False)
    if "cancel" in request.POST:
        unconfirmed.exclude(email=member.email).delete()
        return redirect("account_email")
    # The member's own address is unconfirmed if the club had no mail when they joined.
    waiting = unconfirmed.order_by("pk").last() if settings.SENDS_MAIL else None
    if "resend" in request.POST:
        refusal = ask_to_confirm(request, waiting.email) if waiting else None
        return refusal or redirect("account_email")

    form = AddressForm(member, posted(request))
    if not form.is_valid():
        return render(request, "accounts/address.html", {"form": form, "waiting": waiting})
    if settings.SENDS_MAIL:
        return ask_to_confirm(request, form.cleaned_data["email"]) or redirect("account_email")
    set_address(member, form.cleaned_data["email"], verified=False)
    messages.success(request, _("Saved."))
    return redirect("account_email")


def ask_to_confirm(request: HttpRequest, email: str) -> HttpResponse | None:
    """Mails a link to the address, or gives the page that says to wait."""
    refusal: HttpResponse | None = ratelimit.consume_or_429(request, action="manage_email")
    if refusal:
        return refusal
    addresses = EmailAddress.objects.filter(user=request.user)
    addresses.filter(verified=False, primary=False).exclude(email=email).delete()
    wanted, _made = addresses.get_or_create(user=request.user, email=email)
    wanted.send_confirmation(request)
    return None


@sensitive_post_parameters()
@for_members
@with_proof
def password(request: HttpRequest, member: Member) -> HttpResponse:
    form = PasswordForm(member, posted(request))
    if not form.is_valid():
        return render(request, "accounts/password.html", {"form": form})
    ended = replace_password(request, member, form.cleaned_data["new_password"], form.kept)
    stay_signed_in(request, member)
    alerts.dismiss(request, alerts.waiting(request, member))
    say_password_changed(request, ended)
    get_adapter().send_notification_mail("password_changed", member)
    return redirect("account_change_password")


def say_password_changed(request: HttpRequest, ended: list[str]) -> None:
    words = _("Your password is changed.")
    if ended:
        words += " " + _("That also ended %(ways)s.") % {"ways": get_text_list(ended, _("and"))}
    messages.success(request, words)
