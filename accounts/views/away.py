"""Going away, and coming back."""

from math import ceil, floor

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts import away
from accounts.forms.settings import AwayForm
from accounts.models import Member
from accounts.views.access import for_members, posted


@for_members
def away_time(request: HttpRequest, member: Member) -> HttpResponse:
    if "back" in request.POST:
        away.come_back(member)
        messages.success(request, _("Welcome back. Your clocks are running again."))
        return redirect("away-time")

    now = timezone.now()
    days_left = floor(away.time_left(member, now) * 10 / away.DAY) / 10
    form = AwayForm(ceil(days_left), posted(request))
    if form.is_valid():
        away.go_away(member, form.cleaned_data["days"])
        return redirect("away-time")
    context = {"form": form, "days_left": days_left, "is_away": member.is_away(now)}
    return render(request, "accounts/away.html", context)
