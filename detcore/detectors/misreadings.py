"""Signs, in a graph's numbers, that another reading fits them and the card's does not.

A wrong card often gives tensors of the right shape, and detections that look possible.
"""

import numpy as np

from detcore.boxes import Flags, Floats
from detcore.detectors.cards import Card, MisfitError
from detcore.wording import t

# A box may hang over the picture's edge, but a typical one does not reach this many sides away.
_LARGEST_TYPICAL_FRACTION = 4
_OVERHANG = 0.05  # of the frame's side
# With fewer than these, a pattern may be chance.
_SEVERAL, _MANY, _DENSE = 3, 50, 1000


def holds_class_numbers(rows: Floats) -> bool:
    """Whether `rows` can be read as a box, a score and a class number."""
    if rows.shape[1:] != (6,):
        return False
    scores, numbers = rows[:, 4], rows[:, 5]
    return bool(((scores >= 0) & (scores <= 1) & _is_counting_number(numbers)).all())


def class_numbers_misfit(card: Card, rows: Floats) -> MisfitError:
    """The refusal of a card that expects class scores in `rows`, with the keys that do fit."""
    keys = [f'labels = "{card.output.scores}"', "transposed = false", 'activation = "none"']
    keys += ['box_format = "xyxy"'] if _may_be_corners(rows) else []
    keys += ["objectness = false"] if card.output.objectness else []
    found = t("rows of a box, a score and a class number")
    return MisfitError(card, keys, expected=t("a score for each class"), found=found)


def check_class_scores(card: Card, boxes: Floats, raw: Floats) -> None:
    """Refuse class numbers in a column that the card takes for scores."""
    if not raw.size or card.is_implied:
        return
    whole = raw[:, _is_counting_number(raw[0])]
    whole = whole[:, _is_counting_number(whole).all(axis=0)]
    if not whole.size or not (raw % 1).any():
        return
    # Beside an objectness, a class score of exactly 1 is usual.
    has_numbers = whole.any() and not card.output.objectness
    # Zeros alone may be true scores, but not in a long list that is sorted by score.
    is_ranking = len(raw) >= _MANY and not whole.any() and (np.diff(raw[:, 0]) <= 0).all()
    rows = np.hstack([boxes, raw])
    if (has_numbers or is_ranking) and card.output.is_joint and holds_class_numbers(rows):
        raise class_numbers_misfit(card, rows)
    if has_numbers and len(raw) >= _SEVERAL:
        expected, found = t("a score for each class"), t("a column of class numbers")
        raise MisfitError(card, "output.labels", expected=expected, found=found)


def check_activation(card: Card, raw: Floats) -> None:
    """Refuse logits that are taken for scores, and scores that are taken for logits."""
    if not raw.any():
        return
    low, high = raw.min(), raw.max()
    are_scores = -1e-4 < low <= high < 1 + 1e-4  # a float32 sigmoid can land a hair outside
    found = f"{low:.3g} … {high:.3g}"
    if card.output.activation == "none" and not are_scores:
        raise MisfitError(card, "output.activation", expected=t("scores from 0 to 1"), found=found)
    if card.output.activation != "none" and are_scores and raw.size >= _MANY:
        raise MisfitError(card, ['activation = "none"'], expected=t("logits"), found=found)


def check_objectness(card: Card, scores: Floats) -> None:
    """Refuse a skipped objectness: without it, much of the empty background has a likely class."""
    output = card.output
    skips_first = 0 in output.skip_columns and not output.objectness
    if not skips_first or output.activation == "softmax" or len(scores) < _DENSE:
        return
    if np.mean((scores[:, 0] < 0.01) & (scores.max(axis=1) > 0.5)) > 0.25:
        expected, found = t("no class in score column 0"), t("an objectness")
        raise MisfitError(card, "output.objectness", expected=expected, found=found)


def check_units(card: Card, corners: Floats) -> None:
    if not corners.any():
        return
    reach = np.median(corners[corners.any(axis=1), 2:].max(axis=1))
    units = "pixels" if reach > _LARGEST_TYPICAL_FRACTION else "fractions"
    # A graph that takes any size may be given a picture only a few pixels wide.
    may_be_tiny = units == "fractions" and card.input.resize == "graph"
    if units != card.output.box_units and not may_be_tiny:
        found = t("coordinates near {reach:.3g}", reach=reach)
        raise MisfitError(card, "output.box_units", expected=card.output.box_units, found=found)


def check_sizes(card: Card, raw: Floats, confident: Floats) -> None:
    """Refuse corners that are taken for sizes. The boxes are in fractions of the frame.

    As corners, all the `raw` boxes lie in the frame. As the card has them, `confident` ones do not.
    """
    if (
        card.output.box_format in ("xywh", "cxcywh")
        and not _lie_in_frame(confident)
        and raw.any(axis=1).sum() >= _SEVERAL
        and _may_be_corners(raw)
        and _lie_in_frame(raw)
    ):
        expected = card.output.box_format
        raise MisfitError(card, "output.box_format", expected=expected, found=t("two corners"))


def _is_counting_number(values: Floats) -> Flags:
    is_counting: Flags = values == np.rint(values).clip(0)
    return is_counting


def _may_be_corners(rows: Floats) -> bool:
    return bool((rows[:, 2:4] >= rows[:, :2]).all())


def _lie_in_frame(corners: Floats) -> bool:
    return bool((np.abs(corners - 0.5) <= 0.5 + _OVERHANG).all())
