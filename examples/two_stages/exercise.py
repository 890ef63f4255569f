"""Exercise for chapter 13: read a feature map between its cells, as RoIAlign does."""

# mypy: disable-error-code="no-redef"


# %% starter
def read_between(corners: list[list[float]], x: float, y: float) -> float:
    """`corners` are four cells' values. x and y go from 0 at the first to 1 at the last."""
    return corners[round(y)][round(x)]  # only the nearest cell


# %% solution
def read_between(corners: list[list[float]], x: float, y: float) -> float:
    (top_left, top_right), (bottom_left, bottom_right) = corners
    top = (1 - x) * top_left + x * top_right
    bottom = (1 - x) * bottom_left + x * bottom_right
    return (1 - y) * top + y * bottom


# %% check
from math import isclose

from detcore.wording import t

cells = [[6.0, 14.0], [34.0, 74.0]]
assert isclose(read_between(cells, 0, 0), 6) and isclose(read_between(cells, 1, 1), 74), t(
    "On a cell, give that cell's own value. The nearer a cell, the larger its share."
)
assert not isclose(read_between(cells, 0.25, 0), 13), t("x goes along a row, and y down a column.")
assert isclose(read_between(cells, 0.25, 0), 8), t(
    "A quarter of the way along the top, take three parts of the left to one of the right."
)
assert isclose(read_between(cells, 0.25, 1), 44), t("Mix the bottom row in the same way.")
assert isclose(read_between(cells, 0.25, 0.75), 35) and isclose(
    read_between(cells, 0.5, 0.1), 14.4
), t("Mix each row by x. Then mix the two results by y.")
