"""Blocking and reporting another member. GET shows a confirmation, and POST acts."""

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _

from accounts import blocks, reports
from accounts.club import club_settings
from accounts.forms.settings import ReportForm
from accounts.models import Member
from accounts.views.access import destination, for_members, posted

BLOCKS_A_PAGE = 25


@for_members
def blocked_members(request: HttpRequest, member: Member) -> HttpResponse:
    pages = Paginator(member.blocks.select_related("blocked").order_by("-pk"), BLOCKS_A_PAGE)
    page = pages.get_page(request.GET.get("page"))
    return render(request, "accounts/blocked.html", {"page": page})


@for_members
def block(request: HttpRequest, member: Member, name: str) -> HttpResponse:
    other = _other(member, name)
    if request.method != "POST":
        return render(request, "accounts/block.html", _context(request, other))
    blocks.block(member, other)
    messages.success(request, _("%(name)s is blocked.") % {"name": other.name})
    return redirect(_way_back(request, other))


@for_members
def unblock(request: HttpRequest, member: Member, name: str) -> HttpResponse:
    other = _other(member, name)
    if request.method != "POST":
        return render(request, "accounts/unblock.html", _context(request, other))
    blocks.unblock(member, other)
    messages.success(request, _("%(name)s is no longer blocked.") % {"name": other.name})
    return redirect(_way_back(request, other))


@for_members
def report_member(request: HttpRequest, member: Member, name: str) -> HttpResponse:
    other = _other(member, name)
    form = ReportForm(posted(request))
    if form.is_valid() and not reports.may_report(member):
        form.add_error(None, _("You have sent many reports today. Try again tomorrow."))
    if not form.is_valid():
        return render(request, "accounts/report.html", _context(request, other) | {"form": form})
    back = _way_back(request, other)
    reports.report(member, other, form.cleaned_data["reason"], url=back)
    messages.success(request, _("Thank you. The staff will look at it."))
    return redirect(back)


def _other(member: Member, name: str) -> Member:
    named = Member.objects.joined() & Member.objects.named(name)
    return get_object_or_404(named.exclude(pk=member.pk), deleted_at=None)


def _way_back(request: HttpRequest, other: Member) -> str:
    sees_profiles = not (getattr(request.user, "is_guest", False) and club_settings().closed)
    return destination(request) or (reverse("profile", args=[other.name]) if sees_profiles else "/")


def _context(request: HttpRequest, other: Member) -> dict[str, object]:
    return {"other": other, "back": _way_back(request, other)}
