import pytest

from games.catalog import CATALOG


def test_changed_house_rules_are_marked():
    rules = CATALOG["stop-the-bus"].house_rules({"stand_on_last_turn": True})
    assert [(rule.value, rule.changed) for rule in rules] == [
        ("3", False),
        ("Yes", True),
        ("No", False),
    ]


@pytest.mark.parametrize(("first_to", "shown"), [(None, "deals"), (3, "first_to")])
def test_only_the_length_that_counts_is_described(first_to, shown):
    names = {
        rule.name for rule in CATALOG["bluffstopp"].house_rules({"deals": 5, "first_to": first_to})
    }
    assert names & {"deals", "first_to"} == {shown}
