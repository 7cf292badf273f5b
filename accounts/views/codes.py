"""Signing in without a password: asking for a code, typing one, and opening a link."""

from allauth.account.app_settings import EmailVerificationMethod
from allauth.account.internal.flows.login import perform_login
from allauth.account.internal.flows.login_by_code import LoginCodeVerificationProcess
from allauth.account.models import Login
from allauth.account.stages import LoginByCodeStage, LoginStageController
from allauth.core import ratelimit
from allauth.core.internal import ratelimit as counting
from allauth.mfa.webauthn.internal import auth as webauthn
from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.crypto import constant_time_compare
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters

from accounts import unconfirmed
from accounts.forms.entrance import CodeForm, WhoForm
from accounts.links import with_next
from accounts.models import Member, SignInKey
from accounts.sign_in import keys, link_requests, proof, sessions
from accounts.views.access import destination, for_visitors, posted


@for_visitors
def ask_for_code(request: HttpRequest) -> HttpResponse:
    """It answers alike whoever is named, so it tells nobody who is a member or has an address."""
    form, onward = WhoForm(posted(request)), destination(request)
    if not form.is_valid():
        return render(request, "account/ask_for_code.html", {"form": form, "onward": onward})
    refusal: HttpResponse | None = ratelimit.consume_or_429(
        request, action="request_login_code", key=form.limit_key()
    )
    if refusal:
        return refusal
    member = next(iter(form.members()), None)
    if member and not link_requests.can_be_mailed(member):
        link_requests.ask_staff(member)
        member = None
    # With no member, allauth sends nothing and accepts no code, but counts the tries as usual.
    address = member.email if member else form.cleaned_data["email"]
    LoginCodeVerificationProcess.initiate(request=request, user=member, email=address)
    return redirect(with_next(reverse("account_confirm_login_code"), onward))


@sensitive_post_parameters()
@for_visitors
def type_code(request: HttpRequest, asked: bool = False) -> HttpResponse:
    """One field takes every code: from the mail, from the staff or from another device."""
    form = CodeForm(posted(request))
    if form.is_valid():
        typed = form.cleaned_data["code"]
        if not _may_guess(request):
            return _too_many(request)
        key = keys.find(typed)
        if response := _use_key(request, key) if key else _use_mailed_code(request, typed):
            return response
        form.add_error("code", _("That code is wrong, used or too old. Check it, or get another."))
    context = {"form": form, "asked": asked, "onward": destination(request)}
    return render(request, "account/type_code.html", context)


@never_cache
def open_link(request: HttpRequest, code: str) -> HttpResponse:
    """Only the button signs in, as mail scanners and chat apps follow links."""
    if not _may_guess(request):
        return _too_many(request)
    key, onward = keys.find(code), destination(request)
    if key and request.method == "POST":
        if response := _use_key(request, key):
            return response
        key = None
    context = {"member": key and key.member, "onward": onward}
    return render(request, "account/sign_in_link.html", context, status=200 if key else 410)


def sign_in(request: HttpRequest, member: Member) -> HttpResponse:
    """For one who has shown who they are, whether or not their address is confirmed."""
    # A visitor's challenge would also do for adding a passkey, which must take the password.
    webauthn.clear_state()
    login = Login(
        user=member,
        email_verification=EmailVerificationMethod.NONE,
        redirect_url=destination(request) or None,
    )
    response: HttpResponse = perform_login(request, login)
    return response


def _use_key(request: HttpRequest, key: SignInKey) -> HttpResponse | None:
    if not keys.use_up(key):
        return None
    if key.source == keys.Source.MAIL:
        unconfirmed.mail_arrived(request, key.member)
    response = sign_in(request, key.member)
    if key.source == keys.Source.STAFF:
        sessions.mark_as_from_staff(request)
    # Whoever finds a signed-in phone can make a code on it, so that one proves nothing more.
    if key.source != keys.Source.DEVICE:
        proof.note_proof(request)
    return response


def _use_mailed_code(request: HttpRequest, typed: str) -> HttpResponse | None:
    stage = LoginStageController.enter(request, LoginByCodeStage.key)
    process = stage and LoginCodeVerificationProcess.resume(stage)
    if not process:
        return None
    member = process.user
    still_theirs = member and member.email == process.state["email"]
    if not (still_theirs and constant_time_compare(*map(keys.bare_code, (typed, process.code)))):
        process.record_invalid_attempt()
        return None
    process.abort()
    unconfirmed.mail_arrived(request, member)
    response = sign_in(request, member)
    proof.note_proof(request)
    return response


def _may_guess(request: HttpRequest) -> bool:
    # allauth's public function lets every GET through, and opening a link tests a code too.
    return bool(
        counting.consume(
            request,
            app="allauth.account",
            action="sign_in_key",
            config=settings.ACCOUNT_RATE_LIMITS,
            limit_get=True,
        )
    )


def _too_many(request: HttpRequest) -> HttpResponse:
    response: HttpResponse = ratelimit.respond_429(request)
    return response
