"""Boxes: their layouts, their areas and how much they overlap.

Inside `detcore` a box is `x1, y1, x2, y2` in float64. Coordinates are continuous, so a box from
0 to 10 is 10 wide. Negative coordinates and zero area are legal.
"""

from typing import Literal, get_args

import numpy as np

from detcore.arrays import BoxLike as BoxLike
from detcore.arrays import Flags as Flags
from detcore.arrays import Floats as Floats
from detcore.arrays import Indices as Indices
from detcore.arrays import as_boxes as as_boxes
from detcore.arrays import as_rows

Layout = Literal["xyxy", "xywh", "cxcywh"]


def area(boxes: BoxLike) -> Floats:
    """Width × height of each box: (N, 4) -> (N,)."""
    return _area(as_boxes(boxes))


def iou(a: BoxLike, b: BoxLike) -> Floats:
    """Intersection over union of each box in `a` with each in `b`: (N, 4), (M, 4) -> (N, M).

    A box with no area has IoU 0 with everything, itself included.

    >>> iou([[0, 0, 10, 10]], [[0, 0, 10, 5], [20, 20, 30, 30]]).tolist()
    [[0.5, 0.0]]
    """
    return _iou(as_boxes(a)[:, None], as_boxes(b)[None, :])


def paired_iou(a: BoxLike, b: BoxLike) -> Floats:
    """IoU of each box in `a` with the box in the same row of `b`: (N, 4), (N, 4) -> (N,)."""
    first, second = as_boxes(a), as_boxes(b)
    if len(first) != len(second):
        raise ValueError(f"Pairs need equal numbers of boxes, not {len(first)} and {len(second)}.")
    return _iou(first, second)


def _area(boxes: Floats) -> Floats:
    x1, y1, x2, y2 = np.unstack(boxes, axis=-1)
    return (x2 - x1) * (y2 - y1)


def _iou(a: Floats, b: Floats) -> Floats:
    a_x1, a_y1, a_x2, a_y2 = np.unstack(a, axis=-1)
    b_x1, b_y1, b_x2, b_y2 = np.unstack(b, axis=-1)
    width = np.minimum(a_x2, b_x2) - np.maximum(a_x1, b_x1)
    height = np.minimum(a_y2, b_y2) - np.maximum(a_y1, b_y1)
    intersection = np.maximum(width, 0) * np.maximum(height, 0)
    union = _area(a) + _area(b) - intersection
    overlap: Floats = intersection / np.where(union > 0, union, 1)
    return overlap


def convert(boxes: BoxLike, source: Layout, target: Layout) -> Floats:
    """The same boxes in another layout: corners, corner + size, or centre + size.

    >>> convert([[10, 20, 30, 60]], "xyxy", "cxcywh").tolist()
    [[20.0, 40.0, 20.0, 40.0]]
    """
    for layout in (source, target):
        if layout not in get_args(Layout):
            raise ValueError(f"Unknown layout {layout!r}. Use one of {get_args(Layout)}.")
    rows = as_rows(boxes)
    corners = as_boxes(corners_of(rows, source))
    top_left = corners[:, :2]
    # A size that was given is kept, because (x + width) - x is not always width.
    size = corners[:, 2:] - top_left if source == "xyxy" else rows[:, 2:]
    if target == "xywh":
        return np.hstack([top_left, size])
    if target == "cxcywh":
        return np.hstack([top_left + size / 2, size])
    return corners.copy()


def corners_of(rows: Floats, layout: Layout) -> Floats:
    """x1, y1, x2, y2 from (N, 4) numbers in `layout`. Unlike `convert`, it checks nothing."""
    point, size = rows[:, :2], rows[:, 2:]
    if layout == "xywh":
        return np.hstack([point, point + size])
    if layout == "cxcywh":
        return np.hstack([point - size / 2, point + size / 2])
    return rows


def to_pixels(boxes: BoxLike, width: float, height: float) -> Floats:
    """Boxes in fractions of the picture -> boxes in pixels."""
    return as_boxes(boxes) * _sides(width, height)


def to_fractions(boxes: BoxLike, width: float, height: float) -> Floats:
    """Boxes in pixels -> boxes in fractions of the picture."""
    return as_boxes(boxes) / _sides(width, height)


def clip(boxes: BoxLike, width: float, height: float) -> Floats:
    """The part of each box that lies inside the picture."""
    return np.clip(as_boxes(boxes), 0, _sides(width, height))


def _sides(width: float, height: float) -> Floats:
    if not (0 < width < np.inf and 0 < height < np.inf):
        raise ValueError(f"A picture's sides must be above zero, not {width} × {height}.")
    return np.array([width, height, width, height], dtype=np.float64)
