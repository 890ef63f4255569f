"""Which threshold to use.

Every answer is a score that some detection has, so none lies below the lowest score in the file,
where nothing is known. None means that no threshold meets the goal. Ties go to the higher one.
"""

import math
from dataclasses import dataclass

import numpy as np

from detcore.evaluation.counts import Counts, Sweep
from detcore.evaluation.dataset import Flags, Floats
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


def _best(sweep: Sweep, merit: Floats, allowed: Flags) -> Counts | None:
    if not allowed.any():
        return None
    return sweep.at(sweep.min_scores[np.where(allowed, merit, -np.inf).argmax()])
