"""Coming in as a guest."""

from allauth.account.adapter import get_adapter
from allauth.core import ratelimit
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache

from accounts.forms.guest import GuestForm
from accounts.invitations import inviter_of, may_be_guest
from accounts.links import with_next
from accounts.models import Member
from accounts.views.access import destination, posted


@never_cache
def guest(request: HttpRequest) -> HttpResponse:
    onward = destination(request)
    if request.user.is_authenticated:
        return redirect(onward or "home")
    if request.method == "POST" and (refusal := refuse_guest(request, onward)):
        return refusal
    if not may_be_guest(request):
        return _to_sign_up(onward)
    form = GuestForm(request, posted(request))
    if member := form.save():
        sign_in_guest(request, member)
        return redirect(onward or "home")
    context = {
        "form": form,
        "next": onward,
        "inviter": inviter_of(request),
        "login_url": with_next(reverse("account_login"), onward),
    }
    return render(request, "accounts/guest.html", context)


def refuse_guest(request: HttpRequest, onward: str) -> HttpResponse | None:
    """The answer to a visitor who may not become a guest now. Counts as an attempt to sign up."""
    if not may_be_guest(request):
        return _to_sign_up(onward)
    refusal: HttpResponse | None = ratelimit.consume_or_429(request, action="signup")
    return refusal


def sign_in_guest(request: HttpRequest, member: Member) -> None:
    get_adapter(request).login(request, member)


def _to_sign_up(onward: str) -> HttpResponse:
    # That page also says so when the club is by invitation.
    return redirect(with_next(reverse("account_signup"), onward))
