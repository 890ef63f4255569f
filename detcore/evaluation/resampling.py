"""How far the figures could move on another set like this one: 95% bootstrap intervals.

Objects in one picture share its light and traffic, and one camera's frames are near-copies. So what
is drawn again and again is whole pictures, and whole cameras where folders name several.

Resampling alone can be too sure: a few cameras may agree by luck, and two correct boxes out of two
give 100% every time. So an interval is widened to cover the pictures' interval, and Wilson's.
"""

import math
import random
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Literal

import numpy as np

from detcore.evaluation.dataset import Flags, Floats, Integers, Pictures
from detcore.evaluation.matching import Matching
from detcore.evaluation.ordering import tally

RESAMPLES = 1000
LEVEL = 0.95
_Z = 1.959964  # that share of a normal distribution lies within this many standard deviations
FEW_UNITS = 10  # with fewer pictures or cameras than this, an interval may be too narrow

Interval = tuple[float, float]
Unit = Literal["pictures", "cameras"]


@dataclass(frozen=True)
class Intervals:
    """Each interval is None where the figure is undefined, or there is only one unit to draw."""

    precision: Interval | None
    recall: Interval | None
    f1: Interval | None
    unit: Unit
    units: int


def intervals(matching: Matching, min_score: float = 0.0) -> Intervals:
    """Intervals for precision, recall and F1 at one threshold."""
    return intervals_at_each(matching, [min_score])[0]


def intervals_at_each(matching: Matching, min_scores: Sequence[float]) -> list[Intervals]:
    """The same for several thresholds, from the same draws."""
    if not min_scores:
        return []
    truth, detections, pictures = matching.truth, matching.detections, matching.truth.pictures
    table = np.hstack(
        [
            matching.table(score, truth.picture, detections.picture, len(pictures))
            for score in min_scores
        ]
    )
    cameras = len(pictures.cameras[0])
    unit: Unit = "cameras" if cameras > 1 else "pictures"
    units = cameras if cameras > 1 else len(pictures)
    totals = table.sum(axis=0).reshape(-1, 3).tolist()
    drawn = _resampled(table, pictures).reshape(len(min_scores), 3, 2, RESAMPLES)
    results = []
    for (tp, fp, fn), (tps, fps, fns) in zip(totals, drawn, strict=True):
        # F1 is not a share of anything, but it rises with this one.
        agreed = _spread(tp, fp + fn, tps, fps + fns)
        f1 = agreed and (2 * agreed[0] / (1 + agreed[0]), 2 * agreed[1] / (1 + agreed[1]))
        precision, recall = _spread(tp, fp, tps, fps), _spread(tp, fn, tps, fns)
        results.append(Intervals(precision, recall, f1, unit, units))
    return results


def recall_interval(
    matching: Matching, min_score: float = 0.0, *, objects: Flags | None = None
) -> Interval | None:
    """The interval for recall among the objects that a mask picks."""
    truth = matching.truth
    chosen = matching.counted if objects is None else matching.counted & objects
    outcomes = matching.found(min_score), matching.missed(min_score)
    table = np.stack(
        [tally(truth.picture[chosen & flags], len(truth.pictures)) for flags in outcomes], axis=1
    )
    (tp, fn), (tps, fns) = table.sum(axis=0).tolist(), _resampled(table, truth.pictures)
    return _spread(tp, fn, tps, fns)


def _resampled(by_picture: Integers, pictures: Pictures) -> Floats:
    """(columns, 2, RESAMPLES): each column's totals when drawing pictures, and cameras."""
    cameras, camera_of = pictures.cameras
    by_camera = np.zeros((len(cameras), by_picture.shape[1]), dtype=np.int64)
    np.add.at(by_camera, camera_of, by_picture)
    return np.stack([_resampled_totals(by_picture).T, _resampled_totals(by_camera).T], axis=1)


def _resampled_totals(table: Integers) -> Floats:
    """The table's column totals in each resample of its rows; all zero with fewer than two."""
    count = len(table)
    if count < 2:
        return np.zeros((RESAMPLES, table.shape[1]))
    values = table.astype(np.float64)
    batches = draws(count, RESAMPLES, max(1, (1 << 16) // count))
    return np.concatenate([times_drawn.astype(np.float64) @ values for times_drawn in batches])


def draws(count: int, resamples: int, at_a_time: int) -> Iterator[Integers]:
    """How often each resample draws each of `count` units, as (at most `at_a_time`, `count`)."""
    # Python's seeded bytes are the same everywhere; NumPy's generators may change between versions.
    source = random.Random(0)
    for start in range(0, resamples, at_a_time):
        rounds = min(at_a_time, resamples - start)
        bits = np.frombuffer(source.randbytes(4 * rounds * count), dtype="<u4")
        drawn = (bits.astype(np.int64).reshape(rounds, count) * count) >> 32
        drawn += count * np.arange(rounds, dtype=np.int64)[:, None]
        yield tally(drawn.ravel(), rounds * count).reshape(rounds, count)


def margin(variance: float, units: int) -> float:
    """Half the width of Student's interval, from a figure's variance over resamples of `units`.

    Percentiles of the resamples would be too narrow with a few dozen units.

    >>> round(margin(10 / 11, units=11), 2)  # as in a table of t
    2.23
    """
    freedom = max(units, FEW_UNITS) - 1
    # The Cornish-Fisher series for Student's t.
    student = _Z + (_Z**3 + _Z) / (4 * freedom)
    student += (5 * _Z**5 + 16 * _Z**3 + 3 * _Z) / (96 * freedom**2)
    return student * math.sqrt(variance * (1 + 1 / freedom))


def _spread(right: int, wrong: int, rights: Floats, wrongs: Floats) -> Interval | None:
    """The interval for right / (right + wrong), given those totals under each way of drawing."""
    ends = []
    for part, whole in zip(rights, rights + wrongs, strict=True):
        shares = np.sort(part[whole > 0] / whole[whole > 0]).tolist()
        if shares:
            tail = int(len(shares) * (1 - LEVEL) / 2)
            ends += [shares[tail], shares[-1 - tail]]
    if not ends:
        return None
    return min(*ends, _wilson_low(right, wrong)), max(*ends, 1 - _wilson_low(wrong, right))


def _wilson_low(right: int, wrong: int) -> float:
    """The low end of Wilson's interval, which takes every box to be independent."""
    margin = _Z * math.sqrt(right * wrong / (right + wrong) + _Z * _Z / 4)
    return max(0.0, (right + _Z * _Z / 2 - margin) / (right + wrong + _Z * _Z))
