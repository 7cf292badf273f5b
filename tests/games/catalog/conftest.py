from pathlib import Path
from unittest.mock import patch

import pytest

from games.bots import BOTS
from games.catalog import CATALOG, register
from games.rules import GAMES
from tests.support import high_card


@pytest.fixture
def fourth_game(settings):
    """Adds High Card to the club for one test, and gives its key."""
    folder = Path(high_card.__file__).parent
    (templates,) = settings.TEMPLATES
    settings.TEMPLATES = [templates | {"DIRS": [*templates["DIRS"], folder / "templates"]}]
    settings.STATICFILES_DIRS = [*settings.STATICFILES_DIRS, folder / "static"]
    with patch.dict(CATALOG), patch.dict(GAMES), patch.dict(BOTS):
        register(high_card.ENTRY)
        yield high_card.ENTRY.rules.key
