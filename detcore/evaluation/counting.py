"""Boxes counted as `detcore census` counts them, beside the objects that are labelled."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from detcore.evaluation.dataset import Flags, Floats, Integers
from detcore.evaluation.matching import Matching
from detcore.evaluation.ordering import earlier_in_group, run_ends, tally
from detcore.evaluation.pairs import picture_and_class
from detcore.suppression import nms

MERGED_IOU_LIMIT = 0.5


def counted_once(boxes: Floats, scores: Floats, groups: Integers, merged: Flags) -> Flags:
    """Which boxes count. Those of `merged` classes compete in NMS, each within its group.

    A detector may call one object both a car and a motorcycle. As a vehicle, it counts once.
    """
    rivals = np.flatnonzero(merged)
    kept = nms(boxes[rivals], scores[rivals], labels=groups[rivals], iou_limit=MERGED_IOU_LIMIT)
    counts = ~merged
    counts[rivals[kept]] = True
    return counts


@dataclass(frozen=True)
class Count:
    """How many boxes were counted, and how many objects are labelled."""

    counted: int
    labelled: int

    @property
    def difference(self) -> int:
        """Above 0 for too many, and below 0 for too few."""
        return self.counted - self.labelled


@dataclass(frozen=True, eq=False)
class Counting:
    """What a census of these pictures gives at `min_score`.

    A census has no labels, so every box counts, on a crowd too. A crowd is not a labelled object.
    """

    matching: Matching
    min_score: float
    rows: Integers
    """The detections that are counted."""

    @property
    def total(self) -> Count:
        return Count(len(self.rows), int(np.count_nonzero(~self.matching.truth.crowd)))

    @cached_property
    def cameras(self) -> dict[str, Count]:
        truth, detections = self.matching.truth, self.matching.detections
        names, camera = truth.pictures.cameras
        return self._by(names, camera[detections.picture], camera[truth.picture])

    @cached_property
    def classes(self) -> dict[str, Count]:
        truth = self.matching.truth
        return self._by(truth.class_names, self.matching.detections.labels, truth.labels)

    @property
    def on_crowds(self) -> int:
        """How many of the counted boxes lie on a crowd."""
        claimed = self.matching.claimed[self.rows]
        return int(np.count_nonzero(self.matching.truth.crowd[claimed[claimed >= 0]]))

    @cached_property
    def error_per_picture(self) -> float:
        """|counted - labelled| for each class in each picture, summed, per picture."""
        truth = self.matching.truth
        boxes = picture_and_class(self.matching.detections, truth)[self.rows]
        objects = picture_and_class(truth, truth)[~truth.crowd]
        return (len(objects) + int(_steps(boxes, objects).sum())) / len(truth.pictures)

    def _by(self, names: Sequence[str], boxes: Integers, objects: Integers) -> dict[str, Count]:
        counted = tally(boxes[self.rows], len(names)).tolist()
        labelled = tally(objects[~self.matching.truth.crowd], len(names)).tolist()
        return dict(zip(names, map(Count, counted, labelled), strict=True))


def closest_counting(matching: Matching) -> Counting | None:
    """The threshold with the least sum, over cameras, of |counted - labelled|.

    Of equals, the one whose total comes closest, and then the higher. None if showing nothing
    comes closer.
    """
    truth, detections = matching.truth, matching.detections
    merged = np.isin(truth.class_names, detections.merged_classes)[detections.labels]
    groups = picture_and_class(detections, truth)
    counts = counted_once(detections.boxes, detections.scores, groups, merged)
    rows = matching.order[counts[matching.order]]
    if not len(rows):
        return None
    _, camera = truth.pictures.cameras
    objects = camera[truth.picture[~truth.crowd]]
    last_of_tie = run_ends(detections.scores[rows])
    change = np.cumsum(_steps(camera[detections.picture[rows]], objects))[last_of_tie]
    if change.min() > 0:
        return None
    equally_good = last_of_tie[change == change.min()]
    last = equally_good[np.abs(equally_good + 1 - len(objects)).argmin()]
    return Counting(matching, float(detections.scores[rows[last]]), rows[: last + 1])


def _steps(boxes: Integers, objects: Integers) -> Integers:
    """What each box in turn adds to the error. Boxes and objects are given by their groups.

    One more box helps until its group has as many as there are objects, and then it harms.
    """
    objects = np.sort(objects)
    present = np.searchsorted(objects, boxes, "right") - np.searchsorted(objects, boxes)
    return np.where(earlier_in_group(boxes) < present, -1, 1)
