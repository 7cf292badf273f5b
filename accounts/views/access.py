"""What the account views share: who is asking, and where to send them afterwards."""

from collections.abc import Callable
from functools import wraps
from typing import Any, Concatenate

from allauth.account.utils import get_next_redirect_url
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponseBase, QueryDict
from django.shortcuts import redirect
from django.views.decorators.cache import never_cache

from accounts.models import Member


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


def for_visitors(view: Callable[..., HttpResponseBase]) -> Callable[..., HttpResponseBase]:
    """A page for signing in. A guest may use it, and any other member is sent on."""

    @never_cache
    @wraps(view)
    def guarded(request: HttpRequest, **kwargs: Any) -> HttpResponseBase:
        if request.user.is_authenticated and not request.user.is_guest:
            return redirect(destination(request) or "/")
        return view(request, **kwargs)

    return guarded


def for_staff(
    view: Callable[Concatenate[HttpRequest, Member, ...], HttpResponseBase],
) -> Callable[..., HttpResponseBase]:
    """Hand the view its staff member. Others go to the staff's door, which refuses a member."""

    @never_cache
    @wraps(view)
    def guarded(request: HttpRequest, **kwargs: Any) -> HttpResponseBase:
        if not (request.user.is_authenticated and request.user.is_staff):
            return redirect_to_login(request.get_full_path(), "admin:login")
        return view(request, request.user, **kwargs)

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
