"""Finding the pairs of boxes that overlap by more than a limit, without trying every pair.

Two such boxes have similar heights and nearby centres. So boxes are sorted by class, height
level, strip of the picture and x, and a box's possible partners are a few runs of that order.
"""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from detcore.boxes import Floats, Indices
from detcore.suppression.overlap import iou_of_columns

# The sort key packs these four fields into one int64.
X_BITS, STRIP_BITS, LEVEL_BITS, LABEL_BITS = 20, 16, 6, 20
PAIRS_AT_ONCE = 1 << 14  # few enough to stay in the processor's cache
STRIP_HEIGHT = 1.5  # in reaches: taller strips need fewer searches, but offer more false pairs
SLACK = 1 + 1e-6  # searches reach a little further than they must, to be safe from rounding
SAMPLE_SIZE = 100  # boxes looked at to learn what size is usual
WIDEST_SPREAD = 1 << 12  # in usual sizes; boxes that spread further have their gaps closed
# Under so low a limit a box may have partners of any size, so one giant would widen every search.
LOW_LIMIT, GIANT = 0.1, 16


class Axis:
    """Places along x or y, from 0 to `span`, in the same order as the coordinates.

    A few boxes far from the rest would leave the rest in one cell, so wide gaps are closed.
    """

    def __init__(self, centres: Floats, usual_size: float) -> None:
        self._start: float = centres.min() if len(centres) else 0
        end = centres.max(initial=self._start)
        self.span = max(end - self._start, usual_size)
        self._marks: Floats | None = None
        if self.span > WIDEST_SPREAD * usual_size:
            self._marks = np.sort(centres)
            self._gaps = np.minimum(np.diff(self._marks, append=end), usual_size)
            self._places = np.cumulative_sum(self._gaps, include_initial=True)
            self.span = max(self._places[-1], usual_size)

    def place(self, coordinates: Floats) -> Floats:
        places: Floats
        if self._marks is None:
            places = coordinates - self._start
        else:
            mark = np.maximum(self._marks.searchsorted(coordinates, side="right") - 1, 0)
            beyond = np.minimum(coordinates - self._marks[mark], self._gaps[mark])
            places = self._places[mark] + beyond
        places.clip(0, self.span, out=places)
        return places


@dataclass(frozen=True, eq=False)
class Runs:
    """Box `source[k]` may overlap each of `targets[start[k] : start[k] + length[k]]`."""

    source: Indices
    start: Indices
    length: Indices
    targets: Indices

    @property
    def pair_count(self) -> int:
        return int(self.length.sum())

    def plus(self, source: Indices, start: Indices | int, length: Indices | int) -> "Runs":
        """With one more run for each of `source`."""
        added = np.broadcast_arrays(source, start, length)
        columns = zip((self.source, self.start, self.length), added, strict=True)
        source, start, length = (np.concatenate(pair, dtype=np.int64) for pair in columns)
        return Runs(source, start, length, self.targets)

    def pairs(self) -> Iterator[tuple[Indices, Indices]]:
        """Each (source, target), a batch at a time so that memory stays small."""
        ends = self.length.cumsum()
        shift = self.start - (ends - self.length)
        first, done = 0, 0
        while first < len(ends):
            last = max(first + 1, int(ends.searchsorted(done + PAIRS_AT_ONCE)))
            run = np.arange(first, last).repeat(self.length[first:last].astype(np.intp))
            places = shift[run] + np.arange(done, done + len(run), dtype=np.int64)
            yield self.source[run], self.targets[places]
            first, done = last, done + len(run)


