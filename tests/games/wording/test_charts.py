import pytest

from games.wording.charts import Axis, Series, line_chart, round_numbers


@pytest.mark.parametrize(
    ("low", "high", "marks"),
    [
        (1395, 1605, [1300, 1400, 1500, 1600, 1700]),
        (1500, 1500, [1500, 1501]),
        (-30, 10, [-30, -20, -10, 0, 10]),
    ],
)
def test_an_axis_has_round_numbers_round_its_values(low, high, marks):
    assert list(round_numbers(low, high)) == marks


def test_sixteen_lines_all_look_different():
    axis = Axis(0, 1, [])
    chart = line_chart("", axis, axis, [Series("", [(0, 0), (1, 0.25)])] * 16)
    assert len({line.style for line in chart.lines}) == 16
    assert chart.lines[0].path == "0.0,100.0 100.0,75.0"
