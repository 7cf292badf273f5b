"""The fold of the waiting room in which the host changes the table's terms."""

from collections.abc import Sequence
from dataclasses import asdict, replace
from http import HTTPStatus

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext, ngettext, pgettext

from accounts.models import Member
from accounts.name_order import alphabetical
from accounts.views.access import posted_id
from games.catalog import CATALOG
from games.engine.reading import read_table
from games.engine.setup import Setup
from games.engine.table import Table
from games.models import HouseRules, Match, Pace
from games.refusals import Refusal
from games.tables import setups, terms
from games.tables.pages.table_form import TableForm, as_choices
from games.tables.play_on import setup_of
from games.wording.durations import rough_duration

# Assumptions about people, not measurements.
LIVE_TURN_SECONDS = 10
RACE_CARD_SECONDS = 2
SHARE_OF_A_TURN_USED = 1 / 4


def terms_form_context(table: Table, host: Member) -> dict[str, object]:
    if terms.are_fixed(table):
        return {}
    setup = replace(setup_of(table), host_starts=table.host_starts)
    form = TableForm.showing(setup)
    if host.is_guest:
        form.hide_what_a_guest_cannot_choose()
    saved = list(host.house_rules.filter(game=table.game).order_by(alphabetical()))
    for rules in saved:
        stored = form.game.with_defaults(rules.options)
        rules.options = {option.name: stored[option.name] for option in form.game.house_rules}
    likely = max(len(table.seats), form.words.usual_seats) if table.is_open_ended else table.size
    return {
        "form": form,
        "usual_choices": as_choices(form.words.starting_options()),
        "saved_rules": [(rules, as_choices(rules.options)) for rules in saved],
        "rules_chosen": _name_of(setup, saved),
        "estimate": _estimate(replace(setup, seats=likely)),
        "could_be_shorter": form.could_be_shorter(setup),
    }


def answer_terms_form(request: HttpRequest, match: Match, host: Member) -> HttpResponse | None:
    """js/tables/terms.js sends each change by itself, and needs only the cause of a refusal."""
    if "X-Live-Regions" not in request.headers:
        _do_as_asked(request, match, host)
        return None
    try:
        _do_as_asked(request, match, host)
    except Refusal as refusal:
        return HttpResponse(refusal.detail, "text/plain; charset=utf-8", HTTPStatus.CONFLICT)
    return HttpResponse(status=HTTPStatus.NO_CONTENT)


def _do_as_asked(request: HttpRequest, match: Match, host: Member) -> None:
    if "to_the_end" in request.POST:
        terms.change_terms(match.pk, host, to_the_end=request.POST["to_the_end"] == "yes")
        return
    if "delete_rules" in request.POST:
        setups.delete_house_rules(host, posted_id(request, "delete_rules"))
        return
    table = read_table(match.pk).table
    form = TableForm(match.rules, request.POST)
    form.offer_time(setup_of(table))
    if not form.is_valid():
        raise Refusal("bad_setup", cause=form.first_error())
    setup = form.setup()
    if "save_rules" in request.POST:
        setups.save_house_rules(host, setup.game, request.POST.get("rules_name", ""), setup.options)
        messages.success(request, gettext("Saved."))
        return
    # A choice in a list must not start the match, as the arrow keys pass over each.
    if not setup.host_starts and setup.seats <= len(table.seats):
        raise Refusal("enough_players")
    terms.change_terms(match.pk, host, **asdict(setup))
    choices = form.choices()
    # What a challenge or a large company led to says nothing about the next table.
    if setup.visibility == table.visibility:
        del choices["visibility"]
    if (rule := form.words.to_the_end) and setup.options[rule.option] == table.options[rule.option]:
        choices.pop(rule.option, None)
    setups.remember(host, setup.game, choices)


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
