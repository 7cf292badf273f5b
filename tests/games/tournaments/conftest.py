import pytest

from tests.support.tournaments import sweep_tournaments


@pytest.fixture
def until(clock):
    def until(moment):
        clock.go_to(moment)
        sweep_tournaments()

    return until
