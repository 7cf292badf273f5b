"""A test gets the same deals on every run, so a rare deal cannot fail it now and then."""

from random import Random
from types import SimpleNamespace

import pytest

_chance = Random()


def next_seed():
    """No two are alike, since a club refuses to deal from a seed twice."""
    return _chance.randbytes(32).hex()


@pytest.fixture(autouse=True)
def same_deals(request, monkeypatch):
    """A real club keeps its own chance, and deals from `next_seed` only where it is handed one."""
    _chance.seed(request.node.nodeid)
    secrets = SimpleNamespace(choice=_chance.choice, token_hex=lambda n: _chance.randbytes(n).hex())
    monkeypatch.setattr("games.models.match.secrets", secrets)
    monkeypatch.setattr("games.engine.time.deadlines.chance", _chance)
    monkeypatch.setattr("games.engine.bots.SystemRandom", lambda: _chance)
    monkeypatch.setattr("games.history.reviews.asking.SystemRandom", lambda: _chance)
