"""Soft-NMS (Bodla et al. 2017): an overlapping box loses score instead of being removed."""

import heapq
from collections.abc import Callable
from typing import Literal

import numpy as np
from numpy.typing import ArrayLike

from detcore.boxes import BoxLike, Floats, Indices
from detcore.suppression.neighbours import Neighbours
from detcore.suppression.overlap import iou_of_columns
from detcore.suppression.ranking import Ranked, check_limits, rank

LONGEST_LIST = 300  # possible pairs for each box; beyond it, pairs are not worth storing


def soft_nms(
    boxes: BoxLike,
    scores: ArrayLike,
    *,
    labels: ArrayLike | None = None,
    method: Literal["linear", "gaussian"] = "linear",
    iou_limit: float = 0.5,
    sigma: float = 0.5,
    min_score: float | None = None,
    max_kept: int | None = None,
) -> tuple[Indices, Floats]:
    """Indices of the boxes that stay, best first, and their lowered scores.

    Each kept box multiplies the scores of the boxes still waiting: `linear` by 1 − IoU where the
    IoU is > `iou_limit`, `gaussian` by exp(−IoU² / `sigma`). A box goes only when its score falls
    below `min_score`. With `labels`, only boxes of one class affect each other.

    >>> kept, lowered = soft_nms([[0, 0, 10, 10], [0, 0, 10, 7.5]], [0.9, 0.8])
    >>> kept.tolist(), lowered.tolist()
    ([0, 1], [0.9, 0.2])
    """
    check_limits(iou_limit, max_kept)
    ranked = rank(boxes, scores, labels, min_score)
    if method not in ("linear", "gaussian") or not sigma > 0:
        raise ValueError(
            f'Use method "linear" or "gaussian" and sigma > 0, not {method!r}, {sigma}.'
        )
    if (ranked.scores < 0).any():
        raise ValueError(
            "Soft-NMS needs scores of 0 or more. If these are logits, apply a sigmoid."
        )

    def discount(ious: Floats) -> Floats:
        return 1 - ious if method == "linear" else np.exp(-(ious**2) / sigma)

    rivals_of = _rival_finder(ranked, iou_limit if method == "linear" else 0, discount)
    current = ranked.scores.copy()
    queue = list(zip((-current).tolist(), ranked.order.tolist(), range(len(current)), strict=True))
    kept: list[int] = []
    lowered: list[float] = []
    while queue and len(kept) != max_kept:
        queued, index, best = queue[0]
        score = current.item(best)
        if min_score is not None and score < min_score:
            heapq.heappop(queue)
        elif score < -queued:  # lowered while it waited, so it queues again
            heapq.heapreplace(queue, (-score, index, best))
        else:
            heapq.heappop(queue)
            kept.append(index)
            lowered.append(score)
            rivals, factors = rivals_of(best)
            current[rivals] *= factors
    return np.array(kept, dtype=np.int64), np.array(lowered, dtype=np.float64)


def _rival_finder(
    ranked: Ranked, limit: float, discount: Callable[[Floats], Floats]
) -> Callable[[int], tuple[Indices, Floats]]:
    """A function from a box to those it overlaps by more than `limit`, and their discounts."""

    def by_comparing(box: int) -> tuple[Indices, Floats]:
        ious = iou_of_columns(ranked.boxes[:, box : box + 1], ranked.boxes)
        if ranked.labels is not None:
            ious[ranked.labels != ranked.labels[box]] = 0
        rivals = np.flatnonzero(ious > limit).astype(np.int64, copy=False)
        return rivals, discount(ious[rivals])

    neighbours = Neighbours(ranked.boxes, ranked.labels, limit)
    runs = neighbours.among(neighbours.everything())
    if runs.pair_count > LONGEST_LIST * len(ranked.order):
        return by_comparing

    first, second, ious = neighbours.all_overlaps(runs)
    box = neighbours.rank[np.concatenate([first, second])]
    by_box = box.argsort()
    rival = neighbours.rank[np.concatenate([second, first])[by_box]]
    factor = np.tile(discount(ious), 2)[by_box]
    starts = box[by_box].searchsorted(np.arange(len(ranked.order) + 1)).tolist()

    def from_list(box: int) -> tuple[Indices, Floats]:
        own = slice(starts[box], starts[box + 1])
        return rival[own], factor[own]

    return from_list
