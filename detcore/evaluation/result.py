"""One evaluation: every figure is worked out when first asked for, and then kept."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from os import PathLike
from typing import Any, Literal

from detcore.detections import AnswerKey, Detections
from detcore.evaluation import advice
from detcore.evaluation.advice import Goals
from detcore.evaluation.coco import coco_figures
from detcore.evaluation.counting import Counting, closest_counting
from detcore.evaluation.counts import Counts, Sweep
from detcore.evaluation.curves import mean_of_defined
from detcore.evaluation.dataset import DetectionSet, Floats, Truth, check_indices
from detcore.evaluation.matching import Matching, match
from detcore.evaluation.mistakes import Mistakes
from detcore.evaluation.protocols import Protocol, check_rules
from detcore.evaluation.resampling import Intervals, intervals, intervals_at_each
from detcore.evaluation.voc import voc_ranking
from detcore.wording import InputError, t

Source = str | PathLike[str] | Mapping[Any, Any] | Sequence[Any] | Detections | AnswerKey
Goal = Literal["best_f1", "most_recall", "most_precision", "lowest_cost", "smallest_counting_error"]


@dataclass(frozen=True)
class Advice:
    """A threshold that serves one goal, what it gives, and how sure that is."""

    counts: Counts
    intervals: Intervals


def evaluate(
    truth: Source | Truth,
    detections: Source | DetectionSet,
    *,
    protocol: Protocol = "coco",
    match_iou: float = 0.5,
    min_score: float | None = None,
    goals: Goals | None = None,
    **reading: Any,
) -> "Evaluation":
    """How well `detections` agree with `truth`.

    Args:
        truth: The labels: a file or folder, a loaded COCO dictionary, a `Truth`, or for each
            picture an `AnswerKey` or a dictionary of `boxes` and `labels`.
        detections: The same with scores: a file or folder, loaded COCO results, a `DetectionSet`,
            or for each picture a `Detections` or a dictionary of `boxes`, `labels` and `scores`.
            Pictures come in a list, or in a mapping from their names or ids.
        protocol: `coco`, `voc` (all-point) or `voc07` (11-point).
        match_iou: The overlap that counts as a match. COCO's twelve figures do not depend on it.
        min_score: The threshold for counts and mistakes; by default the one with the best F1.
            It never changes `summary`.
        goals: The required precision and recall, and the price of each mistake, for the advice.
        **reading: The options of `detcore.formats.read_both`, such as `images` and `rename`.

    >>> truth = Truth.from_arrays([[0, 0, 10, 10]])
    >>> half = DetectionSet.from_arrays([[0, 0, 10, 5]], [0.9])
    >>> summary = evaluate(truth, half).summary
    >>> summary["AP50"], summary["AP"], summary["APl"]
    (1.0, 0.1, None)
    """
    if reading or not isinstance(truth, Truth) or not isinstance(detections, DetectionSet):
        from detcore.formats import read_both  # The readers build on this package.

        truth, detections = read_both(truth, detections, **reading)
    check_rules(truth, protocol, match_iou)
    check_indices(truth, detections)
    return Evaluation(_Shared(truth, detections, protocol, match_iou), min_score, goals or Goals())


@dataclass(frozen=True, eq=False)
class _Shared:
    """The work that does not depend on the threshold."""

    truth: Truth
    detections: DetectionSet
    protocol: Protocol
    match_iou: float
    advice: dict[Goals, dict[Goal, Advice | None]] = field(default_factory=dict)

    @cached_property
    def figures_and_past_cap(self) -> tuple[dict[str, Floats], int]:
        if self.protocol == "coco":
            return coco_figures(self.truth, self.detections)
        return {"AP": voc_ranking(self.matching).average_precisions()[0]}, 0

    @cached_property
    def matching(self) -> Matching:
        return match(self.truth, self.detections, match_iou=self.match_iou, protocol=self.protocol)

    @cached_property
    def mistakes(self) -> Mistakes:
        return Mistakes(self.matching)

    @cached_property
    def sweep(self) -> Sweep:
        return self.matching.sweep()

    @cached_property
    def counting(self) -> Counting | None:
        return closest_counting(self.matching)


@dataclass(frozen=True, eq=False, repr=False)
class Evaluation:
    """What `evaluate` returns."""

    _shared: _Shared
    chosen_min_score: float | None
    goals: Goals

    def __post_init__(self) -> None:
        if self.chosen_min_score is not None and not 0 <= self.chosen_min_score <= 1:
            raise InputError(
                t(
                    "min_score is {chosen_min_score:g}; give a fraction from 0 to 1, such as 0.3 "
                    "for 30%",
                    chosen_min_score=self.chosen_min_score,
                )
            )

    def __repr__(self) -> str:
        sizes = f"{len(self.truth)} objects, {len(self.detections)} detections"
        return f"<Evaluation under {self.protocol}: {sizes}>"

    def _repr_html_(self) -> str:
        """In a notebook: the report's standard figures, and its counts for each class."""
        from detcore.report import tables

        return tables.for_notebook([tables.summary(self), tables.classes(self)])

    def at(self, min_score: float | None, goals: Goals | None = None) -> "Evaluation":
        """The same evaluation at another threshold. Nothing is matched again."""
        return replace(self, chosen_min_score=min_score, goals=goals or self.goals)

    @property
    def truth(self) -> Truth:
        return self._shared.truth

    @property
    def detections(self) -> DetectionSet:
        return self._shared.detections

    @property
    def protocol(self) -> Protocol:
        return self._shared.protocol

    @property
    def match_iou(self) -> float:
        return self._shared.match_iou

    @property
    def matching(self) -> Matching:
        return self._shared.matching

    @property
    def mistakes(self) -> Mistakes:
        return self._shared.mistakes

    @property
    def sweep(self) -> Sweep:
        return self._shared.sweep

    @cached_property
    def summary(self) -> dict[str, float | None]:
        """COCO's twelve figures, or VOC's `AP`: means over the classes that have objects."""
        figures, _ = self._shared.figures_and_past_cap
        return {name: mean_of_defined(values) for name, values in figures.items()}

    @cached_property
    def class_summaries(self) -> dict[str, dict[str, float | None]]:
        """The same figures for each class."""
        figures, _ = self._shared.figures_and_past_cap
        columns = {
            name: [None if math.isnan(value) else value for value in values.tolist()]
            for name, values in figures.items()
        }
        return {
            class_name: {name: column[label] for name, column in columns.items()}
            for label, class_name in enumerate(self.truth.class_names)
        }

    @property
    def past_cap(self) -> int:
        """How many detections COCO's 100 per class and picture leaves out of `summary`."""
        return self._shared.figures_and_past_cap[1]

    @cached_property
    def min_score(self) -> float:
        """The chosen threshold; else the one with the best F1; else 0, to show everything."""
        if self.chosen_min_score is not None:
            return float(self.chosen_min_score)
        best = advice.best_f1(self.sweep)
        return 0.0 if best is None else best.min_score

    @cached_property
    def at_threshold(self) -> Counts:
        return self.matching.counts(self.min_score)

    @cached_property
    def intervals(self) -> Intervals:
        return intervals(self.matching, self.min_score)

    @cached_property
    def cameras(self) -> dict[str, Counts]:
        """The counts for each camera, the worst first; empty unless folders name several.

        Worst means most mistakes per object. A camera without objects is taken to have one.
        """
        cameras = self.matching.by_camera(self.min_score)
        if len(cameras) < 2:
            return {}
        rate = {name: (c.fp + c.fn) / max(c.objects, 1) for name, c in cameras.items()}
        return {name: cameras[name] for name in sorted(rate, key=lambda name: -rate[name])}

    @property
    def cost(self) -> float:
        """The total price of the misses and false alarms at the threshold."""
        return self.goals.cost(self.at_threshold)

    @property
    def counting(self) -> Counting | None:
        """Counted beside labelled, at the threshold advised for counting."""
        return self._shared.counting

    @property
    def counting_error(self) -> float | None:
        """Objects miscounted per picture at the threshold advised for counting."""
        return None if self.counting is None else self.counting.error_per_picture

    @property
    def advice(self) -> dict[Goal, Advice | None]:
        """A threshold for each goal, or None where no threshold reaches it."""
        known = self._shared.advice
        if self.goals not in known:
            known[self.goals] = self._advise()
        return known[self.goals]

    def _advise(self) -> dict[Goal, Advice | None]:
        sweep, goals, counting = self.sweep, self.goals, self.counting
        answers: dict[Goal, Counts | None] = {
            "best_f1": advice.best_f1(sweep),
            "most_recall": advice.most_recall(sweep, precision=goals.precision),
            "most_precision": advice.most_precision(sweep, recall=goals.recall),
            "lowest_cost": advice.lowest_cost(
                sweep, miss=goals.miss_cost, false_alarm=goals.false_alarm_cost
            ),
            "smallest_counting_error": counting and self.matching.counts(counting.min_score),
        }
        scores = [counts.min_score for counts in answers.values() if counts]
        spread = dict(zip(scores, intervals_at_each(self.matching, scores), strict=True))
        return {
            goal: Advice(counts, spread[counts.min_score]) if counts else None
            for goal, counts in answers.items()
        }
