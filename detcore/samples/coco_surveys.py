"""A detector's answers on labelled COCO photographs. The book has the labels, not the pictures."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

import msgspec
import numpy as np

from detcore.detectors import Card
from detcore.detectors.cards import Input, Output, Selection
from detcore.samples import packing, shelf
from detcore.samples.catalogue import CATALOGUE, COCO_LABELS, CocoSurveyEntry
from detcore.samples.pictures import card
from detcore.wording import InputError, t

if TYPE_CHECKING:
    from detcore.evaluation import DetectionSet, Truth


class Recipe(msgspec.Struct):
    """All that shapes a survey's answers."""

    sha256: str
    classes: tuple[str, ...]
    input: Input
    output: Output
    selection: Selection
    tiles: int


@dataclass(frozen=True, eq=False)
class CocoSurvey:
    """Detections down to `min_score`. Those of a class that COCO lacks are set aside."""

    name: str
    model: str
    truth: "Truth"
    detections: "DetectionSet"
    min_score: float
    tiles: int


def coco_survey(name: str) -> CocoSurvey:
    """A plain build cannot run it again, so it is refused once its model or card has changed."""
    from detcore.formats import read_both

    entries = shelf.catalogue().coco_surveys
    shelf.check_listed(name, entries, t("survey"))
    entry, arrays = entries[name], shelf.recording(name, "coco")
    if msgspec.json.decode(str(arrays["made_with"]), type=Recipe) != recipe(
        entry, card(entry.model)
    ):
        raise InputError(
            t(
                "The survey {name!r} was recorded with other weights or settings. Record it again "
                "with `detcore check --update --large-models`, or take it out of {file} and of "
                "the pages that use it.",
                name=name,
                file=CATALOGUE,
            )
        )
    found, pictures = (
        packing.unpack_detections(arrays),
        packing.picture_of_each_row(arrays["counts"]),
    )
    by_picture = [found.take(np.flatnonzero(pictures == at)) for at in range(len(arrays["counts"]))]
    truth, detections = read_both(shelf.recordings_folder() / COCO_LABELS, by_picture)
    return CocoSurvey(name, entry.model, truth, detections, entry.min_score, entry.tiles)


def recipe(entry: CocoSurveyEntry, model: Card) -> Recipe:
    if not (sha256 := model.weights.sha256):
        raise InputError(t("{path}: a survey needs weights.sha256.", path=model.path))
    selection = msgspec.structs.replace(model.selection, min_score=entry.min_score)
    return Recipe(sha256, model.classes, model.input, model.output, selection, entry.tiles)
