"""A rounded figure never contradicts the verdict beside it."""

from hypothesis import example, given
from hypothesis import strategies as st

from detcore.figures import decimal, percent

SHARES = st.integers(0, 100_000).map(lambda count: count / 100_000)


@given(SHARES, st.integers(-9, 9), st.integers(0, 3))
@example(0.5, -5, 3)
def test_a_figure_stays_on_its_own_side_of_a_limit(limit, steps, places):
    value = round(limit + steps / 10_000, 5)
    figure = float(decimal(value, places, limits=[limit]))
    assert (figure < limit, figure > limit) == (value < limit, value > limit)


def test_a_figure_far_from_its_limit_gets_no_more_places():
    assert decimal(0.4567, limits=[0.5]) == "0.46"
    assert percent(0.8567, 1, limits=[0.9]) == "85.7%"
    assert percent(0.89996, 1, limits=[0.9]) == "89.996%"
