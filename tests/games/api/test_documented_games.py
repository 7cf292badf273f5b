import json
import re

import pytest

from games.rules import GAMES
from games.rules.replay import RecordedShuffles
from tests.support.club import CHECKOUT


def names_in(value):
    if isinstance(value, dict):
        return set(value).union(*map(names_in, value.values()))
    return set().union(*map(names_in, value)) if isinstance(value, list) else set()


@pytest.mark.parametrize(
    "file", sorted(CHECKOUT.glob("tests/records/*.json")), ids=lambda f: f.stem
)
def test_the_docs_name_every_key_and_event_that_a_match_brings(file):
    record = json.loads(file.read_text(encoding="utf-8"))
    game = GAMES[record["game"]]
    shuffles = RecordedShuffles([tuple(order.split()) for order in record["shuffles"]])
    state, events = game.start(len(record["seats"]), record["options"], shuffles)
    names = set()
    for entry in record["moves"]:
        state, more = game.apply(state, entry["seat"], entry["move"], shuffles)
        events = [*events, *more]
        names |= names_in(game.view(state, [0]))
    for facts in (happened["public"] for happened in events):
        names |= {facts["code"]} | names_in(facts) - {"code"}
    documented = re.findall(r"`(\w+)`", (CHECKOUT / "docs/programmers/game-views.md").read_text())
    assert names - set(documented) - set("23456789TJQKA") == set()
