"""Checked NumPy arrays from whatever a user holds: lists, arrays, or another library's tensors."""

from typing import Any, Protocol

import numpy as np
from numpy.typing import ArrayLike, DTypeLike, NDArray

from detcore.wording import InputError, t

Floats = NDArray[np.float64]
Indices = NDArray[np.int64]
Flags = NDArray[np.bool_]


class HasBoxes(Protocol):
    """Such as `Detections` and `AnswerKey`."""

    @property
    def boxes(self) -> Floats: ...


BoxLike = ArrayLike | HasBoxes


def as_array(values: Any, dtype: DTypeLike | None = None) -> NDArray[Any]:
    """`np.asarray`, also for a tensor that tracks gradients, lies on a GPU or is bfloat16."""
    for step in ("detach", "cpu", "double") if dtype is np.float64 else ("detach", "cpu"):
        if hasattr(type(values), step):
            values = getattr(values, step)()
    return np.asarray(values, dtype)


def as_boxes(boxes: BoxLike) -> Floats:
    """Lists, an array, a tensor or a `Detections` as a checked (N, 4) float64 array.

    One bare box becomes (1, 4). Raises `ValueError` for another shape, NaN, infinity or an
    inverted box.
    """
    rows = as_rows(boxes)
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


def as_rows(boxes: BoxLike) -> Floats:
    """The part of `as_boxes` that holds in any layout: four finite numbers to a row."""
    rows = as_array(getattr(boxes, "boxes", boxes), np.float64)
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