class Neighbours:
    """Boxes (4, N) in spatial order. Its methods speak of boxes by their place in that order.

    `rank[place]` is where that box stood in the input. Boxes with no area overlap nothing, and
    are left out. Giants come last, and are tried against every box.
    """

    def __init__(self, boxes: Floats, labels: Indices | None, iou_limit: float) -> None:
        self.iou_limit = iou_limit
        self._least_ratio = max(iou_limit / SLACK, 1e-300)
        # Centres are at most this share of the two boxes' mean size apart.
        self._reach = (1 - self._least_ratio) / (1 + self._least_ratio)
        (solid,) = ((boxes[2] > boxes[0]) & (boxes[3] > boxes[1])).nonzero()
        if len(solid) < boxes.shape[1]:
            boxes = boxes.take(solid, axis=1)
        size, centre = boxes[2:] - boxes[:2], (boxes[2:] + boxes[:2]) / 2
        sample = np.sort(size[:, :: len(solid) // SAMPLE_SIZE + 1])
        usual, large = (
            (sample[:, int(share * (sample.shape[1] - 1))] for share in (0.5, 0.95))
            if len(solid)
            else np.ones((2, 2))
        )
        giants = np.empty(0, dtype=np.intp)
        if iou_limit < LOW_LIMIT:
            giants = np.flatnonzero((size / GIANT > large[:, None]).any(axis=0))
            size[:, giants] = usual[:, None]
        self._first_giant = len(solid) - len(giants)
        level = self._levels(size[1], usual[1])

        # Levels count from 1, so that the level below and the level above always exist.
        self._largest = np.zeros((2, 1 << LEVEL_BITS))
        for axis in (0, 1):
            np.maximum.at(self._largest[axis], level, size[axis])
        self._x, self._y = (Axis(centre[axis], max(usual[axis], 1e-200)) for axis in (0, 1))
        self._x_scale = ((1 << X_BITS) - 2) / self._x.span
        strip_height = self._largest[1] * (self._reach * STRIP_HEIGHT)
        self._strip_scale = 1 / np.maximum(strip_height, self._y.span / ((1 << STRIP_BITS) - 2))

        group = (
            level if labels is None else (labels[solid] % (1 << LABEL_BITS)) << LEVEL_BITS | level
        )
        strip = self._strip(centre[1], self._strip_scale[level])
        keys = (group << STRIP_BITS | strip) << X_BITS | self._column(centre[0])
        keys[giants] = 1 << (X_BITS + STRIP_BITS + LEVEL_BITS + LABEL_BITS)
        order = keys.argsort()
        self.rank: Indices = solid[order].astype(np.int64, copy=False)
        self._keys, self._boxes = keys[order], boxes.take(order, axis=1)
        self._size, self._centre = size.take(order, axis=1), centre.take(order, axis=1)
        self._labels = None if labels is None else labels[self.rank]

    def everything(self) -> Indices:
        return np.arange(len(self.rank), dtype=np.int64)

    def between(self, sources: Indices, targets: Indices) -> Runs:
        """The targets that each source may overlap. Both are places, in rising order."""
        ordinary, giants = np.split(sources, [sources.searchsorted(self._first_giant)])
        runs = self._runs(ordinary, targets, level_steps=(-1, 0, 1), each_pair_once=False)
        if self._first_giant == len(self.rank):
            return runs
        first = int(targets.searchsorted(self._first_giant))
        return runs.plus(ordinary, first, len(targets) - first).plus(giants, 0, len(targets))

    def among(self, places: Indices) -> Runs:
        """Each pair of `places` that may overlap, once."""
        first = int(places.searchsorted(self._first_giant))
        runs = self._runs(places[:first], places, level_steps=(0, 1), each_pair_once=True)
        if first == len(places):
            return runs
        return runs.plus(places[first:], 0, np.arange(first, len(places), dtype=np.int64))

    def overlaps(self, runs: Runs) -> Iterator[tuple[Indices, Indices, Floats]]:
        """The pairs in `runs` whose IoU is above the limit, with that IoU, in batches."""
        for first, second in runs.pairs():
            ious = iou_of_columns(self._boxes.take(first, axis=1), self._boxes.take(second, axis=1))
            above = ious > self.iou_limit
            if self._labels is not None:
                above &= self._labels[first] == self._labels[second]
            (hit,) = above.nonzero()
            yield first[hit], second[hit], ious[hit]

    def all_overlaps(self, runs: Runs) -> tuple[Indices, Indices, Floats]:
        """`overlaps` in one piece."""
        nothing = np.empty(0, dtype=np.int64)
        firsts, seconds, ious = zip(
            (nothing, nothing, np.empty(0)), *self.overlaps(runs), strict=True
        )
        return np.concatenate(firsts), np.concatenate(seconds), np.concatenate(ious)

    def _levels(self, heights: Floats, usual: float) -> Indices:
        """Heights in steps so wide that partners are on the same level or the next."""
        steps = (np.log(heights) - np.log(usual)) / max(-np.log(self._least_ratio), 0.3)
        # The usual height goes to the middle, and the tallest box to the very top of its level.
        steps += (1 << LEVEL_BITS) / 2 - steps.max(initial=0) % 1 - 1e-9
        levels: Indices = steps.clip(1, (1 << LEVEL_BITS) - 2).astype(np.int64)
        return levels

    def _column(self, x: Floats) -> Indices:
        return (self._x.place(x) * self._x_scale).astype(np.int64)

    def _strip(self, y: Floats, scale: Floats) -> Indices:
        return (self._y.place(y) * scale).astype(np.int64)

    def _runs(
        self, sources: Indices, targets: Indices, level_steps: tuple[int, ...], each_pair_once: bool
    ) -> Runs:
        keys = self._keys[targets]
        group = (self._keys[sources] >> (STRIP_BITS + X_BITS)) + np.array(level_steps)[:, None]
        level = group & ((1 << LEVEL_BITS) - 1)
        reach_x, reach_y = (
            (size + np.minimum(largest[level] * self._least_ratio, size) / self._least_ratio)
            * (self._reach / 2 * SLACK)
            for size, largest in zip(self._size.take(sources, axis=1), self._largest, strict=True)
        )
        x, y = self._centre.take(sources, axis=1)
        left, right = self._column(x - reach_x), self._column(x + reach_x)
        strip_scale = self._strip_scale[level]
        top, bottom = self._strip(y - reach_y, strip_scale), self._strip(y + reach_y, strip_scale)
        if each_pair_once:
            top[0] = self._strip(y, strip_scale[0])
        strips = np.where(self._largest[1][level] > 0, bottom - top + 1, 0).ravel()

        # One search for each strip in reach. Strip by strip, the searches come almost in order.
        searched = [(strips > step).nonzero()[0] for step in range(strips.max(initial=1))]
        first_row = (group << STRIP_BITS | top).ravel()
        row = (
            np.concatenate([first_row[each] + step for step, each in enumerate(searched)]) << X_BITS
        )
        search = np.concatenate(searched)
        source = search % max(len(sources), 1)
        # In its own strip, a box that is to meet each partner once looks only to its right.
        own = len(sources) if each_pair_once else 0
        start = np.concatenate(
            [source[:own] + 1, keys.searchsorted(row[own:] | left.ravel()[search[own:]])],
            dtype=np.int64,
        )
        last_key = row | right.ravel()[search]
        # Most runs are empty, and need no second search.
        (found,) = (np.append(keys, np.iinfo(np.int64).max)[start] <= last_key).nonzero()
        start, stop = start[found], keys.searchsorted(last_key[found], side="right")
        return Runs(sources[source[found]], start, stop - start, targets)
