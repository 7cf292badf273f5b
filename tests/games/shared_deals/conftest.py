from tests.games.api.conftest import call

__all__ = ["call"]
