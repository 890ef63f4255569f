"""A grid of numbers, such as a feature map, as light on a picture."""

import numpy as np
from numpy.typing import ArrayLike

_LEVELS = 12


def heat(values: ArrayLike, width: float, height: float, *, top: float | None = None) -> str:
    """SVG for `picture`'s `under`: a (rows, columns) grid stretched over `width` × `height`.

    The picture is darkened, and each cell glows in step with its value, from 0 up to `top`. By
    default that is the largest value.
    """
    grid = np.asarray(values, dtype=np.float64)
    levels = np.rint(grid / (top or grid.max() or 1) * _LEVELS).clip(0, _LEVELS)
    # One path for each level: browsers draw that far faster than a rectangle for each cell.
    glow = "".join(
        f'<path fill-opacity="{level / _LEVELS * 0.92:.2f}" d="'
        + "".join(f"M{x} {y}h1v1h-1z" for y, x in np.argwhere(levels == level).tolist())
        + '"/>'
        for level in np.unique(levels[levels > 0]).tolist()
    )
    rows, columns = grid.shape
    return (
        f'<g class="fig-heat" transform="scale({width / columns:g} {height / rows:g})">'
        f'<rect width="{columns}" height="{rows}"/>{glow}</g>'
    )
