"""From thousands of candidates to a few detections, by the rules in a card."""

from dataclasses import replace

import numpy as np
from msgspec import structs

from detcore.boxes import Indices, area, clip
from detcore.detections import Candidates, Detections
from detcore.detectors.cards import Card
from detcore.suppression import nms


def select(
    card: Card, candidates: Candidates, width: int, height: int, *, min_score: float | None = None
) -> Detections:
    """Best class, minimum score, NMS if the card asks for it, and clipping. Best first."""
    floor = card.selection.min_score if min_score is None else min_score
    likely = candidates.best_class().above(floor)
    # Clipped first, so that no two boxes in the result overlap by more than the limit.
    likely = replace(likely, boxes=clip(likely.boxes, width, height))
    likely = likely.take(area(likely.boxes) > 0)  # one in a letterbox's padding is on nothing
    if card.selection.nms and not card.selection.duplicate_weight:
        return without_duplicates(card, likely)
    if card.selection.nms:
        likely = _duplicates_lowered(card, likely).above(floor)
    return likely.take(np.argsort(-likely.scores, kind="stable"))


def without_duplicates(card: Card, detections: Detections) -> Detections:
    """NMS within each of the card's groups of classes."""
    return detections.take(_survivors(card, detections))


def _duplicates_lowered(card: Card, detections: Detections) -> Detections:
    """A box that NMS would remove keeps a share of its score.

    At a threshold for counting it is gone. Far below that it still earns AP, as the second guess
    sometimes has the better fit or the right class.
    """
    weights = np.full(len(detections), card.selection.duplicate_weight)
    weights[_survivors(card, detections)] = 1
    return replace(detections, scores=detections.scores * weights)


def _survivors(card: Card, detections: Detections) -> Indices:
    # A card that finds phrases has no classes until it is given some.
    named = card if card.classes else structs.replace(card, classes=detections.class_names)
    groups = suppression_groups(named)[detections.labels]
    limit = card.selection.iou_limit
    return nms(detections.boxes, detections.scores, labels=groups, iou_limit=limit)


def suppression_groups(card: Card) -> Indices:
    """A number for each class. Boxes suppress each other when their classes share one.

    Classes that can name the same object, such as Car and Vehicle, share a number.
    """
    if not card.selection.per_class:
        return np.zeros(len(card.classes), dtype=np.int64)
    groups = np.arange(len(card.classes), dtype=np.int64)
    for names in card.selection.overlapping:
        members = [card.classes.index(name) for name in names]
        groups[members] = min(members, default=0)
    return groups
