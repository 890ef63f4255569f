"""AP from matched detections: on the set as it is, or on resamples of its pictures.

A detection only claims objects in its own picture. So drawing a picture twice, or not at all,
repeats or drops its rows, and nothing has to be matched or sorted again.
"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from detcore.evaluation.curves import Method, RecallSteps
from detcore.evaluation.dataset import DetectionSet, Flags, Floats, Integers, Truth
from detcore.evaluation.ordering import starts_of, tally


@dataclass(frozen=True, eq=False)
class Ranking:
    """The detections as they are judged for one size band. Each IoU is one bit of an integer."""

    truth: Truth
    detections: DetectionSet
    wanted: Flags
    """Per object, whether it must be found."""
    order: Integers
    """All the detections' rows, by class and then best first."""
    eligible: Flags
    """Per place in `order`, whether that detection is a false alarm if it claims nothing."""
    places: Integers
    """The places of the detections that claim something. The rest are just counted."""
    hits: Integers
    """For each of those, the IoUs at which it is correct."""
    claims: Integers
    """For each of those, the IoUs at which it claims anything."""
    ious: int
    method: Method

    @cached_property
    def objects(self) -> Integers:
        """How many objects of each class must be found."""
        return tally(self.truth.labels[self.wanted], len(self.truth.class_names))

    @cached_property
    def labels(self) -> Integers:
        """The class at each of `places`."""
        return self.detections.labels[self.order[self.places]]

    def average_precisions(self) -> Floats:
        """(IoUs, classes), NaN for a class without objects."""
        before_class, so_far = self._eligible_counts
        excused = self.claims * self.eligible[self.places]
        return self._areas(self.objects, self.labels, so_far - before_class, self.hits, excused)

    def resampled(self, times_drawn: Integers) -> Floats:
        """(IoUs, resamples, classes), from how often each resample draws each picture."""
        rounds, classes = len(times_drawn), len(self.objects)
        # Each resample's classes are numbered after the last one's, so one pass answers them all.
        offsets = classes * np.arange(rounds, dtype=np.int64)[:, None]
        object_pictures, eligible_pictures, claiming_pictures = self._pictures
        object_labels = (self.truth.labels[self.wanted] + offsets).ravel()
        object_copies = times_drawn[:, object_pictures].ravel().astype(np.intp)
        objects = tally(np.repeat(object_labels, object_copies), rounds * classes)

        seen = _running_total(times_drawn[:, eligible_pictures])
        before_class, so_far = (seen[:, counts] for counts in self._eligible_counts)
        copies = times_drawn[:, claiming_pictures].ravel().astype(np.intp)
        original = np.repeat(np.arange(len(copies)), copies)
        copies_to_come = np.cumsum(copies)[original] - np.arange(1, len(original) + 1)
        eligible, hits, claims = (
            np.tile(column, rounds)[original]
            for column in (self.eligible[self.places], self.hits, self.claims)
        )
        so_far = (so_far - before_class).ravel()[original] - copies_to_come * eligible
        labels = (self.labels + offsets).ravel()[original]
        areas = self._areas(objects, labels, so_far, hits, claims * eligible)
        return areas.reshape(self.ious, rounds, classes)

    @cached_property
    def _eligible_counts(self) -> tuple[Integers, Integers]:
        """For each of `places`: the eligible detections before its class, and down to itself."""
        seen = _running_total(self.eligible)
        class_starts = starts_of(tally(self.detections.labels, len(self.objects)))
        return seen[class_starts][self.labels], seen[self.places + 1]

    @cached_property
    def _pictures(self) -> tuple[Integers, Integers, Integers]:
        ranked = self.detections.picture[self.order]
        return self.truth.picture[self.wanted], ranked[self.eligible], ranked[self.places]

    def _areas(
        self,
        objects: Integers,
        labels: Integers,
        eligible_so_far: Integers,
        hits: Integers,
        excused: Integers,
    ) -> Floats:
        """An eligible detection is a false alarm unless a claim excuses it.

        So the number shown is the eligible so far, less the excused, plus the hits (whatever
        their size).
        """
        steps = RecallSteps(objects, self.method)
        matters = np.flatnonzero(hits | excused)
        labels, eligible_so_far = labels[matters], eligible_so_far[matters]
        hits, excused = hits[matters].astype(np.int16), excused[matters].astype(np.int16)
        class_starts = starts_of(tally(labels, len(objects)))
        by_iou = []
        for bit in range(self.ious):
            hit = (hits >> bit) & 1
            change = _running_total(hit - ((excused >> bit) & 1))
            rows = np.flatnonzero(hit != 0)
            shown = eligible_so_far[rows] + change[1:][rows] - change[class_starts][labels[rows]]
            by_iou.append(steps.average_precisions(labels[rows], shown))
        return np.array(by_iou)


def _running_total(values: np.ndarray) -> Integers:
    """The sum of the first 0, 1, ..., n values of each row."""
    return np.cumulative_sum(values, axis=-1, dtype=np.int64, include_initial=True)
