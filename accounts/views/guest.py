"""Coming in as a guest."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache

from accounts.guests import GuestForm, refuse_guest, sign_in_guest, to_sign_up
from accounts.invitations import inviter_of, may_be_guest
from accounts.links import with_next
from accounts.views.access import destination, posted


@never_cache
def guest(request: HttpRequest) -> HttpResponse:
    onward = destination(request)
    if request.user.is_authenticated:
        return redirect(onward or "home")
    if request.method == "POST" and (refusal := refuse_guest(request, onward)):
        return refusal
    if not may_be_guest(request):
        return to_sign_up(onward)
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
