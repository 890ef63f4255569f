"""Which threshold to use.

Every answer is a score that some detection has, so none lies below the lowest score in the file,
where nothing is known. None means that no threshold meets the goal. Ties go to the higher one.
"""

import math
from dataclasses import dataclass

import numpy as np

from detcore.evaluation.counts import Counts, Sweep
from detcore.evaluation.dataset import Flags, Floats
from detcore.evaluation.matching import Matching
from detcore.evaluation.ordering import earlier_in_group, run_ends
from detcore.evaluation.pairs import picture_and_class
from detcore.wording import InputError, t


@dataclass(frozen=True)
class Goals:
    """The precision and recall that are required, and the price of each kind of mistake."""

    precision: float = 0.9
    recall: float = 0.9
    miss_cost: float = 1.0
    false_alarm_cost: float = 1.0

    def __post_init__(self) -> None:
        for name, value in (("precision", self.precision), ("recall", self.recall)):
            if not 0 <= value <= 1:
                raise InputError(
                    t(
                        "the required {name} is {value:g}; give a fraction from 0 to 1",
                        name=name,
                        value=value,
                    )
                )
        for cost in (self.miss_cost, self.false_alarm_cost):
            if not 0 <= cost < math.inf:
                raise InputError(
                    t("a mistake costs {cost:g}; give a price of 0 or more", cost=cost)
                )

    def cost(self, counts: Counts) -> float:
        return self.miss_cost * counts.fn + self.false_alarm_cost * counts.fp


def best_f1(sweep: Sweep) -> Counts | None:
    """The best balance of precision and recall; None if nothing is ever correct."""
    return _best(sweep, sweep.f1, sweep.tp > 0)


def most_recall(sweep: Sweep, *, precision: float) -> Counts | None:
    """The most objects found with at least this precision."""
    return _best(sweep, sweep.recall, (sweep.precision >= precision) & (sweep.tp > 0))


def most_precision(sweep: Sweep, *, recall: float) -> Counts | None:
    """The highest precision with at least this recall. Of equals, the one that finds most."""
    allowed = sweep.recall >= recall
    highest = sweep.precision[allowed].max(initial=0)
    return _best(sweep, sweep.recall, allowed & (sweep.precision == highest))


def lowest_cost(sweep: Sweep, *, miss: float, false_alarm: float) -> Counts | None:
    """The least `miss`·FN + `false_alarm`·FP; None if showing nothing costs less."""
    cost = float(miss) * sweep.fn + float(false_alarm) * sweep.fp
    return _best(sweep, -cost, cost <= miss * sweep.objects)


def smallest_counting_error(matching: Matching) -> tuple[Counts, float] | None:
    """The threshold at which counting boxes comes closest to counting objects, and its error.

    The error is |boxes - objects| for each class in each picture, summed, per picture. None if
    showing nothing comes closer.
    """
    truth, detections = matching.truth, matching.detections
    rows, objects = matching.ranked()
    if not len(rows):
        return None
    groups = picture_and_class(detections, truth)[rows]
    true_groups = np.sort(picture_and_class(truth, truth)[matching.counted])
    present = np.searchsorted(true_groups, groups, "right") - np.searchsorted(true_groups, groups)
    # One more box helps until its picture has as many as there are objects, and then it harms.
    errors = objects + np.cumsum(np.where(earlier_in_group(groups) < present, -1, 1))
    scores = detections.scores[rows]
    last_of_tie = run_ends(scores)
    best = last_of_tie[errors[last_of_tie].argmin()]
    if errors[best] > objects:
        return None
    return matching.counts(scores[best]), int(errors[best]) / len(truth.pictures)


def _best(sweep: Sweep, merit: Floats, allowed: Flags) -> Counts | None:
    if not allowed.any():
        return None
    return sweep.at(sweep.min_scores[np.where(allowed, merit, -np.inf).argmax()])
