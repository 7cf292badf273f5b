"""Each game has all that the club will ask of it."""

import ast
import inspect
import re
from collections import Counter
from pathlib import Path

import pytest
from django.contrib.staticfiles import finders
from django.template.loader import get_template

from games.bots import BOTS
from games.bots.ladder import RUNGS
from games.bots.simulation import BotTable
from games.catalog import CATALOG
from games.refusals import Refusal
from games.rules import GAMES
from games.rules.cards import is_card
from games.wording.bots import BOT_NAMES
from tests.support.matches import new_members, started_match
from tests.support.screens import paired_tv


@pytest.fixture(params=[*CATALOG, "high-card"])
def entry(request, fourth_game):
    return CATALOG[request.param]


def refusal_codes(game):
    """The codes in every `Refused(...)` of the game's module or package."""
    source = Path(inspect.getfile(type(game)))
    files = source.parent.glob("*.py") if source.name == "__init__.py" else [source]
    return {
        code.value
        for file in files
        for call in ast.walk(ast.parse(file.read_text(encoding="utf-8")))
        if isinstance(call, ast.Call) and getattr(call.func, "id", "") == "Refused"
        for code in ast.walk(call.args[0])
        if isinstance(code, ast.Constant)
    }


def test_no_game_is_outside_the_catalog():
    assert list(CATALOG) == list(GAMES) == list(BOTS)


def test_it_has_its_pages_and_its_table(entry):
    key = entry.rules.key
    pages = ["rules", "history/review", *(["history/career"] if entry.career else [])]
    for folder in pages:
        assert get_template(f"{folder}/{key}.html")
    assert finders.find(f"js/games/{key}.js")
    assert finders.find(f"css/games/{key}.css")
    assert [card == "--" or is_card(card) for card in entry.emblem.split()] == [True] * 3


def test_every_option_has_words(entry):
    game = entry.rules
    assert list(entry.options) == [option.name for option in game.house_rules]
    assert game.check_setup(entry.usual_seats, entry.shorter)
    assert bool(entry.shorter) == bool(entry.shorter_advice)
    for option in game.house_rules:
        unreadable = {value for value in option.values if not isinstance(value, int)}
        assert unreadable <= set(entry.options[option.name].value_names)


def test_every_refusal_has_words_and_none_is_left_over(entry):
    codes = refusal_codes(entry.rules)
    assert set(entry.refusals) <= codes
    for code in codes:
        assert Refusal(code).detail
    for code, words in entry.refusals.items():
        assert (Refusal(code).status, Refusal(code).detail) == (409, words), "the code is taken"


def test_it_has_every_kind_of_bot_and_a_length_for_every_table(entry):
    assert list(entry.bots) == ["plain", "sharp", *entry.ladder]
    assert tuple(entry.ladder) in ((), RUNGS)
    assert entry.bots.keys() <= BOT_NAMES.keys()
    assert all(entry.expected_turns(seats, {}) > 0 for seats in entry.rules.seats)


def test_a_match_has_words_for_its_hints_and_its_holds(entry):
    game, waits = entry.rules, Counter()

    def coached(sight, chance):
        choice = entry.bots["sharp"](sight, chance)
        assert entry.explain(choice)
        wait = game.wait(table.state)
        waits[wait.kind] += 1
        assert wait.kind != "hold" or game.waive_move in sight.legal
        return choice

    table = BotTable(game, [coached] * game.seats[0], entry.shorter, "complete")
    while table.state.places is None:
        seat = next(iter(game.wait(table.state).seats), None)
        table.apply(seat, game.legal(table.state, None)[0] if seat is None else table.choose(seat))
    assert ("%(time)s" in entry.hold_words) == ("hold" in waits)


def test_the_screen_has_styles_to_draw_it_with(entry, db):
    players = new_members(entry.rules.seats[0])
    started_match(entry.rules.key, players)
    styles = re.findall(r'href=".*?/(css/.*?)"', paired_tv(players[0]).html())
    assert entry.rules.key in styles[-1] and all(map(finders.find, styles))
