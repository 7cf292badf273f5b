"""Adding a passkey, and signing in with one. The page first fetches a challenge to answer."""

from allauth.account.adapter import get_adapter
from allauth.core import ratelimit
from allauth.mfa.webauthn.forms import AddWebAuthnForm, LoginWebAuthnForm
from allauth.mfa.webauthn.internal import auth
from django.contrib import messages
from django.db import IntegrityError, transaction
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_POST

from accounts.forms.fields import NAME_TAKEN, PasswordGuardedForm
from accounts.forms.keep_account import GuestNameForm
from accounts.links import with_next
from accounts.membership import keep_guest, rename
from accounts.models import Member
from accounts.sign_in import alerts, proof, sessions
from accounts.sign_in.passkey_answers import is_accepted, read_answer
from accounts.sign_in.passkeys import MOST_PASSKEYS, NOT_ACCEPTED, passkeys_of
from accounts.views.access import destination, for_owners, for_visitors
from accounts.views.codes import sign_in
from accounts.views.keep_account import say_kept


@require_POST
@for_visitors
def sign_in_by_passkey(request: HttpRequest) -> HttpResponse:
    if "credential" not in request.POST:
        if not ratelimit.consume(request, action="login"):
            return _refusal(_("Too many tries. Wait a minute."), status=429)
        return JsonResponse(auth.begin_authentication())
    form = LoginWebAuthnForm(read_answer(request.POST["credential"]))
    if not is_accepted(form):
        messages.error(request, NOT_ACCEPTED)
        return redirect(with_next(reverse("account_login"), destination(request)))
    passkey = form.cleaned_data["credential"]
    passkey.record_usage()
    response = sign_in(request, passkey.user)
    proof.note_proof(request)
    return response


@sensitive_post_parameters()
@require_POST
@for_owners
def add_passkey(request: HttpRequest, member: Member) -> HttpResponse:
    if proof.needs_sign_in(request):
        return _refusal(_("This page is out of date. Reload it and try again."), status=403)
    if "credential" not in request.POST:
        return _challenge(request, member)
    form = AddWebAuthnForm(read_answer(request.POST["credential"]), user=member)
    if not is_accepted(form):
        messages.error(request, _("The passkey could not be added. Try again."))
        return redirect("keep-account" if member.is_guest else "devices")
    name = sessions.device_name(request.headers.get("User-Agent", ""))
    auth.WebAuthn.add(member, name, form.cleaned_data["credential"])
    alerts.tell(member, alerts.Kind.PASSKEY, name, made_in=request)
    if member.is_guest:
        keep_guest(member)
        say_kept(request, member)
        return redirect(destination(request) or "/")
    get_adapter().send_notification_mail("passkey_added", member)
    messages.success(request, _("The passkey is added."))
    return redirect("devices")


def _challenge(request: HttpRequest, member: Member) -> HttpResponse:
    """Issues a challenge. Checks run now, so no device stores a passkey that is then refused."""
    if passkeys_of(member).count() >= MOST_PASSKEYS:
        words = _("You can have %(most)d of these at most. Revoke one first.")
        return _refusal(words % {"most": MOST_PASSKEYS})
    form = (GuestNameForm if member.is_guest else PasswordGuardedForm)(member, request.POST)
    if not form.is_valid():
        return _refusal(" ".join(str(error) for each in form.errors.values() for error in each))
    if member.is_guest:
        try:
            with transaction.atomic():
                rename(member, form.cleaned_data["name"])
        except IntegrityError:
            return _refusal(str(NAME_TAKEN))
    return JsonResponse(auth.begin_registration(member, passwordless=True))


def _refusal(words: str, status: int = 400) -> HttpResponse:
    return JsonResponse({"refusal": words}, status=status)
