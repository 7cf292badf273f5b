"""What a result offers next and the buttons for it, and a night's part of the waiting room."""

from typing import NamedTuple

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext

from accounts.models import Member
from accounts.sign_in.people import Person
from games.access.caller import caller_of
from games.engine.reading import read_table
from games.engine.starting import check_may_sit
from games.models import Invitation, Match, Status
from games.refusals import Refusal
from games.tables import calls, invitations, nights, open_tables, play_on
from games.tables.pages.waiting_room import button, waiting_room
from games.tables.promised_seed import promised_commitment, take_promised_seed
from games.tables.shared_seats import check_may_join, held_seats, note_plays_here, seated_people
from games.tables.terms import at_stake


class Offer(NamedTuple):
    """What follows a match, for one of its players."""

    commitment: str = ""
    """The hash of the seed of the table at which they would sit down."""
    later: Match | None = None
    """The table that somebody has opened since."""
    is_seated: bool = False
    barred: str = ""
    """Why they cannot sit down there."""
    invitation: Invitation | None = None
    is_lively: bool = False
    """Whether the night goes on, so that the page keeps up with it."""


def offer_after(request: HttpRequest, match: Match, player: Member) -> Offer:
    later = nights.table_after(match)
    if later is None:
        return Offer(promised_commitment(request))
    if later.seats.filter(member=player).exists():
        return Offer(later=later, is_seated=True)
    offer = Offer(later=later, is_lively=nights.goes_on(later))
    if later.status != Status.OPEN:
        return offer
    try:
        check_may_sit(read_table(later.pk).table, player)
    except Refusal as refusal:
        is_taken = refusal.code in ("no_invitation", "table_full")
        return offer if is_taken else offer._replace(barred=refusal.detail)
    invitation = later.invitations.filter(member=player, accepted=None).select_related("by").first()
    return offer._replace(commitment=later.commitment, invitation=invitation)


@button
def go_on(request: HttpRequest, match: Match, member: Member) -> HttpResponse | None:
    """Takes everybody who played on this device to the next table, which it opens if need be."""
    first, *beside = _players_here(request, match, member)
    game, entropy = request.POST.get("game", ""), request.POST.get("entropy", "")
    later = nights.table_after(match)
    if "to" in request.POST and not (later and later.pk == request.POST["to"]):
        return None  # That table has been closed, and coming along must not open another.
    if later and later.status != Status.OPEN and not later.seats.filter(member=member).exists():
        return None  # The result says that the others are playing.
    if later and at_stake(later) != at_stake(match):
        return redirect(later)  # Its waiting room shows what they would agree to.
    if later:
        check_may_join(later.pk, caller_of(request))
    seed = "" if later else take_promised_seed(request)
    if nights.makes_a_night(match, match.seats.exclude(member=None).count()):
        new = play_on.play_on(
            match.pk, first.member, entropy, seed, game=game, wait="wait" in request.POST
        )
    else:
        new = play_on.rematch(match.pk, first.member, entropy, seed)
    if game not in ("", new.game):
        words = gettext("Somebody was quicker, and chose %(game)s.")
        messages.info(request, words % {"game": new.rules.name})
    for person in beside:
        try:
            open_tables.join(new.id, person.member, entropy)
        except Refusal as refusal:
            messages.error(request, f"{person.member}: {refusal.detail}")
    for person in (first, *beside) if beside else ():
        note_plays_here(person.session, new.id)
    return redirect("match", new.id)


@button
def sit_out(request: HttpRequest, match: Match, member: Member) -> None:
    """Gives up the seats that the next table keeps for those who played on this device."""
    if later := nights.table_after(match):
        here = [person.member for person in _players_here(request, match, member)]
        for invitation in later.invitations.filter(member__in=here, accepted=None):
            invitations.decline(later.pk, invitation.member)


@button
def change_game(request: HttpRequest, match: Match, member: Member) -> None:
    play_on.change_game(match.pk, member, request.POST.get("game", ""))


@button
def set_call(request: HttpRequest, match: Match, member: Member) -> HttpResponse | None:
    try:
        calls.set_call(match.pk, member, request.POST.get("call_url", ""))
    except Refusal as refusal:
        if match.status != Status.OPEN or refusal.code != "bad_call_url":
            raise
        form = calls.CallForm(request.POST)
        form.fields["call_url"].widget.attrs["autofocus"] = True
        return waiting_room(request, match, call_form=form)
    return None


def _players_here(request: HttpRequest, match: Match, member: Member) -> list[Person]:
    """The host comes first, as their tap counts for more."""
    held = {} if match.rated else held_seats(request, match, seated_people(request, match))
    others = [person for person in held.values() if person.member != member]
    here = [Person(member, request.session), *others]
    return sorted(here, key=lambda person: person.member.pk != match.host_id)
