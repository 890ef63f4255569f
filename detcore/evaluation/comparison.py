"""Two detectors on the same labels: is one better, or could the difference be chance?

Both are scored on the same resamples of the pictures, so a picture that is hard for both cancels
out. The interval is therefore narrower than the two detectors' own intervals would suggest.
"""

import os
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Literal

import numpy as np

from detcore.evaluation.advice import Goals
from detcore.evaluation.coco import coco_rankings
from detcore.evaluation.curves import mean_of_defined
from detcore.evaluation.dataset import DetectionSet, Flags, Floats, Integers, Truth
from detcore.evaluation.protocols import SIZES, Protocol
from detcore.evaluation.rankings import Ranking
from detcore.evaluation.resampling import FEW_UNITS, Interval, draws, margin
from detcore.evaluation.result import Evaluation, Source, evaluate
from detcore.evaluation.voc import voc_ranking
from detcore.wording import InputError, t

PAIRED_RESAMPLES = 200  # a spread needs far fewer than a percentile does
PER_DETECTOR = ("min_score", "detection_names", "detection_encoding", "class_offset")
_ROWS_AT_A_TIME = 1 << 16
_ROUNDING = 1e-9

Finding = Literal["a_higher", "b_higher", "could_be_chance", "too_few_pictures"]


def compare(
    truth: Source | Truth,
    a: Source | DetectionSet,
    b: Source | DetectionSet,
    *,
    protocol: Protocol = "coco",
    match_iou: float = 0.5,
    goals: Goals | None = None,
    titles: tuple[str, str] | None = None,
    **options: Any,
) -> "Comparison":
    """How detector `b` differs from detector `a`, on the same labels.

    Args:
        truth: The labels, in any form that `evaluate` takes.
        a: One detector's detections, in any form that `evaluate` takes.
        b: The other's. Every difference is B minus A.
        protocol: As in `evaluate`.
        match_iou: As in `evaluate`.
        goals: As in `evaluate`, for the advice in the result's `a` and `b`.
        titles: What reports call the two detectors; by default their paths.
        **options: The other options of `evaluate`. Each of `min_score`, `detection_names`,
            `detection_encoding` and `class_offset` may be a pair: A's value, then B's.

    >>> truth = Truth.from_arrays([[0, 0, 10, 10]])
    >>> half = DetectionSet.from_arrays([[0, 0, 10, 5]], [0.9])
    >>> whole = DetectionSet.from_arrays([[0, 0, 10, 10]], [0.6])
    >>> compare(truth, half, whole).overall.figures["AP"]
    Difference(a=0.1, b=1.0, difference=0.9, interval=None, finding='too_few_pictures')
    """
    each = _for_each_detector(options)
    min_scores = [one.pop("min_score", None) for one in each]
    detections = [one for one in (a, b) if isinstance(one, DetectionSet)]
    if any(each) or not isinstance(truth, Truth) or len(detections) < 2:
        from detcore.formats.reading import read_several  # The readers build on this package.

        truth, detections = read_several(truth, list(zip((a, b), each, strict=True)))
    first, second = (
        evaluate(truth, found, protocol=protocol, match_iou=match_iou, min_score=score, goals=goals)
        for found, score in zip(detections, min_scores, strict=True)
    )
    return Comparison(first, second, titles or (_title(a), _title(b)))


def _for_each_detector(options: dict[str, Any]) -> tuple[dict[str, Any], dict[str, Any]]:
    a, b = dict(options), dict(options)
    for name in PER_DETECTOR:
        if isinstance(given := options.get(name), tuple | list):
            if len(given) != 2:
                raise InputError(t("give {name} one value, or two: A's and B's", name=name))
            a[name], b[name] = given
    return a, b


def _title(source: Source | DetectionSet) -> str:
    return os.fspath(source) if isinstance(source, str | os.PathLike) else ""


@dataclass(frozen=True)
class Difference:
    """One figure of both detectors, and B's minus A's with its 95% interval."""

    a: float
    b: float
    difference: float
    interval: Interval | None
    """None where too few pictures hold the objects."""
    finding: Finding


@dataclass(frozen=True)
class Group:
    """The comparison on all objects, or on those of one class or size."""

    objects: int
    pictures: int
    """How many pictures hold those objects."""
    only_a: int
    only_b: int
    figures: dict[str, Difference | None]
    """`AP`, and under COCO `AP50`. None where there are no objects."""


