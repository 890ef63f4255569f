"""The first step of every kind of NMS: check the input, apply the floor, put the best first."""

from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from detcore.arrays import as_array
from detcore.boxes import BoxLike, Floats, Indices, as_boxes
from detcore.wording import InputError, t


class Ranked(NamedTuple):
    """The boxes that reach the floor, best first."""

    order: Indices  # where each stood in the input
    boxes: Floats  # (4, N): one row for each coordinate
    scores: Floats
    labels: Indices | None


def rank(
    boxes: BoxLike, scores: ArrayLike, labels: ArrayLike | None, min_score: float | None
) -> Ranked:
    """Sort by falling score. On tied scores the earlier box comes first."""
    rows = as_boxes(boxes)
    values = as_array(scores, np.float64)
    _check_one_per_box("scores", values.shape, len(rows))
    if not np.isfinite(values).all():
        raise InputError(t("Scores must be finite numbers."))
    if min_score is None:
        order = _falling_order(values)
    elif min_score != min_score:
        raise InputError(t("min_score must be a number."))
    else:
        (passing,) = (values >= min_score).nonzero()
        order = passing[_falling_order(values[passing])].astype(np.int64, copy=False)
    classes = None
    if labels is not None:
        given = as_array(labels)
        _check_one_per_box("labels", given.shape, len(rows))
        classes = given[order]
        if classes.dtype.kind not in "iu":
            classes = np.unique(classes, return_inverse=True)[1]
        classes = classes.astype(np.int64, copy=False)
    return Ranked(order, np.ascontiguousarray(rows.take(order, axis=0).T), values[order], classes)


def check_limits(iou_limit: float, max_kept: int | None) -> None:
    if not 0 <= iou_limit <= 1:
        raise InputError(t("iou_limit must be from 0 to 1, not {iou_limit}.", iou_limit=iou_limit))
    if max_kept is not None and max_kept < 0:
        raise InputError(
            t("max_kept must be 0 or more, or None for no cap, not {max_kept}.", max_kept=max_kept)
        )


def _falling_order(scores: Floats) -> Indices:
    if len(scores) < 500:
        return (-scores).argsort(kind="stable").astype(np.int64, copy=False)
    # NumPy's unstable sort is several times faster. A second one puts tied boxes back in order.
    order: Indices = (-scores).argsort().astype(np.int64, copy=False)
    falling = scores[order]
    is_lower = falling[1:] != falling[:-1]
    if not is_lower.all():
        order[1:] |= is_lower.cumsum(dtype=np.int64) << 32
        order.sort()
        order &= (1 << 32) - 1
    return order


def _check_one_per_box(name: str, shape: tuple[int, ...], count: int) -> None:
    if shape != (count,):
        raise InputError(
            t(
                "There are {count} boxes, so {name} needs the shape ({count},), not {shape}.",
                count=count,
                name=name,
                shape=shape,
            )
        )
