"""Making sign-up links, and following one."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _

from accounts import invitations
from accounts.links import club_link
from accounts.models import Member
from accounts.views.access import for_members, posted_id


@for_members
def signup_links(request: HttpRequest, member: Member) -> HttpResponse:
    links = invitations.live_links().filter(inviter=member)
    if request.method != "POST":
        shown = [
            (link, club_link(reverse("signup-link", args=[link.code])))
            for link in links.order_by("-pk")
        ]
        return render(request, "accounts/signup_links.html", {"links": shown})
    if "revoke" in request.POST:
        links.filter(pk=posted_id(request, "revoke")).delete()
    elif links.count() < invitations.MOST_LINKS:
        invitations.make_link(member)
    else:
        refusal = _("You can have %(most)d of these at most. Revoke one first.")
        messages.error(request, refusal % {"most": invitations.MOST_LINKS})
    return redirect("signup-links")


def follow_signup_link(request: HttpRequest, code: str) -> HttpResponse:
    link = invitations.live_links().filter(code=code).first()
    if link:
        invitations.admit(request, link.inviter_id, link)
    elif not request.user.is_authenticated and not invitations.may_sign_up(request):
        context = {"lapsed": True, "login_url": reverse("account_login")}
        return render(request, "account/signup_closed.html", context, status=404)
    return redirect("account_signup")