@dataclass(frozen=True, eq=False, repr=False)
class Comparison:
    """What `compare` returns. `a` and `b` are whole evaluations, each at its own threshold."""

    a: Evaluation
    b: Evaluation
    titles: tuple[str, str] = ("", "")

    def __repr__(self) -> str:
        sizes = f"{len(self.a.detections)} and {len(self.b.detections)} detections"
        return f"<Comparison under {self.a.protocol}: {len(self.truth)} objects, {sizes}>"

    def _repr_html_(self) -> str:
        """In a notebook: the report's findings, and its tables of differences."""
        from detcore.report import comparison_tables, page, tables

        brief = page.bullets(comparison_tables.in_brief(self), "report-brief")
        return brief + tables.for_notebook(comparison_tables.differences(self))

    @property
    def truth(self) -> Truth:
        return self.a.truth

    @cached_property
    def only_a(self) -> Flags:
        """Per object, whether A found it at its threshold and B missed it at its own."""
        return self.a.matching.found(self.a.min_score) & self.b.matching.missed(self.b.min_score)

    @cached_property
    def only_b(self) -> Flags:
        """The same for B."""
        return Comparison(self.b, self.a).only_a

    @cached_property
    def overall(self) -> Group:
        return self._group(self.a.matching.counted, self._bands[0])

    @cached_property
    def by_class(self) -> dict[str, Group]:
        counted, labels = self.a.matching.counted, self.truth.labels
        return {
            name: self._group(counted & (labels == label), self._bands[0], label)
            for label, name in enumerate(self.truth.class_names)
        }

    @cached_property
    def by_size(self) -> dict[str, Group]:
        """Empty if sizes are unknown."""
        counted, (sizes, _) = self.a.matching.counted, self.a.matching.sizes
        return {
            SIZES[size]: self._group(counted & (sizes == size), band)
            for size, band in enumerate(self._bands[1:])
        }

    @cached_property
    def _bands(self) -> list["_Band"]:
        """All objects, and then each size."""
        return [_Band(*pair) for pair in zip(_rankings(self.a), _rankings(self.b), strict=True)]

    def _group(self, objects: Flags, band: "_Band", label: int | None = None) -> Group:
        pictures = np.unique(self.truth.picture[objects])
        names = ("AP", "AP50") if self.a.protocol == "coco" else ("AP",)
        return Group(
            int(objects.sum()),
            len(pictures),
            int(self.only_a[objects].sum()),
            int(self.only_b[objects].sum()),
            {name: band.difference(name, label, pictures) for name in names},
        )


def _rankings(evaluation: Evaluation) -> Iterator[Ranking]:
    if evaluation.protocol == "coco":
        return coco_rankings(evaluation.truth, evaluation.detections)[0]
    sizes = SIZES if evaluation.truth.in_pixels else ()
    return (voc_ranking(evaluation.matching, size) for size in (None, *sizes))


@dataclass(frozen=True, eq=False)
class _Band:
    """Both detectors on the objects of one size, or of all sizes."""

    a: Ranking
    b: Ranking

    def difference(self, figure: str, label: int | None, pictures: Integers) -> Difference | None:
        """For one class or the mean of all, whose objects lie in `pictures`."""
        classes = slice(None) if label is None else slice(label, label + 1)
        a, b = (mean_of_defined(side[figure][classes]) for side in self._as_given)
        if a is None or b is None:
            return None
        if len(pictures) < FEW_UNITS:
            return Difference(a, b, b - a, None, "too_few_pictures")
        unseen = self._unseen_variance(figure) if label is None else 0.0
        reach = max(
            margin(_variance(drawn[figure][:, classes]) + unseen, len(np.unique(unit_of[pictures])))
            for unit_of, drawn in self._resampled
        )
        low, high = max(b - a - reach, -1.0), min(b - a + reach, 1.0)
        finding: Finding = "could_be_chance"
        if abs(b - a) > reach + _ROUNDING:
            finding = "b_higher" if b > a else "a_higher"
        return Difference(a, b, b - a, (low, high), finding)

    def _unseen_variance(self, figure: str) -> float:
        """What resampling misses of the variance of the mean over classes.

        A class in one picture scores the same whenever it is drawn, yet it weighs as much as any
        other. So its distance from the mean stands in for its spread. With more pictures,
        resampling soon sees that spread itself, and this fades.
        """
        truth, wanted = self.a.truth, self.a.wanted
        count = len(truth.pictures)
        pairs = np.unique(truth.labels[wanted] * count + truth.picture[wanted])
        labels, pictures = np.unique(pairs // count, return_counts=True)
        a, b = (side[figure][labels] for side in self._as_given)
        return float(np.sum(((b - a - np.mean(b - a)) / pictures / len(labels)) ** 2))

    @cached_property
    def _as_given(self) -> list[dict[str, Floats]]:
        return [_figures(side.average_precisions()) for side in (self.a, self.b)]

    @cached_property
    def _resampled(self) -> list[tuple[Integers, dict[str, Floats]]]:
        """Drawing pictures, and cameras: each picture's unit, and (resamples, classes) of B - A."""
        truth = self.a.truth
        ways = [np.arange(len(truth.pictures), dtype=np.int64), truth.pictures.cameras[1]]
        rows = max(len(self.a.order), len(self.b.order), len(truth), len(truth.pictures))
        at_a_time = max(1, _ROWS_AT_A_TIME // max(rows, len(truth.class_names)))
        results = []
        for unit_of in filter(np.any, ways):
            batches = draws(int(unit_of.max()) + 1, PAIRED_RESAMPLES, at_a_time)
            by_picture = (times_drawn[:, unit_of] for times_drawn in batches)
            gaps = [self.b.resampled(drawn) - self.a.resampled(drawn) for drawn in by_picture]
            results.append((unit_of, _figures(np.concatenate(gaps, axis=1))))
        return results


def _figures(by_iou: Floats) -> dict[str, Floats]:
    return {"AP": by_iou.mean(axis=0), "AP50": by_iou[0]}


def _variance(by_class: Floats) -> float:
    """Of each resample's mean over the classes that it drew. One that drew none is left out."""
    return float(np.nanmean(by_class[~np.isnan(by_class).all(axis=1)], axis=1).var())
