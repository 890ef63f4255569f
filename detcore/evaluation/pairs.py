"""Which detections overlap which objects, found without comparing every box with every other.

A detection that overlaps an object enough has its centre close to it. So detections are sorted by
picture, class and the vertical strip that holds their centre, and each object looks at one slice.
"""

from collections.abc import Iterable, Iterator
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from detcore.evaluation.dataset import DetectionSet, Flags, Floats, Integers, Truth
from detcore.evaluation.ordering import rising, starts_of
from detcore.wording import InputError, t

MAX_PAIRS = 20_000_000
_STRIPS = 4096
_BATCH = 1 << 15  # pairs compared at a time: bounds the memory, and stays in the processor's cache


class Pairs(NamedTuple):
    """Rows of the detections, rows of the truth, and how much each pair overlaps."""

    detection: Integers
    object: Integers
    iou: Floats

    def take(self, rows: Integers | Flags | slice) -> "Pairs":
        return Pairs(self.detection[rows], self.object[rows], self.iou[rows])


def picture_and_class(rows: Truth | DetectionSet, truth: Truth) -> Integers:
    """One number for each combination of picture and class."""
    return rows.picture * len(truth.class_names) + rows.labels


def overlapping(
    truth: Truth, detections: DetectionSet, min_iou: float, *, same_class: bool = True
) -> Iterator[Pairs]:
    """Batches of all the pairs in one picture with IoU ≥ `min_iou` > 0, in the truth's order."""
    if not len(truth) or not len(detections):
        return
    order, first, count = _slices(truth, detections, min_iou, same_class)
    begins = starts_of(count)
    cuts = np.flatnonzero(np.diff(begins // _BATCH)) + 1
    for start, stop in pairwise([0, *cuts.tolist(), len(truth)]):
        objects = np.repeat(np.arange(start, stop), count[start:stop].astype(np.intp))
        steps = np.arange(len(objects)) + begins[start] - begins[objects]
        rows = order[first[objects] + steps]
        iou = _overlap(truth, objects, detections, rows)
        yield Pairs(rows, objects.astype(np.int64), iou).take(np.flatnonzero(iou >= min_iou))


def joined(batches: Iterable[Pairs]) -> Pairs:
    """The batches as one, refused once there are more than `MAX_PAIRS`."""
    kept = [Pairs(np.empty(0, np.int64), np.empty(0, np.int64), np.empty(0))]
    total = 0
    for batch in batches:
        kept.append(batch)
        total += len(batch.iou)
        if total > MAX_PAIRS:
            raise InputError(
                t(
                    "more than {max_pairs:,} pairs of a detection and an object overlap; remove "
                    "duplicates with NMS first, or evaluate fewer pictures at a time",
                    max_pairs=MAX_PAIRS,
                )
            )
    return Pairs(*(np.concatenate(column) for column in zip(*kept, strict=True)))


def _slices(
    truth: Truth, detections: DetectionSet, min_iou: float, same_class: bool
) -> tuple[Integers, Integers, Integers]:
    """An order of the detections, and the start and length of each object's slice of it."""
    left, right = truth.boxes[:, 0], truth.boxes[:, 2]
    origin = left.min()
    strip_width = max((right.max() - origin) / _STRIPS, 1e-9)

    def keys(rows: Truth | DetectionSet, x: Floats) -> Integers:
        group = picture_and_class(rows, truth) if same_class else rows.picture
        strip = np.clip((x - origin) / strip_width, 0, _STRIPS - 1).astype(np.int64)
        packed: Integers = group * _STRIPS + strip
        return packed

    centres = keys(detections, (detections.boxes[:, 0] + detections.boxes[:, 2]) / 2)
    order = rising(centres)
    centres = centres[order]
    # From IoU 0.5 up the centre lies inside the object. Below that it can lie further out, but
    # never by more than half its own box. One more strip covers rounding.
    widest = (detections.boxes[:, 2] - detections.boxes[:, 0]).max()
    reach = np.minimum((right - left) * max(0.5 / min_iou - 1, 0), widest / 2) + strip_width
    first = np.searchsorted(centres, keys(truth, left - reach), side="left").astype(np.int64)
    last = np.searchsorted(centres, keys(truth, right + reach), side="right")
    return order, first, last - first


def _overlap(truth: Truth, objects: Integers, detections: DetectionSet, rows: Integers) -> Floats:
    """IoU in pycocotools' order of operations. With a crowd: the share of the box inside it."""
    a = detections.boxes.take(rows.astype(np.intp, copy=False), axis=0).T
    b = truth.boxes.take(objects, axis=0).T
    width = np.maximum(np.minimum(a[2], b[2]) - np.maximum(a[0], b[0]), 0)
    height = np.maximum(np.minimum(a[3], b[3]) - np.maximum(a[1], b[1]), 0)
    shared = width * height
    own = detections.box_areas[rows]
    whole = np.where(truth.crowd[objects], own, own + truth.box_areas[objects] - shared)
    iou: Floats = np.divide(shared, whole, out=np.zeros_like(shared), where=whole > 0)
    return iou
