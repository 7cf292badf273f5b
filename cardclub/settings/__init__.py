"""Django settings, one module for each concern. Operators set them through the environment."""

from cardclub.settings.accounts import *  # noqa: F403
from cardclub.settings.backups import *  # noqa: F403
from cardclub.settings.base import *  # noqa: F403
from cardclub.settings.club import *  # noqa: F403
from cardclub.settings.games import *  # noqa: F403
from cardclub.settings.notices import *  # noqa: F403
from cardclub.settings.security import *  # noqa: F403
from cardclub.settings.services import *  # noqa: F403
