"""What each cell should answer, and which cells are kept to learn from."""

from collections.abc import Sequence
from typing import Any, NamedTuple, Self

import numpy as np

from detcore.boxes import Floats, Indices
from detcore.training.head import Numbers

STRIDE = 8
BACKGROUND = -1
CENTRAL_SHARE = 0.2  # of a box's sides, each way from its centre
LEAST_REACH = 0.75  # in cells, so that a tiny box has a cell too


def centres(rows: int, columns: int) -> Floats:
    """Each cell's x and y, in cells, row by row."""
    return np.indices((rows, columns), np.float64).reshape(2, -1)[::-1].T + 0.5


def assign(places: Floats, boxes: Floats) -> Indices:
    """The box that each cell answers for, or `BACKGROUND`. Of two boxes, the smaller gets it.

    >>> assign(centres(1, 6), np.array([[0, 0, 6, 1], [3, 0, 4, 1]])).tolist()
    [-1, -1, 0, 1, -1, -1]
    """
    owners = np.full(len(places), BACKGROUND)
    middles, sizes = (boxes[:, :2] + boxes[:, 2:]) / 2, boxes[:, 2:] - boxes[:, :2]
    reaches = np.maximum(sizes * CENTRAL_SHARE, LEAST_REACH)
    for box in np.argsort(-sizes.prod(axis=1), kind="stable"):
        owners[(np.abs(places - middles[box]) < reaches[box]).all(axis=1)] = box
    return owners


class Cells(NamedTuple):
    """Cells to learn from. All but `background` have a row for each cell that is on an object."""

    on_objects: Numbers
    boxes: Numbers
    labels: Indices
    shares: Numbers
    """How much each should count. A large object has many cells, and would drown the small."""
    background: Numbers

    @classmethod
    def sampled(
        cls,
        features: Numbers,
        boxes: Floats,
        labels: Indices,
        crowds: Floats,
        most: int,
        random: np.random.Generator,
    ) -> Self:
        """At most that many cells of features (rows, columns, width). Boxes are in cells."""
        places, flat = centres(*features.shape[:2]), features.reshape(-1, features.shape[2])
        owners = assign(places, boxes)
        is_free = owners == BACKGROUND
        for crowd in crowds:  # neither rewarded nor punished
            is_free &= ~((places >= crowd[:2]) & (places <= crowd[2:])).all(axis=1)

        on_objects = np.flatnonzero(owners != BACKGROUND)
        counts = np.bincount(owners[on_objects], minlength=len(boxes))
        luck = random.random(len(on_objects)) * counts[owners[on_objects]]
        kept = on_objects[np.argsort(luck, kind="stable")[: most // 4]]  # as many of each box
        free = random.permutation(np.flatnonzero(is_free))[: most - len(kept)]
        own = owners[kept]
        relative = (boxes[own] - np.tile(places[kept], 2)).astype(np.float32)
        return cls(flat[kept], relative, labels[own], np.bincount(own)[own] ** -0.5, flat[free])

    @classmethod
    def joined(cls, parts: Sequence[Self]) -> Self:
        columns: list[Any] = [np.concatenate(column) for column in zip(*parts, strict=True)]
        return cls(*columns)

    def as_far_as(self, parts: Sequence[Self]) -> Self:
        """Of joined cells, those that came from the first `parts`. They share their memory."""
        ends = (sum(map(len, column)) for column in zip(*parts, strict=True))
        columns: list[Any] = [column[:end] for column, end in zip(self, ends, strict=True)]
        return type(self)(*columns)
