"""Boxes: their layouts, their areas and how much they overlap.

Inside `detcore` a box is `x1, y1, x2, y2` in float64. Coordinates are continuous, so a box from
0 to 10 is 10 wide. Negative coordinates and zero area are legal.
"""

from typing import Literal, get_args

import numpy as np
from numpy.typing import ArrayLike, NDArray

from detcore.wording import InputError, t

Floats = NDArray[np.float64]
Indices = NDArray[np.int64]
Flags = NDArray[np.bool_]
Layout = Literal["xyxy", "xywh", "cxcywh"]


def as_boxes(boxes: ArrayLike) -> Floats:
    """`boxes` as a checked (N, 4) float64 array. One bare box becomes (1, 4).

    Raises `ValueError` for another shape, NaN, infinity or an inverted box.
    """
    rows = _as_rows(boxes)
    inverted = (rows[:, 2] < rows[:, 0]) | (rows[:, 3] < rows[:, 1])
    if inverted.any():
        row = int(inverted.argmax())
        raise InputError(
            t(
                "Box {row} is inverted: {rows}. The layout is x1, y1, x2, y2, with x1 ≤ x2 and y1 "
                '≤ y2. If yours is x, y, width, height, use convert(boxes, "xywh", "xyxy").',
                row=row,
                rows=rows[row].tolist(),
            )
        )
    return rows


def convert(boxes: ArrayLike, source: Layout, target: Layout) -> Floats:
    """The same boxes in another layout: corners, corner + size, or centre + size.

    >>> convert([[10, 20, 30, 60]], "xyxy", "cxcywh").tolist()
    [[20.0, 40.0, 20.0, 40.0]]
    """
    for layout in (source, target):
        if layout not in get_args(Layout):
            raise ValueError(f"Unknown layout {layout!r}. Use one of {get_args(Layout)}.")
    rows = _as_rows(boxes)
    first, second = rows[:, :2], rows[:, 2:]
    if source == "xyxy":
        corners, size = rows, second - first
    elif source == "xywh":
        corners, size = np.hstack([first, first + second]), second
    else:
        corners, size = np.hstack([first - second / 2, first + second / 2]), second
    as_boxes(corners)
    if target == "xyxy":
        return corners.copy()
    if target == "xywh":
        return np.hstack([corners[:, :2], size])
    return np.hstack([corners[:, :2] + size / 2, size])


def area(boxes: ArrayLike) -> Floats:
    """Width × height of each box: (N, 4) -> (N,)."""
    return _area(as_boxes(boxes).T)


def iou(a: ArrayLike, b: ArrayLike) -> Floats:
    """Intersection over union of each box in `a` with each in `b`: (N, 4), (M, 4) -> (N, M).

    A box with no area has IoU 0 with everything, itself included.

    >>> iou([[0, 0, 10, 10]], [[0, 0, 10, 5], [20, 20, 30, 30]]).tolist()
    [[0.5, 0.0]]
    """
    return iou_of_columns(columns(as_boxes(a))[:, :, None], columns(as_boxes(b))[:, None, :])


def paired_iou(a: ArrayLike, b: ArrayLike) -> Floats:
    """IoU of each box in `a` with the box in the same row of `b`: (N, 4), (N, 4) -> (N,)."""
    first, second = as_boxes(a), as_boxes(b)
    if len(first) != len(second):
        raise ValueError(f"Pairs need equal numbers of boxes, not {len(first)} and {len(second)}.")
    return iou_of_columns(first.T, second.T)


def columns(boxes: Floats) -> Floats:
    """(N, 4) -> (4, N), with each coordinate side by side in memory, where NumPy is fastest."""
    return np.ascontiguousarray(boxes.T)


def iou_of_columns(a: Floats, b: Floats) -> Floats:
    """IoU of checked boxes whose *first* axis is x1, y1, x2, y2. The other axes broadcast."""
    shared: Floats = np.minimum(a[2], b[2])
    shared -= np.maximum(a[0], b[0])
    np.maximum(shared, 0, out=shared)
    height = np.minimum(a[3], b[3])
    height -= np.maximum(a[1], b[1])
    np.maximum(height, 0, out=height)
    shared *= height
    union = np.add(_area(a), _area(b), out=height)
    union -= shared
    # Two boxes with no area would be 0 / 0. This makes it 0, and changes no other quotient.
    np.maximum(union, 5e-324, out=union)
    shared /= union
    return shared


def to_pixels(boxes: ArrayLike, width: float, height: float) -> Floats:
    """Boxes in fractions of the picture -> boxes in pixels."""
    return as_boxes(boxes) * _sides(width, height)


def to_fractions(boxes: ArrayLike, width: float, height: float) -> Floats:
    """Boxes in pixels -> boxes in fractions of the picture."""
    return as_boxes(boxes) / _sides(width, height)


def clip(boxes: ArrayLike, width: float, height: float) -> Floats:
    """The part of each box that lies inside the picture."""
    return np.clip(as_boxes(boxes), 0, _sides(width, height))


def _as_rows(boxes: ArrayLike) -> Floats:
    rows = np.asarray(boxes, dtype=np.float64)
    if rows.shape in ((0,), (4,)):
        rows = rows.reshape(-1, 4)
    if rows.ndim != 2 or rows.shape[1] != 4:
        raise InputError(
            t(
                "Boxes need the shape (N, 4), in the layout x1, y1, x2, y2, not {shape}.",
                shape=rows.shape,
            )
        )
    if not np.isfinite(rows).all():
        row = int(np.isfinite(rows).all(axis=1).argmin())
        raise InputError(
            t(
                "Box {row} is {rows}. Every layout needs four finite numbers, such as x1, y1, x2, "
                "y2.",
                row=row,
                rows=rows[row].tolist(),
            )
        )
    return rows


def _area(box_columns: Floats) -> Floats:
    areas: Floats = (box_columns[2] - box_columns[0]) * (box_columns[3] - box_columns[1])
    return areas


def _sides(width: float, height: float) -> Floats:
    if not (0 < width < np.inf and 0 < height < np.inf):
        raise ValueError(f"A picture's sides must be above zero, not {width} × {height}.")
    return np.array([width, height, width, height], dtype=np.float64)
