"""The list of members."""

from django.contrib.auth.decorators import login_required
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from accounts.blocks import blocked_ids
from accounts.models import Member
from games.lists.members import find_members

MEMBERS_A_PAGE = 30


@require_safe
@login_required
def members(request: HttpRequest) -> HttpResponse:
    assert isinstance(request.user, Member)
    search = request.GET.get("q", "")
    context = {
        "search": search,
        "page": Paginator(find_members(search), MEMBERS_A_PAGE).get_page(request.GET.get("page")),
        "not_to_invite": {request.user.pk, *blocked_ids(request.user.pk)},
    }
    return render(request, "lobby/members.html", context)
