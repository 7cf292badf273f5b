from random import Random

import pytest

from games.bots import BOTS
from games.bots.contract import Sight
from games.rules.events import seen


@pytest.fixture
def ask():
    """What a bot would do in a seat of a `Play`."""

    def ask(bot, play, seat, seed=0):
        history = [seen(happened, (seat,)) for happened in play.history]
        options = play.game.check_setup(play.seats, play.options)
        sight = Sight.of(play.game, play.state, seat, options, history)
        return BOTS[play.game.key][bot](sight, Random(seed))

    return ask
