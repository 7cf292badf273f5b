"""Opening a table: from the form, or against bots in one click."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.http import urlencode
from django.utils.translation import gettext, ngettext, pgettext

from accounts.blocks import blocked_ids
from accounts.models import Member
from accounts.notices import outbox
from accounts.views.access import posted_id
from games.actions import challenges, setups
from games.actions.promised_seed import open_promised_table, promised_commitment, take_promised_seed
from games.catalog import CATALOG, all_games
from games.engine.setup import Setup
from games.models import HouseRules, Pace, Visibility
from games.pages.forms.bots import PracticeForm
from games.pages.forms.table import TableForm, as_choices
from games.pages.live_regions import render_live
from games.queries.members import names_to_tick
from games.refusals import Refusal
from games.rules.contract import Game
from games.wording.durations import rough_duration

# Assumptions about people, not measurements.
LIVE_TURN_SECONDS = 10
RACE_CARD_SECONDS = 2
SHARE_OF_A_TURN_USED = 1 / 4


@login_required
def new_table(request: HttpRequest) -> HttpResponse:
    assert isinstance(request.user, Member)
    member = request.user
    last = {each.game: each.choices for each in member.last_setups.order_by("-used_at")}
    game = _game(request.GET.get("game") or next(iter(last), "")) or all_games()[0]
    guest = _guest(request, member)
    if request.method != "POST":
        choices = last.get(game.key, {})
        if guest:
            choices |= _for_a_challenge(game, rated=bool(choices.get("rated")))
        form = TableForm.starting_from(game, choices | request.GET.dict())
    else:
        # An address without a game meant the first one when the form did not say.
        game = _game(request.POST.get("game") or request.GET.get("game", "")) or all_games()[0]
        if (form := TableForm(game, request.POST)).is_valid():
            try:
                return _answer(request, member, form, guest)
            except Refusal as refusal:
                form.add_error(None, refusal.detail)
    if member.is_guest:
        form.hide_what_a_guest_cannot_choose()
    return render_live(request, "lobby/new_table.html", _context(request, member, form, guest))


def _for_a_challenge(game: Game[Any], *, rated: bool) -> dict[str, object]:
    visibility = Visibility.MEMBERS if rated else Visibility.PRIVATE
    return {"seats": game.seats[0], "visibility": visibility}


def _answer(
    request: HttpRequest, member: Member, form: TableForm, guest: Member | None
) -> HttpResponse:
    """Does what the pressed button asks for. Raises Refusal."""
    setup, choices, ticked = form.setup(), form.choices(), _ticked(request, guest)
    if "save_rules" in request.POST:
        name = request.POST.get("rules_name", "")
        setups.save_house_rules(member, setup.game, name, setup.options)
        messages.success(request, gettext("Saved."))
    elif "delete_rules" in request.POST:
        setups.delete_house_rules(member, posted_id(request, "delete_rules"))
    else:
        match_id = challenges.open_for(member, ticked, partial(_open, request, member, setup))
        if guest:  # These were the challenge's own, and would make the next table private too.
            del choices["seats"], choices["visibility"]
        setups.remember(member, setup.game, choices)
        return redirect("match", match_id)
    kept = request.GET.dict() | choices | {"game": setup.game, "invitees": ["", *ticked]}
    return redirect(f"{request.path}?{urlencode(kept, doseq=True)}")


def _ticked(request: HttpRequest, guest: Member | None) -> list[str]:
    """The form always sends an empty name too. Without it, the address says whom to invite."""
    sent = request.POST if request.method == "POST" else request.GET
    if "invitees" not in sent:
        return [guest.name] if guest else []
    return list(dict.fromkeys(filter(None, sent.getlist("invitees"))))


@login_required
def play_bot(request: HttpRequest) -> HttpResponse:
    assert isinstance(request.user, Member)
    game = _game(request.POST.get("game", ""))
    form = PracticeForm(request.POST)
    if game is None or not form.is_valid():
        if request.method == "POST":
            messages.error(request, Refusal("unknown_bot").detail)
        return redirect("home")
    form.remember(request)
    try:
        return redirect("match", _open_against_bots(request, request.user, game, form))
    except Refusal as refusal:
        messages.error(request, refusal.detail)
        return redirect("home")


def _game(key: str) -> Game[Any] | None:
    return CATALOG[key].rules if key in CATALOG else None


def _guest(request: HttpRequest, host: Member) -> Member | None:
    if "invite" not in request.GET or host.is_guest:
        return None
    return Member.objects.named(request.GET["invite"]).exclude(pk=host.pk).first()


def _open_against_bots(
    request: HttpRequest, host: Member, game: Game[Any], form: PracticeForm
) -> str:
    seats = CATALOG[game.key].usual_seats
    visibility = Visibility.PRIVATE if form.cleaned_data["private"] else Visibility.PUBLIC
    setup = Setup(game.key, seats, CATALOG[game.key].preferred, visibility=visibility)
    return _open(request, host, setup, [form.chosen_for(game, host.pk)] * (seats - 1))


def _open(
    request: HttpRequest, host: Member, setup: Setup, bots: Sequence[tuple[str, str]] = ()
) -> str:
    return open_promised_table(
        host,
        setup,
        shown=request.POST.get("commitment", ""),
        seed=take_promised_seed(request),
        entropy=request.POST.get("entropy", ""),
        bots=bots,
    )


def _context(
    request: HttpRequest, member: Member, form: TableForm, guest: Member | None
) -> dict[str, object]:
    setup, ticked = form.setup_so_far(), _ticked(request, guest)
    saved = list(member.house_rules.filter(game=form.game.key))
    for rules in saved:
        rules.options = form.game.with_defaults(rules.options)
    listed = names_to_tick({member.pk, *blocked_ids(member.pk)}, challenges.MOST_INVITEES)
    return {
        "ticked": ticked,
        "invitable": [*(name for name in ticked if name not in listed), *listed],
        "usual_choices": as_choices(form.words.starting_options()),
        "saved_rules": [(rules, as_choices(rules.options)) for rules in saved],
        "rules_chosen": _name_of(setup, saved) if setup else "",
        "rules_open": "save_rules" in request.POST
        or (form.is_bound and any(field.errors for field in form.option_fields())),
        "form": form,
        "games": all_games(),
        "guest": guest,
        "estimate": setup and _estimate(setup),
        "could_be_shorter": setup and form.could_be_shorter(setup),
        "commitment": promised_commitment(request),
        "unreachable": not outbox.can_reach(member),
    }


def _name_of(setup: Setup, saved: Sequence[HouseRules]) -> str:
    """The name under which these house rules are saved, or else what is unusual about them."""
    if named := next((rules.name for rules in saved if rules.options == setup.options), ""):
        return named
    entry = CATALOG[setup.game]
    usual = entry.starting_options()
    unusual = [
        gettext("%(label)s: %(value)s")
        % {"label": entry.options[name].label, "value": entry.options[name].value_name(value)}
        for name, value in setup.options.items()
        if value != usual[name]
    ]
    return ", ".join(unusual) or pgettext("house rules", "The usual")


def _estimate(setup: Setup) -> str:
    """How long the match will take."""
    entry = CATALOG[setup.game]
    if setup.pace == Pace.LIVE:
        turns = entry.expected_turns(setup.seats, setup.options)
        each = LIVE_TURN_SECONDS if entry.rules.has_turns else RACE_CARD_SECONDS
        return gettext("Takes about %(time)s.") % {"time": rough_duration(turns * each)}
    assert setup.turn_seconds
    visits = entry.expected_visits(setup.seats, setup.options)
    words = ngettext(
        "About %(visits)d visit: %(time)s, if each takes a quarter of the time allowed.",
        "About %(visits)d visits: %(time)s, if each takes a quarter of the time allowed.",
        visits,
    )
    time = rough_duration(visits * setup.turn_seconds * SHARE_OF_A_TURN_USED)
    return words % {"visits": visits, "time": time}
