"""A graph's raw outputs, read as boxes in pixels and a score for each class."""

from collections.abc import Mapping
from functools import cache

import numpy as np
from numpy.typing import ArrayLike

from detcore.anchors import decode, ssd_anchors
from detcore.boxes import Floats
from detcore.detections import Candidates
from detcore.detectors import misreadings
from detcore.detectors.cards import Card, MisfitError
from detcore.detectors.framing import frame_for
from detcore.wording import t

Outputs = Mapping[str, ArrayLike]

_anchors = cache(ssd_anchors)


def candidates_from(card: Card, outputs: Outputs, width: int, height: int) -> Candidates:
    """Every guess that the graph made for a picture of `width` × `height`. None is clipped."""
    raw_boxes, raw_scores = boxes_and_scores(card, outputs)
    if card.output.labels:
        raw_boxes, scores = _spread_over_classes(card, raw_boxes, raw_scores)
    else:
        scores = _class_scores(card, raw_boxes, raw_scores)
    scores = np.delete(scores, list(card.output.skip_columns), axis=1)

    size, filled, corner = np.tile(frame_for(card.input, width, height), 2)
    whole_frame = size if card.output.box_units == "pixels" else np.ones(4)
    corners = _corners(card, raw_boxes, scores, whole_frame)
    per_frame_pixel = np.tile([width, height], 2) / filled
    boxes = corners * (per_frame_pixel * (size / whole_frame)) - corner * per_frame_pixel
    return Candidates(boxes, scores, card.classes)


def boxes_and_scores(card: Card, outputs: Outputs) -> tuple[Floats, Floats]:
    """The raw boxes (N, 4) and scores (N, columns), checked against the card.

    With `labels`, the two columns are a score and a class number.
    """
    output = card.output
    if output.labels:
        parts = [(output.scores, 1), (output.labels, 1)]
    else:
        parts = [(output.scores, output.objectness + card.score_columns)]
    widths = {output.boxes: 4}
    for name, width in [*parts, (output.scores, output.extra_columns)]:
        widths[name] = widths.get(name, 0) + width
    tables = {name: _rows(card, outputs, name, width) for name, width in widths.items()}

    count = len(tables[output.boxes])
    if others := {len(table) for table in tables.values()} - {count}:
        expected = t("scores for {count} boxes", count=count)
        raise MisfitError(card, "output.scores", expected=expected, found=str(others.pop()))
    columns = []
    for name, width in [(output.boxes, 4), *parts]:
        columns.append(tables[name][:, :width])
        tables[name] = tables[name][:, width:]
    return columns[0], np.hstack(columns[1:])


def _rows(card: Card, outputs: Outputs, name: str, width: int) -> Floats:
    if name not in outputs:
        expected = t("an output named {name!r}", name=name)
        raise MisfitError(card, "[output]", expected=expected, found=str(list(outputs)))
    given = np.asarray(outputs[name], dtype=np.float64)
    values = given.swapaxes(-1, -2) if card.output.transposed and given.ndim > 1 else given
    if width == 1 and card.output.labels and given.squeeze().ndim < 2:
        values = given.reshape(-1, 1)  # a plain list of scores, or of class numbers
    if values.ndim < 2 or values.shape[-1] != width or (values.ndim > 2 and len(values) != 1):
        raise _shape_misfit(card, name, width, given)
    if not np.isfinite(values).all():
        expected = t("finite numbers in {name!r}", name=name)
        raise MisfitError(card, "[input]", expected=expected, found="NaN / inf")
    return values.reshape(-1, width)


def _shape_misfit(card: Card, name: str, width: int, given: Floats) -> MisfitError:
    output = card.output
    rows = given[0] if given.ndim == 3 else given
    if output.is_joint and misreadings.holds_class_numbers(rows):
        return misreadings.class_numbers_misfit(card, rows)
    shape = f"(1, {width}, N)" if output.transposed else f"(1, N, {width})"
    expected = t("{name!r} of shape {shape}", name=name, shape=shape)
    keys = "classes, output.objectness, output.labels, output.skip_columns, output.extra_columns"
    keys = keys if name == output.scores else "output.boxes, output.labels"
    return MisfitError(
        card, f"{keys}, output.transposed", expected=expected, found=str(given.shape)
    )


def _class_scores(card: Card, boxes: Floats, raw: Floats) -> Floats:
    misreadings.check_class_scores(card, boxes, raw)
    scores = _activated(card, raw)
    misreadings.check_objectness(card, scores)
    return scores[:, :1] * scores[:, 1:] if card.output.objectness else scores


def _spread_over_classes(card: Card, boxes: Floats, raw: Floats) -> tuple[Floats, Floats]:
    """Rows of one score and one class number, as a score for every class of each distinct box."""
    scores, numbers = _activated(card, raw[:, :1])[:, 0], raw[:, 1]
    real = boxes.any(axis=1) & (scores > 0)  # the other rows only pad the list to its length
    boxes, scores, numbers = boxes[real], scores[real], numbers[real]
    if unknown := set(numbers.tolist()) - set(range(card.score_columns)):
        expected = t("class numbers from 0 to {last}", last=card.score_columns - 1)
        keys = "classes, output.labels, output.skip_columns"
        raise MisfitError(card, keys, expected=expected, found=f"{max(unknown):g}")
    # A graph that lists its best pairs of box and class repeats a box for its second class.
    _, first, twin = np.unique(boxes, axis=0, return_index=True, return_inverse=True)
    table = np.zeros((len(boxes), card.score_columns))
    np.maximum.at(table, (first[twin], numbers.astype(np.int64)), scores)
    return boxes[np.sort(first)], table[np.sort(first)]


def _activated(card: Card, raw: Floats) -> Floats:
    misreadings.check_activation(card, raw)
    scores: Floats
    if card.output.activation == "sigmoid":
        scores = 1 / (1 + np.exp(np.minimum(-raw, 700)))  # exp overflows soon after 700
    elif card.output.activation == "softmax":
        powers = np.exp(raw - raw.max(axis=1, keepdims=True))
        scores = powers / powers.sum(axis=1, keepdims=True)
    else:
        scores = raw.clip(0, 1)
    return scores


def _corners(card: Card, raw: Floats, scores: Floats, whole_frame: Floats) -> Floats:
    """Boxes as x1, y1, x2, y2, still in the graph's units."""
    layout = card.output.box_format
    if layout == "ssd":
        if len(raw) != len(_anchors()):
            expected = t("{count} SSD anchors", count=len(_anchors()))
            raise MisfitError(card, "output.box_format", expected=expected, found=str(len(raw)))
        return decode(raw, _anchors())

    # The signs of a wrong layout are in confident boxes. An exporter's layout is not in doubt.
    confident = (scores >= card.selection.min_score).any(axis=1) & (not card.is_implied)
    first, second = (raw[:, [1, 0]], raw[:, [3, 2]]) if layout == "yxyx" else np.hsplit(raw, 2)
    size = second if layout in ("xywh", "cxcywh") else second - first
    # Networks do invert a box that they have no faith in. A confident one means a wrong layout.
    wrong = (size < 0).any(axis=1) & confident
    if wrong.any():
        found = t("an inverted box") + f" {raw[wrong][0].round(3).tolist()}"
        raise MisfitError(card, "output.box_format", expected=layout, found=found)
    size = size.clip(0)
    start = first - size / 2 if layout == "cxcywh" else first
    corners = np.hstack([start, start + size])
    misreadings.check_units(card, corners)
    misreadings.check_sizes(card, raw / whole_frame, corners[confident] / whole_frame)
    return corners
