"""Signing in without a password: asking for a code, typing one, and opening a link."""

from allauth.account.app_settings import EmailVerificationMethod
from allauth.account.utils import perform_login
from allauth.core import ratelimit
from allauth.core.internal import ratelimit as counting
from allauth.mfa.webauthn.internal import auth as webauthn
from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import translation
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters

from accounts import unconfirmed
from accounts.forms.entrance import CodeForm, WhoForm
from accounts.links import with_next
from accounts.models import Member, SignInKey
from accounts.sign_in import alerts, keys, link_requests, mailed_codes, proof, sessions
from accounts.views.access import destination, for_visitors, posted

HANDED_OVER: dict[str, str] = {
    keys.Source.STAFF: alerts.Kind.STAFF_LINK,
    keys.Source.HOST: alerts.Kind.HOST_LINK,
}


@for_visitors
def ask_for_code(request: HttpRequest) -> HttpResponse:
    """Asks for a sign-in code. The response never reveals who is a member or has an address."""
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
    mailed_codes.send(request, member, onward)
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
        key = keys.find(typed, keys.browser_of(request))
        if response := _use_key(request, key) if key else _use_mailed_code(request, typed):
            return response
        form.add_error("code", _("That code is wrong, used or too old. Check it, or get another."))
    context = {"form": form, "asked": asked, "onward": destination(request)}
    return render(request, "account/type_code.html", context)


@never_cache
def open_link(request: HttpRequest, code: str) -> HttpResponse:
    """Opens a sign-in link. Only a POST signs in, as mail scanners and chat apps follow links."""
    if not _may_guess(request):
        return _too_many(request)
    key, onward = keys.find(code, keys.browser_of(request)), destination(request)
    if key and request.method == "POST":
        if response := _use_key(request, key):
            return response
        key = None
    context = {"member": key and key.member, "onward": onward}
    if key and key.language:
        # Whoever scans a card reads on in the language that signing in will give them.
        translation.activate(key.member.language or key.language)
    return render(request, "account/sign_in_link.html", context, status=200 if key else 410)


def sign_in(request: HttpRequest, member: Member) -> HttpResponse:
    """Signs in an authenticated member, whether or not their address is confirmed."""
    # A sign-in challenge would also be accepted for adding a passkey, which needs the password.
    webauthn.clear_state()
    response: HttpResponse = perform_login(
        request,
        member,
        email_verification=EmailVerificationMethod.NONE,
        redirect_url=destination(request) or None,
    )
    return response


def _use_key(request: HttpRequest, key: SignInKey) -> HttpResponse | None:
    if not keys.use_up(key, keys.browser_of(request)):
        return None
    if key.language and not key.member.language:
        key.member.language = key.language
        key.member.save(update_fields=["language"])
    if key.source == keys.Source.MAIL:
        unconfirmed.mail_arrived(request, key.member)
    response = sign_in(request, key.member)
    if key.source in HANDED_OVER:
        sessions.mark_as_let_in_by(request, HANDED_OVER[key.source])
        waiting = alerts.waiting(request, key.member)
        # A host's link may be in the host's own hands, so its holder is told nothing.
        is_from_host = key.source == keys.Source.HOST
        alerts.dismiss(
            request, waiting if is_from_host else waiting.filter(kind=alerts.Kind.STAFF_LINK)
        )
    # Whoever finds a signed-in phone can make a device code, so it does not waive the password.
    if key.source != keys.Source.DEVICE:
        proof.note_proof(request)
    return response


def _use_mailed_code(request: HttpRequest, typed: str) -> HttpResponse | None:
    member = mailed_codes.use(request, typed)
    if member is None:
        return None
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
