"""A detector's answers on labelled COCO photographs. The book has the labels, not the pictures."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np

from detcore.samples import packing, shelf, stamps
from detcore.samples.catalogue import COCO_LABELS
from detcore.samples.networks import Cost
from detcore.samples.pictures import card
from detcore.wording import t

if TYPE_CHECKING:
    from detcore.evaluation import DetectionSet, Truth


@dataclass(frozen=True, eq=False)
class CocoSurvey:
    """Detections down to `min_score`. Those of a class that COCO lacks are set aside."""

    name: str
    model: str
    truth: "Truth"
    detections: "DetectionSet"
    min_score: float
    tiles: int
    cost: Cost


def coco_survey(name: str) -> CocoSurvey:
    """A plain build cannot run it again, so it is refused once its model or card has changed."""
    from detcore.formats import read_both

    entries = shelf.catalogue().coco_surveys
    shelf.check_listed(name, entries, t("survey"))
    entry, arrays = entries[name], shelf.recording(name, "coco")
    stamps.check(name, arrays, card(entry.model), entry)
    found, pictures = (
        packing.unpack_detections(arrays),
        packing.picture_of_each_row(arrays["counts"]),
    )
    by_picture = [found.take(np.flatnonzero(pictures == at)) for at in range(len(arrays["counts"]))]
    truth, detections = read_both(shelf.recordings_folder() / COCO_LABELS, by_picture)
    cost = Cost.of(arrays)
    return CocoSurvey(name, entry.model, truth, detections, entry.min_score, entry.tiles, cost)
