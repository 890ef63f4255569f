"""Right or wrong: which detection claims which object, and the counts that follow.

Detections claim in order of score, so raising the threshold never changes who claimed what.
One matching therefore answers for every `min_score`.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from detcore.detections import AnswerKey, Detections
from detcore.evaluation.claims import claim
from detcore.evaluation.counts import Counts, Sweep
from detcore.evaluation.dataset import DetectionSet, Flags, Floats, Integers, Truth, check_indices
from detcore.evaluation.ordering import (
    best_first,
    falling,
    places,
    rising,
    run_ends,
    run_starts,
    tally,
)
from detcore.evaluation.pairs import Pairs, joined, overlapping
from detcore.evaluation.protocols import (
    SIZE_LIMITS,
    SIZES,
    Protocol,
    as_measured,
    check_rules,
    counted_objects,
    reachable,
)


def match(
    truth: Truth | AnswerKey,
    detections: DetectionSet | Detections,
    *,
    match_iou: float = 0.5,
    protocol: Protocol = "coco",
) -> "Matching":
    """Let each detection, best first, claim one free object of its class at IoU ≥ `match_iou`.

    Takes a whole set, or one picture's `AnswerKey` and `Detections`. No detection is left out,
    except a `Detections` row of a class that the truth does not list (see `set_aside`).

    >>> truth = Truth.from_arrays([[0, 0, 10, 10], [20, 0, 30, 10]])
    >>> twice = DetectionSet.from_arrays([[0, 0, 10, 10], [0, 0, 10, 9]], [0.6, 0.9])
    >>> match(truth, twice).claimed.tolist()
    [-1, 0]
    >>> match(truth, twice).counts(0.5)
    Counts(min_score=0.5, tp=1, fp=1, fn=1)
    """
    if isinstance(truth, AnswerKey):
        truth = Truth.from_keys([truth])
    if isinstance(detections, Detections):
        detections = DetectionSet.from_detections([detections], truth)
    check_rules(truth, protocol, match_iou)
    check_indices(truth, detections)
    counted = counted_objects(truth, protocol)
    order = best_first(detections)
    pairs = joined(overlapping(*as_measured(truth, detections, protocol), reachable(match_iou)))
    if protocol != "coco":
        pairs = _best_fit_only(pairs)
    claims = claim(
        pairs,
        np.ones_like(pairs.object),
        turn=places(order),
        ignored=(~counted).astype(np.int64),
        shared=~counted,
    )
    claimed = np.full(len(detections), -1, dtype=np.int64)
    claimed[claims.detection] = claims.object
    return Matching(truth, detections, protocol, match_iou, order, claimed, counted)


def _best_fit_only(pairs: Pairs) -> Pairs:
    """VOC gives a detection no second choice: if its best fit is taken, it is a false alarm."""
    by_iou = falling(pairs.iou)
    order = by_iou[rising(pairs.detection[by_iou])]
    return pairs.take(order[run_starts(pairs.detection[order])])


@dataclass(frozen=True, eq=False)
class Matching:
    """Who claimed what. Every array follows the rows of `truth` or of `detections`."""

    truth: Truth
    detections: DetectionSet
    protocol: Protocol
    match_iou: float
    order: Integers
    """The detections' rows, best first."""
    claimed: Integers
    """Per detection, the row of the object it claimed, or -1."""
    counted: Flags
    """Per object, whether it must be found: not a crowd, and under VOC not difficult."""

    @cached_property
    def correct(self) -> Flags:
        return np.append(self.counted, False)[self.claimed]

    @cached_property
    def false_alarm(self) -> Flags:
        return self.claimed < 0

    @cached_property
    def ignored(self) -> Flags:
        """Detections on an object that does not count."""
        return ~(self.correct | self.false_alarm)

    @cached_property
    def found_at(self) -> Floats:
        """Per object, the score of the detection that claimed it, or -inf."""
        scores = np.full(len(self.truth), -np.inf)
        scores[self.claimed[self.correct]] = self.detections.scores[self.correct]
        return scores

    def found(self, min_score: float = 0.0) -> Flags:
        """The objects that a shown detection claimed."""
        return (self.found_at >= min_score) & (self.found_at > -np.inf)

    def missed(self, min_score: float = 0.0) -> Flags:
        """The objects that count and were not found."""
        return self.counted & ~self.found(min_score)

    def false_alarms(self, min_score: float = 0.0) -> Flags:
        """The shown detections that claimed nothing."""
        return self.false_alarm & (self.detections.scores >= min_score)

    def counts(
        self,
        min_score: float = 0.0,
        *,
        objects: Flags | None = None,
        detections: Flags | None = None,
    ) -> Counts:
        """TP and FN among `objects`, and FP among `detections`: masks that default to all."""
        tp, fp, fn = (
            int(np.count_nonzero(flags if mask is None else flags & mask))
            for flags, mask in (
                (self.found(min_score), objects),
                (self.false_alarms(min_score), detections),
                (self.missed(min_score), objects),
            )
        )
        return Counts(float(min_score), tp, fp, fn)

    def by_class(self, min_score: float = 0.0) -> dict[str, Counts]:
        names = self.truth.class_names
        return self._by(names, min_score, self.truth.labels, self.detections.labels)

    def by_size(self, min_score: float = 0.0) -> dict[str, Counts]:
        """Objects go by their own area and false alarms by theirs. Empty if sizes are unknown."""
        return self._by(SIZES, min_score, *self.sizes) if self.truth.in_pixels else {}

    def by_camera(self, min_score: float = 0.0) -> dict[str, Counts]:
        names, camera = self.truth.pictures.cameras
        groups = camera[self.truth.picture], camera[self.detections.picture]
        return self._by(names, min_score, *groups)

    def table(
        self, min_score: float, object_groups: Integers, detection_groups: Integers, count: int
    ) -> Integers:
        """(count, 3): TP, FP and FN for each group."""
        columns = (
            object_groups[self.found(min_score)],
            detection_groups[self.false_alarms(min_score)],
            object_groups[self.missed(min_score)],
        )
        return np.stack([tally(groups, count) for groups in columns], axis=1)

    def ranked(self, class_name: str | None = None) -> tuple[Integers, int]:
        """The rows that are right or wrong, best first, and the number of objects to find."""
        rows, objects = ~self.ignored, self.counted
        if class_name is not None:
            if class_name not in self.truth.class_names:
                raise ValueError(f"no class {class_name!r}; the truth has {self.truth.class_names}")
            label = self.truth.class_names.index(class_name)
            rows = rows & (self.detections.labels == label)
            objects = objects & (self.truth.labels == label)
        return self.order[rows[self.order]], int(np.count_nonzero(objects))

    def sweep(self, class_name: str | None = None) -> Sweep:
        """The counts at every distinct score, for one class or for all together."""
        rows, objects = self.ranked(class_name)
        scores = self.detections.scores[rows]
        last_of_tie = run_ends(scores)
        tp = np.cumsum(self.correct[rows], dtype=np.int64)[last_of_tie]
        return Sweep(scores[last_of_tie], tp, last_of_tie + 1 - tp, objects)

    @cached_property
    def sizes(self) -> tuple[Integers, Integers]:
        """Each object's index in `SIZES`, and each detection's."""
        return (
            np.digitize(self.truth.areas, SIZE_LIMITS).astype(np.int64),
            np.digitize(self.detections.box_areas, SIZE_LIMITS).astype(np.int64),
        )

    def _by(
        self, names: Sequence[str], min_score: float, objects: Integers, detections: Integers
    ) -> dict[str, Counts]:
        rows = self.table(min_score, objects, detections, len(names)).tolist()
        return {name: Counts(float(min_score), *row) for name, row in zip(names, rows, strict=True)}
