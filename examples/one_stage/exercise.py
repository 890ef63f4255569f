"""Exercise for chapter 14: decode one cell of YOLO's grid."""

# mypy: disable-error-code="no-redef"


# %% starter
def decode_cell(row: int, column: int, cells: int, numbers: list[float]) -> list[float]:
    """The box's centre x, centre y, width and height, as fractions."""
    x, y, root_width, root_height = numbers
    return [x, y, root_width, root_height]  # none is finished yet


# %% solution
def decode_cell(row: int, column: int, cells: int, numbers: list[float]) -> list[float]:
    x, y, root_width, root_height = numbers
    return [(column + x) / cells, (row + y) / cells, root_width**2, root_height**2]


# %% check
import numpy as np

from detcore.wording import t

box = decode_cell(1, 3, 4, [0.5, 0.25, 0.5, 0.25])
assert not np.allclose(box[:2], [0.375, 0.8125]), t(
    "Row and column are swapped: x goes with the column, and y with the row."
)
assert np.allclose(box[:2], [0.875, 0.3125]), t(
    "x and y are places within the cell. Add the cell's own place, then divide by `cells`."
)
assert np.allclose(box[2:], [0.25, 0.0625]), t(
    "Square the two roots. Sizes are already fractions of the whole picture: do not divide them."
)
assert np.allclose(decode_cell(0, 1, 2, [0, 1, 1, 0.5]), [0.5, 0.5, 1, 0.25]), t(
    "Use `cells`, so that it works for a grid of any size."
)
