"""One check for many faults: does another reading fit the labels, where this one does not?

A bad detector fits under no reading. Misread columns or class numbers fit well under one.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from detcore.boxes import Flags, Floats, Indices, Layout, area, corners_of
from detcore.evaluation import DetectionSet, Truth
from detcore.evaluation.ordering import earlier_in_group, falling, tally
from detcore.evaluation.pairs import Pairs, joined, overlapping
from detcore.formats.checks import COLUMNS
from detcore.formats.files import refusal
from detcore.formats.table import BoxTable, ReadTruth
from detcore.wording import t

_PICTURES_SAMPLED, _BOXES_SAMPLED = 200, 1000
_COVERS = 0.5
_PAIRS_SAMPLED = 200_000
# Boxes agree on a scale within 3%, and a box has a say if it then lies within 20% of an object.
_SAME_SCALE, _NEAR = 1.03, 0.2
# Evidence is in halvings of 1 − IoU: a box at IoU 0.5 gives 1, at 0.75 gives 2, at 0.97 gives 5.
_CLOSEST = 0.97
# Another reading must be several times better, and better than chance makes a few boxes.
_TIMES_BETTER, _MARGIN, _PER_BOX = 3, 4, 0.6


@dataclass(frozen=True, eq=False)
class Sample:
    """Some pictures' objects, and as many of each picture's best detections as it has objects."""

    truth: Truth
    rows: Indices
    """In the table, best first."""
    picture: Indices
    corners: Floats

    @classmethod
    def of(cls, table: BoxTable, truth: Truth, picture: Indices) -> "Sample":
        """`picture` holds each row's index in the truth, or a negative number."""
        count = len(truth.pictures)
        picture = np.where(picture < 0, count, picture)
        objects = tally(truth.picture[~truth.crowd], count + 1)
        shared = np.flatnonzero((objects > 0) & (tally(picture, count + 1) > 0))
        chosen = np.zeros(count + 1, np.bool_)
        chosen[shared[:: len(shared) // _PICTURES_SAMPLED + 1]] = True
        rows = np.flatnonzero(chosen[picture]).astype(np.int64)
        if table.scores is not None:
            rows = rows[falling(table.scores[rows])]
        rows = rows[earlier_in_group(picture[rows]) < objects[picture[rows]]][:_BOXES_SAMPLED]
        on_chosen = truth.take(chosen[truth.picture] & ~truth.crowd)
        return cls(on_chosen, rows, picture[rows], corners_of(table.boxes[rows], table.layout))

    @cached_property
    def covering(self) -> Pairs:
        """Each detection with each object of any class that it covers."""
        corners, objects = _solid(self.corners), _solid(self.truth.boxes)
        labels, scores = np.zeros_like(self.picture), np.zeros(len(corners))
        found = DetectionSet(self.picture, labels, corners, area(corners), scores)
        truth = replace(self.truth, boxes=objects, box_areas=area(objects))
        return joined(overlapping(truth, found, _COVERS, same_class=False))

    @cached_property
    def closeness(self) -> Floats:
        """Each detection's evidence that it is read rightly."""
        best = np.zeros(len(self.rows))
        np.maximum.at(best, self.covering.detection, self.covering.iou)
        evidence: Floats = -np.log2(1 - np.minimum(best, _CLOSEST))
        return evidence

    def classes_covered(self, labels: Indices) -> Indices:
        """The class of the object under each detection, or -1. Its own in `labels` wins."""
        pairs = self.covering
        classes = self.truth.labels[pairs.object]
        order = np.argsort(pairs.iou + (classes == labels[pairs.detection]), kind="stable")
        covered = np.full(len(self.rows), -1, np.int64)
        covered[pairs.detection[order]] = classes[order]
        return covered

    def agreeing(self, labels: Indices) -> Flags:
        """Which detections lie on an object of the class that `labels` gives them."""
        agrees: Flags = (self.classes_covered(labels) == labels) & (labels >= 0)
        return agrees


def check_columns(sample: Sample, table: BoxTable, scale: Floats | None) -> None:
    """Refuse boxes that fit only when read another way. The table was multiplied by `scale`."""
    fit, count = sample.closeness.sum(), len(sample.rows)
    needed = max(_TIMES_BETTER * fit + _MARGIN, _MARGIN * count**0.5, _PER_BOX * count)
    if needed > count * -np.log2(1 - _CLOSEST):
        return
    readings = [*_other_detections(sample, table, scale), *_other_labels(sample)]
    how, best = max(readings, key=lambda reading: reading[1].closeness.sum())
    if best.closeness.sum() >= needed:
        raise refusal(
            table.place(int(sample.rows[(best.closeness - sample.closeness).argmax()])),
            t(
                "read as {columns}, these boxes miss the objects, but they fit if {how}. Mend "
                "the file. If it is right as it is, use --as-written.",
                columns=COLUMNS[table.layout],
                how=how,
            ),
        )


def _other_detections(
    sample: Sample, table: BoxTable, scale: Floats | None
) -> Iterator[tuple[str, Sample]]:
    factors = 1.0 if scale is None else np.tile(scale[sample.rows], 2)
    written = table.boxes[sample.rows] / factors

    def read(numbers: Floats, layout: Layout) -> Sample:
        return replace(sample, corners=corners_of(numbers, layout) * factors)

    for layout, columns in COLUMNS.items():
        for order in ([0, 1, 2, 3], [1, 0, 3, 2]):
            names = ", ".join(columns.split(", ")[index] for index in order)
            yield t("their numbers are {columns}", columns=names), read(written[:, order], layout)
    if table.scores is not None:
        moved = np.column_stack([written[:, 1:], table.scores[sample.rows]])
        yield t("the score comes before the box, not after it"), read(moved, table.layout)
    if scale is None:
        yield from _other_scales(sample)


def _other_scales(sample: Sample) -> Iterator[tuple[str, Sample]]:
    """Boxes made on stretched, shrunk or letterboxed pictures; or all off by one factor."""
    sizes = sample.truth.pictures.sizes
    if sizes is not None and sample.truth.in_pixels:
        size = np.tile(sizes[sample.picture], 2)
        longest, flush = size.max(axis=1, keepdims=True), np.zeros_like(size)
        for unit, border in ((size, flush), (longest, flush), (longest, (longest - size) / 2)):
            corners = sample.corners * unit
            if factor := _common_factor(sample, corners, border):
                side = round(1 / factor)
                how = t("they were made on pictures resized to {side} pixels", side=side)
                yield how, replace(sample, corners=np.nan_to_num(corners * factor - border))
    if factor := _common_factor(sample, sample.corners, np.zeros_like(sample.corners)):
        how = t("their numbers are multiplied by {factor:.3g}", factor=factor)
        yield how, replace(sample, corners=sample.corners * factor)


def _common_factor(sample: Sample, corners: Floats, border: Floats) -> float | None:
    """The factor by which most `corners` land on an object, once `border` is taken off.

    Each detection and each object on its picture give a factor by least squares. One number
    seldom makes four fit by chance, so only the pairs that it does make fit have a say.
    """
    truth = sample.truth
    best = sample.picture[: _PAIRS_SAMPLED // (len(truth) + 1) + 1]
    rows, objects = np.nonzero(best[:, None] == truth.picture)
    found, wanted = corners[rows], truth.boxes[objects] + border[rows]
    with np.errstate(divide="ignore", invalid="ignore"):
        factors = (found * wanted).sum(axis=1) / (found**2).sum(axis=1)
        error = np.abs(found * factors[:, None] - wanted)
        misfit = (error / np.tile(wanted[:, 2:] - wanted[:, :2], 2)).max(axis=1)
    near = np.flatnonzero((misfit < _NEAR) & (factors > 0))
    if not len(near):
        return None
    near = near[np.argsort(factors[near])]
    factors, say = factors[near], np.cumsum([0, *(_NEAR - misfit[near])])
    ends = np.searchsorted(factors, factors * _SAME_SCALE)
    first = (say[ends] - say[:-1]).argmax()
    return float(np.median(factors[first : ends[first]]))


def _other_labels(sample: Sample) -> Iterator[tuple[str, Sample]]:
    truth = sample.truth
    if not isinstance(truth, ReadTruth):
        return
    top_left, size = truth.boxes[:, :2], truth.boxes[:, 2:] - truth.boxes[:, :2]
    point = top_left + size / 2 if truth.layout == "cxcywh" else top_left
    written = truth.boxes if truth.layout == "xyxy" else np.hstack([point, size])
    for layout, columns in COLUMNS.items():
        other = replace(truth, boxes=corners_of(written, layout))
        yield t("the labels' numbers are {columns}", columns=columns), replace(sample, truth=other)


def better_numbering(
    numbers: Sequence[int], given: Sequence[int], covered: Sequence[int], trusted: bool
) -> dict[int, int]:
    """The class that some numbers must really mean; empty if they fit as they are.

    The lists hold, for each detection on an object: its number, the class that this was read as,
    and the object's class. Numbers are `trusted` where something says that they follow this list;
    then a few mistakes that happen to be consistent are still the detector's.
    """
    right = [label for label, seen in zip(given, covered, strict=True) if label == seen]
    totals, read_as = Counter(numbers), dict(zip(numbers, given, strict=True))
    # A class is not on offer once its own number is often right.
    taken = {label for label, count in Counter(right).items() if count > given.count(label) / 4}
    moves, votes = dict[int, int](), list[int]()
    for (number, seen), count in Counter(zip(numbers, covered, strict=True)).most_common():
        if seen not in taken and count >= 0.75 * totals[number]:
            taken.add(seen)
            moves[number] = seen
            votes.append(count)
    moved, unexplained = sum(votes), len(numbers) - len(right) - sum(votes)
    # Several numbers, each steadily on another class.
    if sum(count >= 3 for count in votes) >= 2 and moved > 3 * unexplained:
        return moves
    # On less evidence than that, the other list must explain nearly every box.
    if not moves or unexplained > moved / 4:
        return {}
    if not trusted:
        return moves if len(moves) >= 2 or len(right) <= moved / 4 else {}
    shifted = {seen - read_as[number] for number, seen in moves.items()} in ({1}, {-1})
    reordered = {read_as[number] for number in moves} == set(moves.values())
    return moves if len(right) <= moved / 4 and moved >= (2 if shifted or reordered else 10) else {}


def _solid(corners: Floats) -> Floats:
    """A box that a reading turns inside out is left with no area."""
    return np.hstack([corners[:, :2], np.maximum(corners[:, :2], corners[:, 2:])])
