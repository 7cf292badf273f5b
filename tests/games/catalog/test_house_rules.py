import pytest

from games.catalog import CATALOG
from games.rules import GAMES
from games.wording.durations import duration, rough_duration


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_every_option_of_every_game_has_words(game):
    words = CATALOG[game.key]
    assert list(words.options) == [option.name for option in game.options]
    assert game.check_setup(words.usual_seats, words.shorter)
    for option in game.options:
        unreadable = {value for value in option.values if not isinstance(value, int)}
        assert unreadable <= set(words.options[option.name].value_names)


def test_changed_house_rules_are_marked():
    rules = CATALOG["stop-the-bus"].house_rules({"stand_on_last_turn": True})
    assert [(rule.value, rule.changed) for rule in rules] == [
        ("3", False),
        ("Yes", True),
        ("None", False),
    ]


@pytest.mark.parametrize(("first_to", "shown"), [(None, "deals"), (3, "first_to")])
def test_only_the_length_that_counts_is_described(first_to, shown):
    names = {
        rule.name for rule in CATALOG["bluffstopp"].house_rules({"deals": 5, "first_to": first_to})
    }
    assert names & {"deals", "first_to"} == {shown}


@pytest.mark.parametrize(
    ("seconds", "words"),
    [(1, "1 second"), (90, "90 seconds"), (120, "2 minutes"), (3600, "1 hour"), (172800, "2 days")],
)
def test_a_turn_time_is_told_exactly(seconds, words):
    assert duration(seconds) == words


@pytest.mark.parametrize(
    ("seconds", "words"),
    [(5, "1 minute"), (380, "6 minutes"), (9000, "2 hours"), (800000, "9 days")],
)
def test_an_estimate_is_rounded(seconds, words):
    assert rough_duration(seconds) == words
