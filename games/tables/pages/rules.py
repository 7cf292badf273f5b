"""The rules, for players. Each game's words are in templates/rules/GAME.html."""

from dataclasses import replace

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from games.access.caller import caller_of
from games.access.matches import visible_match
from games.catalog import CATALOG, all_games
from games.catalog.entry import OptionWords
from games.refusals import Refusal
from games.rules.options import Option


@require_safe
def index(request: HttpRequest) -> HttpResponse:
    return render(request, "rules/index.html", {"games": all_games()})


@require_safe
def rules(request: HttpRequest, game: str) -> HttpResponse:
    """A game's rules. With `?match=ID`, that table's house rules come first."""
    key = game.lower()
    if key not in CATALOG:
        raise Http404
    entry = CATALOG[key]
    usual = entry.starting_options()
    context: dict[str, object] = {
        "games": all_games(),
        "game": entry.rules,
        "head_start": entry.head_start,
        **entry.rules_page,
        "options": [
            _described(replace(option, default=usual[option.name]), entry.options[option.name])
            for option in entry.rules.house_rules
        ],
    }
    if match_id := request.GET.get("match", "").strip():
        try:
            match = visible_match(match_id, caller_of(request))
            context["match"] = match if match.game == key else None
        except Refusal as refusal:
            context["no_match"] = refusal.detail
    return render(request, f"rules/{key}.html", context)


def _described(option: Option, words: OptionWords) -> dict[str, object]:
    numbers = [v for v in option.values if type(v) is int and v not in words.value_names]
    if len(numbers) > 2:
        others = [f"{min(numbers)}–{max(numbers)}"]
    else:
        others = [words.value_name(value) for value in option.values if value != option.default]
    return {"words": words, "default": words.value_name(option.default), "others": others}
