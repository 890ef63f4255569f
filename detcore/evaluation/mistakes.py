"""A name for each mistake, which classes get mixed up, and the pictures with the most mistakes."""

from enum import IntEnum
from typing import NamedTuple

import numpy as np

from detcore.evaluation.claims import claim
from detcore.evaluation.dataset import Integers
from detcore.evaluation.matching import Matching
from detcore.evaluation.ordering import places, tally
from detcore.evaluation.pairs import Pairs, joined, overlapping
from detcore.evaluation.protocols import as_measured, reachable
from detcore.wording import later, t

NEARBY_IOU = 0.1  # below this overlap a box is not about that object at all


class Verdict(IntEnum):
    """What became of one detection."""

    CORRECT = 0
    SLOPPY = 1
    DUPLICATE = 2
    WRONG_CLASS = 3
    NOTHING_THERE = 4
    IGNORED = 5
    BELOW_THRESHOLD = 6

    @property
    def wording(self) -> str:
        return t(WORDING[self.name.lower()])


WORDING = {
    "correct": later("correct"),
    "sloppy": later("sloppy"),
    "duplicate": later("duplicate"),
    "wrong_class": later("wrong class"),
    "nothing_there": later("nothing there"),
    "ignored": later("ignored"),
    "below_threshold": later("below the threshold"),
    "missed": later("missed"),
}
FALSE_ALARMS = (Verdict.SLOPPY, Verdict.DUPLICATE, Verdict.WRONG_CLASS, Verdict.NOTHING_THERE)

# Explanations of a false alarm from weakest to strongest, indexed by 2·fits + same class.
_EXPLANATIONS = np.array(
    [Verdict.WRONG_CLASS, Verdict.SLOPPY, Verdict.WRONG_CLASS, Verdict.DUPLICATE], dtype=np.int64
)


class PictureMistakes(NamedTuple):
    picture: int
    name: str
    tp: int
    fp: int
    fn: int


class Mistakes:
    """Why each false alarm is one. The first explanation that applies is given:

    1. duplicate: it fits an object of its class, which a better box has claimed;
    2. wrong class: it fits an object of another class;
    3. sloppy: it is near an object of its class (IoU ≥ 0.1), without fitting;
    4. wrong class: it is near an object of another class only;
    5. nothing there.

    Per detection, `verdicts` holds the `Verdict`, `about` the row of the object that it concerns
    (or -1), and `iou` the overlap with that object (or 0).
    """

    def __init__(self, matching: Matching) -> None:
        self.matching = matching
        count = len(matching.detections)
        self.verdicts = np.full(count, Verdict.NOTHING_THERE, dtype=np.int64)
        self.verdicts[matching.correct] = Verdict.CORRECT
        self.verdicts[matching.ignored] = Verdict.IGNORED
        self.about = matching.claimed.copy()
        self.iou = np.zeros(count)
        self._strength = np.zeros(count)
        measured = as_measured(matching.truth, matching.detections, matching.protocol)
        batches = overlapping(*measured, min(NEARBY_IOU, matching.match_iou), same_class=False)
        self._mix_ups = joined(self._explain(batch) for batch in batches)

    def _explain(self, pairs: Pairs) -> Pairs:
        """Keep each false alarm's strongest explanation. Returns the fits on other classes."""
        matching = self.matching
        claims = pairs.take(matching.claimed[pairs.detection] == pairs.object)
        self.iou[claims.detection] = claims.iou

        pairs = pairs.take(
            matching.false_alarm[pairs.detection] & ~matching.truth.crowd[pairs.object]
        )
        same = matching.detections.labels[pairs.detection] == matching.truth.labels[pairs.object]
        fits = pairs.iou >= reachable(matching.match_iou)
        kind = 2 * fits + same
        strength = 2 * kind + pairs.iou
        np.maximum.at(self._strength, pairs.detection, strength)
        strongest = strength == self._strength[pairs.detection]
        best = pairs.take(strongest)
        self.verdicts[best.detection] = _EXPLANATIONS[kind[strongest]]
        self.about[best.detection] = best.object
        self.iou[best.detection] = best.iou
        return pairs.take(fits & ~same)

    def at(self, min_score: float = 0.0) -> Integers:
        """The verdicts, with `BELOW_THRESHOLD` for detections that are not shown."""
        shown = self.matching.detections.scores >= min_score
        return np.where(shown, self.verdicts, Verdict.BELOW_THRESHOLD.value)

    def tally(self, min_score: float = 0.0) -> dict[str, int]:
        """How many of each kind. The first four add up to FP, and `missed` is FN."""
        totals = tally(self.at(min_score), len(Verdict))
        kinds = {verdict.name.lower(): int(totals[verdict]) for verdict in FALSE_ALARMS}
        return {**kinds, "missed": int(np.count_nonzero(self.matching.missed(min_score)))}

    def confusion_cells(self, min_score: float = 0.0) -> Integers:
        """The confusion matrix's non-zero cells, as rows of true class, detected class and count.

        The index after the last class means nothing. A false alarm that fits a missed object of
        another class takes it, best score first, so each object and each box is in one cell.
        """
        matching = self.matching
        true, detected = matching.truth.labels, matching.detections.labels
        nothing = len(matching.truth.class_names)
        missed, alarms = matching.missed(min_score), matching.false_alarms(min_score)
        pairs = self._mix_ups.take(alarms[self._mix_ups.detection] & missed[self._mix_ups.object])
        mixed = claim(
            pairs,
            np.ones_like(pairs.object),
            turn=places(matching.order),
            ignored=np.zeros_like(true),
            shared=np.zeros_like(missed),
        )
        taken_for = np.where(missed, nothing, true)
        taken_for[mixed.object] = detected[mixed.detection]
        alarms[mixed.detection] = False
        side = nothing + 1
        objects = (true * side + taken_for)[matching.counted]
        cells = np.concatenate([objects, nothing * side + detected[alarms]])
        cells, counts = np.unique(cells, return_counts=True)
        return np.stack([cells // side, cells % side, counts], axis=1)

    def confusion(self, min_score: float = 0.0) -> Integers:
        """(C + 1, C + 1): true classes down, detected classes across, and nothing last."""
        side = len(self.matching.truth.class_names) + 1
        matrix = np.zeros((side, side), dtype=np.int64)
        true, detected, counts = self.confusion_cells(min_score).T
        matrix[true, detected] = counts
        return matrix

    def worst_pictures(self, min_score: float = 0.0, count: int = 6) -> list[PictureMistakes]:
        """Up to `count` pictures with mistakes, by falling FP + FN."""
        truth, detections = self.matching.truth, self.matching.detections
        table = self.matching.table(
            min_score, truth.picture, detections.picture, len(truth.pictures)
        )
        mistakes = table[:, 1] + table[:, 2]
        return [
            PictureMistakes(picture, truth.pictures.names[picture], *table[picture].tolist())
            for picture in np.argsort(-mistakes, kind="stable")[:count].tolist()
            if mistakes[picture]
        ]


def verdicts(matching: Matching, min_score: float = 0.0) -> Integers:
    """A `Verdict` for each detection. The missed objects are `matching.missed(min_score)`."""
    return Mistakes(matching).at(min_score)
