"""Greedy NMS: the best box stays and strikes out the boxes that overlap it too much; repeat."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from detcore.arrays import as_array
from detcore.boxes import BoxLike, Floats, Indices
from detcore.suppression.neighbours import Neighbours
from detcore.suppression.overlap import iou_of_columns
from detcore.suppression.ranking import check_limits, rank
from detcore.suppression.survivors import FEW_BOXES, survivors


@dataclass(frozen=True, eq=False)
class Trace:
    """What NMS did to each box. Step k keeps `kept[k]` and removes `removed_by(kept[k])`."""

    kept: Indices  # best first
    suppressed_by: Indices  # for each box, the box that removed it; -1 if none did
    overlap: Floats  # for each box, its IoU with that box; 0 if none removed it

    def removed_by(self, keeper: int) -> Indices:
        """The boxes that `keeper` suppressed."""
        return np.flatnonzero(self.suppressed_by == keeper).astype(np.int64)


def nms(
    boxes: BoxLike,
    scores: ArrayLike,
    *,
    labels: ArrayLike | None = None,
    iou_limit: float = 0.5,
    min_score: float | None = None,
    max_kept: int | None = None,
) -> Indices:
    """Indices of the boxes that survive, best first.

    A box goes when its IoU with a better, kept box is > `iou_limit`, or its score is below
    `min_score`. With `labels`, only boxes of one class compete. On tied scores the earlier box
    wins. There is no cap unless `max_kept` is given.

    >>> boxes = [[0, 0, 10, 10], [1, 0, 11, 10], [20, 0, 30, 10]]
    >>> nms(boxes, [0.8, 0.9, 0.7]).tolist()
    [1, 2]
    >>> nms(boxes, [0.8, 0.9, 0.7], labels=["car", "bus", "car"]).tolist()
    [1, 0, 2]
    """
    check_limits(iou_limit, max_kept)
    ranked = rank(boxes, scores, labels, min_score)
    # Worse boxes never affect better ones, so under a cap the top scores are often enough.
    tried = len(ranked.order) if max_kept is None else max(2 * max_kept, FEW_BOXES // 2)
    while True:
        classes = None if ranked.labels is None else ranked.labels[:tried]
        kept = survivors(ranked.boxes[:, :tried], classes, iou_limit)
        if max_kept is None or len(kept) >= max_kept or tried >= len(ranked.order):
            return ranked.order[kept[:max_kept]]
        tried *= 4


def nms_trace(
    boxes: BoxLike,
    scores: ArrayLike,
    *,
    labels: ArrayLike | None = None,
    iou_limit: float = 0.5,
    min_score: float | None = None,
) -> Trace:
    """`nms`, with a record of which box suppressed which.

    >>> nms_trace([[0, 0, 10, 10], [1, 0, 11, 10]], [0.8, 0.9]).suppressed_by.tolist()
    [1, -1]
    """
    check_limits(iou_limit, None)
    ranked = rank(boxes, scores, labels, min_score)
    kept = survivors(ranked.boxes, ranked.labels, iou_limit)

    # A box was removed by the best kept box that overlaps it too much.
    neighbours = Neighbours(ranked.boxes, ranked.labels, iou_limit)
    places, is_kept = neighbours.everything(), np.isin(neighbours.rank, kept)
    remover = np.full(len(ranked.order), len(ranked.order), dtype=np.int64)
    runs = neighbours.between(places[is_kept], places[~is_kept])
    for keepers, losers, _ in neighbours.overlaps(runs):
        np.minimum.at(remover, neighbours.rank[losers], neighbours.rank[keepers])

    removed = neighbours.rank[~is_kept]
    suppressed_by = np.full(len(as_array(scores, np.float64)), -1, dtype=np.int64)
    suppressed_by[ranked.order[removed]] = ranked.order[remover[removed]]
    overlap = np.zeros(len(suppressed_by))
    overlap[ranked.order[removed]] = iou_of_columns(
        ranked.boxes[:, removed], ranked.boxes[:, remover[removed]]
    )
    return Trace(ranked.order[kept], suppressed_by, overlap)
