import pytest

from tests.drills.drill import Plan, run_drill


@pytest.mark.drill
def test_one_of_each_fault_loses_nothing(tmp_path):
    plan = Plan(turn_seconds=120, random_faults=0, long_outages=False, play_out=False, rest=1)
    assert run_drill(tmp_path, plan) == []
