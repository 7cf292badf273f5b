"""The page of a match: the waiting room while it is open, and then the table."""

from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.db.models import QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.compiled import compiled_for_any
from accounts.links import with_next
from accounts.models import Member
from accounts.sign_in.people import people_of
from accounts.visitors import notes_of
from games.access.caller import Caller, caller_of
from games.access.matches import hidden_for, is_hidden_for_a_duel, visible_match, was_invited
from games.engine.payloads import first_message, match_payload, milliseconds
from games.engine.reading import check_may_play, read_table
from games.models import Fixture, Seat, Status
from games.refusals import Refusal
from games.rules.events import Json
from games.tables.guest_links import guest_seats
from games.tables.ladder import step_made
from games.tables.nights import makes_a_night, night_standings
from games.tables.pages.device_context import sharing_table
from games.tables.pages.play_on import offer_after
from games.tables.pages.seat_help import help_badges
from games.tables.pages.waiting_room import waiting_room
from games.tables.pages.way_in import admit_by_key, seat_newcomer
from games.tables.promised_seed import promised_commitment
from games.tables.shared_seats import seated_people
from games.wording.seats import distinct_names


@require_safe
@never_cache
def match_page(request: HttpRequest, match_id: str) -> HttpResponse:
    admit_by_key(request, match_id)
    try:
        match = visible_match(match_id, caller_of(request), early=True)
        if "sit" in request.GET and request.user.is_authenticated:
            seat_newcomer(request, match)
            return redirect(match)
        if match.status == Status.OPEN:
            return waiting_room(request, match)
        if not request.user.is_authenticated and (choice := _to_a_player_here(request, match.id)):
            return choice
        could_play_here, held = sharing_table(request, match)
        covered = bool(held) and match.rules.has_turns
        hidden = hidden_for(match.timing.get("opens", 0))
        read = _without_cards if hidden else first_message
        message = read(match.id, caller_of(request), covered=covered)
    except Refusal as refusal:
        if refusal.code == "shared_rated":
            here = seated_people(request, match).values()
            explained = {"match": match, "refusal": refusal, "seated": here}
            return render(request, "tables/shared_rated.html", explained, status=403)
        return _turn_away(request, match_id)
    seats = _seats(match.id)
    seated = message["you"] is not None
    player = seats[message["you"]].member if seated else None
    hosts = player is not None and player.pk == match.host_id
    step = step_made(match, player.pk) if player else None
    badges = help_badges(match.game, message["seats"])
    # The seats whose hands this page can show.
    own = [each["seat"] for each in held] if covered else [message["you"]] * seated
    may_go_on = any(each["action"] == "rematch" for each in message["actions"])
    people_count = sum(not seat.bot for seat in seats)
    context = {
        "helped": any(badges),
        "has_hints": any(message["seats"][seat]["hints"] for seat in own),
        "match": match,
        "fixture": next(iter(_fixture(match.id)), None),
        "member_ids": [seat.member_id for seat in seats if seat.member_id],
        "message": message,
        "first": {"id": match.id, "hidden_ms": milliseconds(hidden)} if hidden else message,
        "seated": seated,
        "has_chat": seated and people_count > 1,
        "hosts_guests": hosts and guest_seats(read_table(match.id).table, match.host_id),
        "setting": {
            "names": distinct_names(seats),
            "help": badges,
            "people": held,
            "covers": covered,
            "first_match": any(not _played(match.game, seats[seat].member_id) for seat in own),
        },
        "players_here": [
            (person.member, person.member == player or any(each["seat"] == seat for each in held))
            for seat, person in could_play_here.items()
        ],
        "offer": offer_after(request, match, player) if player and may_go_on else None,
        "makes_a_night": makes_a_night(match, people_count),
        "people_count": people_count,
        "night_score": night_standings(match.id) if match.night and may_go_on else [],
        "step_made": step,
        "next_seal": step and promised_commitment(request),
        "script": f"js/games/{match.game}.js",
        "style": f"css/games/{match.game}.css",
        "large_text_style": f"css/games/{match.game}/large-text.css",
    }
    return render(request, "tables/table.html", context)


def _without_cards(match_id: str, caller: Caller, *, covered: bool) -> Json:
    """What the page needs of a match that nobody may see yet. Its socket brings the cards."""
    table = read_table(match_id).table
    check_may_play(table, caller)
    return match_payload(table, caller.member_id, covered=covered) | {"view": None, "legal": []}


def _turn_away(request: HttpRequest, match_id: str) -> HttpResponse:
    """Answers somebody who may not see the table.

    Links in mail lead here, often in a browser that is signed out, and sometimes after the table
    has closed.
    """
    is_in_a_duel = is_hidden_for_a_duel(match_id, caller_of(request))
    hidden = _("That match’s cards are in a duel, and are hidden until it ends.")
    if choice := _to_a_player_here(request, match_id):
        return choice
    if not isinstance(request.user, Member):
        if is_in_a_duel:
            messages.info(request, hidden)
        return redirect_to_login(request.get_full_path())
    if is_in_a_duel:
        messages.info(request, hidden)
        return redirect("home")
    came_for_a_seat = "sit" in request.GET or notes_of(request).get("last_table") == match_id
    if not (came_for_a_seat or was_invited(match_id, request.user)):
        raise Http404
    messages.info(request, Refusal("not_open").detail)
    return redirect("home")


def _to_a_player_here(request: HttpRequest, match_id: str) -> HttpResponse | None:
    """Leads to "Who is playing?" if somebody else who is signed in here has a seat."""
    others = [each.member for each in people_of(request) if each.member != request.user]
    if others and (seat := Seat.objects.filter(match=match_id, member__in=others).first()):
        messages.info(request, _("%(name)s has a seat at that table.") % {"name": seat.member})
        return redirect(with_next(reverse("people"), request.path))
    return None


@compiled_for_any
def _seats(match_id: str) -> QuerySet[Seat]:
    return Seat.objects.filter(match=match_id).select_related("member")


@compiled_for_any
def _fixture(match_id: str) -> QuerySet[Fixture]:
    fixture = Fixture.objects.filter(match=match_id).select_related("round__tournament")
    return fixture.defer("round__totals")


@compiled_for_any
def _played(game: str, member_id: int | None) -> QuerySet[Seat, tuple[int]]:
    played = Seat.objects.filter(member=member_id, match__game=game, place__isnull=False)
    return played.order_by().values_list("pk")[:1]
