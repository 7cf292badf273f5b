"""What the account views share: who is asking, and where to send them afterwards."""

from collections.abc import Callable
from functools import wraps
from typing import Any, Concatenate

from allauth.account.utils import get_next_redirect_url
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponseBase, QueryDict
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache

from accounts.links import with_next
from accounts.models import Member
from accounts.sign_in import proof
from accounts.sign_in.sessions import is_on_hosts_word


def for_members(
    view: Callable[Concatenate[HttpRequest, Member, ...], HttpResponseBase],
) -> Callable[..., HttpResponseBase]:
    """Hand the view its member, or send a visitor to sign in first."""

    @never_cache
    @wraps(view)
    def guarded(request: HttpRequest, **kwargs: Any) -> HttpResponseBase:
        if not request.user.is_authenticated:
            return redirect_to_login(request.get_full_path())
        return view(request, request.user, **kwargs)

    return guarded


def for_owners(
    view: Callable[Concatenate[HttpRequest, Member, ...], HttpResponseBase],
) -> Callable[..., HttpResponseBase]:
    """Like `for_members`, but refuses a host who may have signed in with their guest's link."""

    @for_members
    @wraps(view)
    def guarded(request: HttpRequest, member: Member, /, **kwargs: Any) -> HttpResponseBase:
        if is_on_hosts_word(request, member):
            return render(request, "accounts/on_hosts_word.html", status=403)
        return view(request, member, **kwargs)

    return guarded


def with_proof(view: Callable[..., HttpResponseBase]) -> Callable[..., HttpResponseBase]:
    """On a shared device, the member first shows that it is they. Put it under `for_members`."""

    @wraps(view)
    def guarded(request: HttpRequest, /, *args: Any, **kwargs: Any) -> HttpResponseBase:
        if proof.needs_sign_in(request):
            return redirect(proof_page(request.get_full_path()))
        return view(request, *args, **kwargs)

    return guarded


def proof_page(onward: str) -> str:
    return with_next(reverse("prove"), onward)


def for_visitors(view: Callable[..., HttpResponseBase]) -> Callable[..., HttpResponseBase]:
    """Guards a sign-in page. It is for visitors, guests, and members who must give proof."""

    @never_cache
    @wraps(view)
    def guarded(request: HttpRequest, **kwargs: Any) -> HttpResponseBase:
        is_member = request.user.is_authenticated and not request.user.is_guest
        if is_member and not proof.needs_sign_in(request):
            return redirect(destination(request) or "/")
        return view(request, **kwargs)

    return guarded


def for_staff(
    view: Callable[Concatenate[HttpRequest, Member, ...], HttpResponseBase],
) -> Callable[..., HttpResponseBase]:
    """Hand the view its staff member. Others go to the staff sign-in, which refuses a member."""

    @never_cache
    @wraps(view)
    def guarded(request: HttpRequest, **kwargs: Any) -> HttpResponseBase:
        if not (request.user.is_authenticated and request.user.is_staff):
            return redirect_to_login(request.get_full_path(), "admin:login")
        return with_proof(view)(request, request.user, **kwargs)

    return guarded


def posted(request: HttpRequest) -> QueryDict | None:
    """A form's data. An empty POST is data too, so that its errors show."""
    return request.POST if request.method == "POST" else None


def posted_id(request: HttpRequest, field: str) -> int:
    """The id that a button posted, or 0, which matches no row."""
    text = request.POST.get(field, "")
    return int(text) if text.isdecimal() and len(text) < 18 else 0


def destination(request: HttpRequest) -> str:
    """The `next` address if it is one of the club's, and otherwise empty."""
    return get_next_redirect_url(request) or ""
