"""The page on which a table's host makes a sign-in link for a guest."""

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse

from accounts.links import with_next
from accounts.models import Member
from accounts.sign_in import keys
from accounts.views.access import for_members, posted_id
from games.access.caller import caller_of
from games.engine.reading import read_table
from games.refusals import Refusal
from games.tables.guest_links import guest_seats, issue_link


@for_members
def guest_links(request: HttpRequest, member: Member, match_id: str) -> HttpResponse:
    try:
        table = read_table(match_id, caller_of(request)).table
    except Refusal:
        raise Http404 from None
    if request.method == "POST":
        try:
            issue_link(table.id, caller_of(request), posted_id(request, "guest"))
        except Refusal as refusal:
            messages.error(request, refusal.detail)
        return redirect("guest-links", table.id)
    address = reverse("match", args=[table.id])
    guests = [table.seats[number] for number in guest_seats(table, member.pk)]
    if not guests:
        return redirect(address)
    made = keys.live_keys().filter(
        source=keys.Source.HOST, known_to=member, member__in=[seat.member_id for seat in guests]
    )
    links = [(key, with_next(keys.link_of(key), address)) for key in made.order_by("-pk")]
    context = {"guests": guests, "links": links, "table_address": address}
    return render(request, "tables/guest_links.html", context)
