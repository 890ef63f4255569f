"""The fast path of greedy NMS. It keeps exactly the boxes that the plain loop keeps.

A few boxes are settled with one table of IoUs. Many boxes are settled from the list of pairs that
overlap. Where that list would be long, the best boxes go first and strike out most of the rest.
"""

import numpy as np

from detcore.boxes import Flags, Floats, Indices
from detcore.suppression.neighbours import Neighbours
from detcore.suppression.overlap import iou_of_columns

FEW_BOXES = 200
SHORT_LIST = 12  # possible pairs for each box
ROUND_COST = 20_000  # one more round takes as long as trying this many pairs
SAMPLE_STEP = 32
HEAD_SHARE = 32  # the best one in so many go first
HEAD_GROWTH = 3  # later heads strike out less, so they may be larger


def survivors(boxes: Floats, labels: Indices | None, iou_limit: float) -> Indices:
    """Which of `boxes` (4, N), given best first, survive."""
    if boxes.shape[1] <= FEW_BOXES:
        return _by_table(boxes, labels, iou_limit)
    neighbours = Neighbours(boxes, labels, iou_limit)
    alive = np.ones(boxes.shape[1], dtype=bool)

    def settle(waiting: Indices) -> None:
        head_size = max(len(waiting) // HEAD_SHARE, FEW_BOXES)
        while len(waiting) > FEW_BOXES:
            sample = neighbours.between(waiting[::SAMPLE_STEP], waiting)
            if sample.pair_count * SAMPLE_STEP / 2 <= SHORT_LIST * len(waiting) + ROUND_COST:
                first, second, _ = neighbours.all_overlaps(neighbours.among(waiting))
                _strike_along(neighbours.rank[first], neighbours.rank[second], alive)
                return
            ranks = neighbours.rank[waiting]
            head_size = min(head_size, len(waiting) // 2)
            in_head = ranks < np.partition(ranks, head_size)[head_size]
            head, rest = waiting[in_head], waiting[~in_head]
            settle(head)
            keepers = head[alive[neighbours.rank[head]]]
            for _, struck, _ in neighbours.overlaps(neighbours.between(keepers, rest)):
                alive[neighbours.rank[struck]] = False
            waiting = rest[alive[neighbours.rank[rest]]]
            head_size *= HEAD_GROWTH
        ranks = np.sort(neighbours.rank[waiting])
        kept = _by_table(boxes[:, ranks], None if labels is None else labels[ranks], iou_limit)
        alive[ranks] = False
        alive[ranks[kept]] = True

    settle(neighbours.everything())
    return np.flatnonzero(alive).astype(np.int64, copy=False)


def _by_table(boxes: Floats, labels: Indices | None, iou_limit: float) -> Indices:
    """Each row of the table becomes one integer, with a bit for each box that it spares."""
    spares = iou_of_columns(boxes[:, :, None], boxes[:, None, :]) <= iou_limit
    if labels is not None:
        spares |= labels[:, None] != labels
    rows = np.packbits(spares, axis=1, bitorder="little")
    table, width = rows.tobytes(), rows.shape[1]
    kept = []
    waiting = (1 << len(spares)) - 1
    while waiting:
        best = (waiting & -waiting).bit_length() - 1
        kept.append(best)
        waiting &= (waiting - 1) & int.from_bytes(
            table[best * width : (best + 1) * width], "little"
        )
    return np.array(kept, dtype=np.int64)


def _strike_along(first: Indices, second: Indices, alive: Flags) -> None:
    """Settle boxes from their overlapping pairs: a box that nothing threatens is kept."""
    better, worse = np.minimum(first, second), np.maximum(first, second)
    while len(better) > 100:
        threatened = np.zeros(len(alive), dtype=bool)
        threatened[worse] = True
        alive[worse[~threatened[better]]] = False
        still_open = alive[better] & alive[worse]
        better, worse = better[still_open], worse[still_open]
        # A long chain gives way one link a round, so it is quicker to walk it.
        if len(better) > 0.9 * len(still_open):
            break
    order = better.argsort()
    for keeper, rival in zip(better[order].tolist(), worse[order].tolist(), strict=True):
        if alive[keeper]:
            alive[rival] = False
