"""A graph's raw outputs, read as boxes in pixels and a score for each class."""

from collections.abc import Mapping
from functools import cache

import numpy as np
from numpy.typing import ArrayLike

from detcore.anchors import decode, ssd_anchors
from detcore.boxes import Floats
from detcore.detections import Candidates
from detcore.detectors.cards import Card, MisfitError
from detcore.wording import t

_anchors = cache(ssd_anchors)
# A box may hang over the picture's edge, but a typical one does not reach this many sides away.
_LARGEST_TYPICAL_FRACTION = 4


def candidates_from(
    card: Card, outputs: Mapping[str, ArrayLike], width: int, height: int
) -> Candidates:
    """Every guess that the graph made for a picture of `width` × `height`. None is clipped."""
    raw_boxes, raw_scores = boxes_and_scores(card, outputs)
    scores = _class_scores(card, raw_scores)
    corners = _corners(card, raw_boxes, confident=scores >= card.selection.min_score)
    return Candidates(corners * np.tile(_unit(card, width, height), 2), scores, card.classes)


def boxes_and_scores(card: Card, outputs: Mapping[str, ArrayLike]) -> tuple[Floats, Floats]:
    """The raw boxes (N, 4) and scores (N, columns), checked against the card."""
    output, columns = card.output, card.score_columns
    score_keys = "classes, output.skip_columns, output.transposed"
    if output.boxes == output.scores:
        both = _rows(card, outputs, output.boxes, 4 + columns, score_keys)
        return both[:, :4], both[:, 4:]
    boxes = _rows(card, outputs, output.boxes, 4, "output.boxes, output.transposed")
    scores = _rows(card, outputs, output.scores, columns, score_keys)
    if len(boxes) != len(scores):
        expected = t("scores for {count} boxes", count=len(boxes))
        raise MisfitError(card, "output.scores", expected=expected, found=str(len(scores)))
    return boxes, scores


def letterbox_size(width: int, height: int, frame: tuple[int, int]) -> tuple[int, int]:
    """The largest size with the picture's shape that fits in `frame`.

    >>> letterbox_size(1280, 720, (640, 640))
    (640, 360)
    """
    scale = min(frame[0] / width, frame[1] / height)
    return max(round(width * scale), 1), max(round(height * scale), 1)


def _rows(card: Card, outputs: Mapping[str, ArrayLike], name: str, width: int, key: str) -> Floats:
    if name not in outputs:
        expected = t("an output named {name!r}", name=name)
        raise MisfitError(card, "[output]", expected=expected, found=str(list(outputs)))
    given = np.asarray(outputs[name], dtype=np.float64)
    values = given.swapaxes(-1, -2) if card.output.transposed and given.ndim > 1 else given
    if values.ndim < 2 or values.shape[-1] != width or (values.ndim > 2 and len(values) != 1):
        shape = f"(1, {width}, N)" if card.output.transposed else f"(1, N, {width})"
        expected = t("{name!r} of shape {shape}", name=name, shape=shape)
        raise MisfitError(card, key, expected=expected, found=str(given.shape))
    if not np.isfinite(values).all():
        expected = t("finite numbers in {name!r}", name=name)
        raise MisfitError(card, "[input]", expected=expected, found="NaN / inf")
    return values.reshape(-1, width)


def _class_scores(card: Card, raw: Floats) -> Floats:
    scores: Floats
    if card.output.activation == "sigmoid":
        scores = 1 / (1 + np.exp(np.minimum(-raw, 700)))  # exp overflows soon after 700
    elif card.output.activation == "softmax":
        powers = np.exp(raw - raw.max(axis=1, keepdims=True))
        scores = powers / powers.sum(axis=1, keepdims=True)
    else:
        # A graph's own float32 sigmoid can land a hair outside.
        if raw.size and not -1e-4 < raw.min() <= raw.max() < 1 + 1e-4:
            expected = t("scores from 0 to 1")
            found = f"{raw.min():.3g} … {raw.max():.3g}"
            raise MisfitError(card, "output.activation", expected=expected, found=found)
        scores = raw.clip(0, 1)
    return np.delete(scores, list(card.output.skip_columns), axis=1)


def _corners(card: Card, raw: Floats, confident: ArrayLike) -> Floats:
    """Boxes as x1, y1, x2, y2, still in the graph's units."""
    layout = card.output.box_format
    if layout == "ssd":
        if len(raw) != len(_anchors()):
            expected = t("{count} SSD anchors", count=len(_anchors()))
            raise MisfitError(card, "output.box_format", expected=expected, found=str(len(raw)))
        return decode(raw, _anchors())

    first, second = (raw[:, [1, 0]], raw[:, [3, 2]]) if layout == "yxyx" else np.hsplit(raw, 2)
    size = second if layout in ("xywh", "cxcywh") else second - first
    # Networks do invert a box that they have no faith in. A confident one means a wrong layout.
    wrong = (size < 0).any(axis=1) & np.any(confident, axis=1)
    if wrong.any():
        found = t("an inverted box") + f" {raw[wrong][0].round(3).tolist()}"
        raise MisfitError(card, "output.box_format", expected=layout, found=found)
    size = size.clip(0)
    start = first - size / 2 if layout == "cxcywh" else first
    corners = np.hstack([start, start + size])
    _check_units(card, corners)
    return corners


def _check_units(card: Card, corners: Floats) -> None:
    if not corners.any():
        return
    reach = np.median(corners[corners.any(axis=1), 2:].max(axis=1))
    units = "pixels" if reach > _LARGEST_TYPICAL_FRACTION else "fractions"
    # A graph that takes any size may be given a picture only a few pixels wide.
    may_be_tiny = units == "fractions" and card.input.resize == "graph"
    if units != card.output.box_units and not may_be_tiny:
        found = t("coordinates near {reach:.3g}", reach=reach)
        raise MisfitError(card, "output.box_units", expected=card.output.box_units, found=found)


def _unit(card: Card, width: int, height: int) -> Floats:
    """How many of the picture's pixels one of the graph's units spans, across and down."""
    picture = np.array([width, height], dtype=np.float64)
    frame = card.input.size if card.input.resize != "graph" and card.input.size else (width, height)
    filled = letterbox_size(width, height, frame) if card.input.resize == "letterbox" else frame
    per_frame_pixel = picture / filled
    return per_frame_pixel if card.output.box_units == "pixels" else per_frame_pixel * frame
