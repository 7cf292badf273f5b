"""A program written against any release still finds all that the release offered."""

import json
from pathlib import Path

import pytest

from tests.released.offered import LISTS, parameters

RELEASES = [json.loads(file.read_text()) for file in Path(__file__).parent.glob("*.json")]


@pytest.mark.parametrize("kind", LISTS)
def test_nothing_is_taken_away(kind):
    released = {each for release in RELEASES for each in release[kind]}
    assert released
    assert released - set(LISTS[kind]()) == set()


def takes_the_same_calls(old, new):
    """Parameters keep their names, places and defaults, and each that is added has a default."""
    old_places, new_places = ([each.rstrip("=") for each in side] for side in (old, new))
    old_places = [each for each in old_places if each[0] != "*"]
    return (
        new_places[: len(old_places)] == old_places
        and all(each in new or f"{each}=" in new for each in old)
        and all(each in old or each.endswith("=") for each in new)
    )


def test_python_names_are_where_they_were_and_take_the_same_calls():
    for release in RELEASES:
        for name, old in release["python"].items():
            new = parameters(name)
            assert old is None or takes_the_same_calls(old, new), (name, old, new)


@pytest.mark.parametrize(
    ("new", "same"),
    [("a b= c=", True), ("a= b=", True), ("a b", False), ("b= a", False), ("a b= *c", False)],
)
def test_a_changed_signature_is_noticed(new, same):
    assert takes_the_same_calls(["a", "b="], new.split()) == same
