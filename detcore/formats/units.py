"""Pixels or fractions: bringing both sides to one scale, and noticing when they are not on one."""

from pathlib import Path
from typing import Literal

import numpy as np

from detcore.boxes import Flags, Floats, Indices, convert
from detcore.evaluation import DetectionSet, Truth
from detcore.formats.files import quoted, refusal
from detcore.formats.pictures import files_named, picture_sizes, pictures_under
from detcore.formats.table import BoxTable, first_row
from detcore.wording import later, t

# Boxes may stick out of a picture a little, so fractions may pass 1.
LARGEST_FRACTION = 1.5
# A pattern is trusted only when this many boxes show it.
_ENOUGH = 10


def looks_like_fractions(boxes: Floats) -> bool:
    """All values are small, and not all are whole."""
    return bool(len(boxes) and boxes.max() <= LARGEST_FRACTION and (boxes % 1).any())


def known_sizes(table: BoxTable) -> Floats:
    """(pictures, 2), NaN where unknown. Some tools write 0 for that."""
    if table.sizes is None:
        return np.full((len(table.pictures), 2), np.nan)
    known = (np.isfinite(table.sizes) & (table.sizes > 0)).all(axis=1, keepdims=True)
    return np.where(known, table.sizes, np.nan)


def rescale(table: BoxTable, factors: Floats) -> None:
    """Multiply each box by its row of (N, 2) factors."""
    table.boxes = table.boxes * np.tile(factors, 2)


def settle_layout(table: BoxTable) -> Literal["xyxy", "xywh"]:
    """Leave the boxes in one of the two layouts that the evaluator takes, and say which."""
    if table.layout == "cxcywh":
        table.boxes, table.layout = convert(table.boxes, "cxcywh", "xywh"), "xywh"
    return table.layout


def scale_truth(table: BoxTable, images: Path | None) -> tuple[Floats | None, bool]:
    """The pictures' sizes, and whether the boxes could be left, or put, in pixels."""
    sizes = known_sizes(table)
    unknown = np.flatnonzero(np.isnan(sizes[:, 0]))
    if images is not None and len(unknown):
        texts = table.pictures.texts
        names = [texts[index] for index in unknown.tolist()]
        files = files_named(texts, pictures_under(images))
        sizes[unknown] = picture_sizes([files.get(name) for name in names])
    if not table.in_fractions and not looks_like_fractions(table.boxes):
        return (None if np.isnan(sizes).all() else sizes), True
    if (
        table.in_fractions
        and not np.isnan(sizes).all()
        and not np.isnan(sizes[table.picture]).any()
    ):
        rescale(table, sizes[table.picture])
        return sizes, True
    table.notes.append(
        later(
            "The labels are fractions of pictures whose sizes are not known, so size bands are "
            "not defined."
        )
    )
    return (sizes if table.in_fractions else None), False


def bring_to_truths_scale(table: BoxTable, truth: Truth, paired: Indices) -> Floats | None:
    """The (N, 2) factors used, if any. `paired` holds each picture's index in the truth, or -1."""
    sizes = _agreed_sizes(table, truth, paired)
    in_fractions = table.in_fractions or looks_like_fractions(table.boxes)
    if not len(table) or in_fractions != truth.in_pixels:
        return None
    if in_fractions and not table.in_fractions:
        if not len(truth) or truth.boxes.max() <= 2 * LARGEST_FRACTION:
            return None
        raise refusal(
            table.place(0),
            t(
                "{boxes} and all other boxes look like fractions of the picture, but the labels "
                "are in pixels. Multiply by each picture's width and height.",
                boxes=table.boxes[0].tolist(),
            ),
        )
    sizes[paired < 0] = 1  # These pictures are being left out.
    per_box = sizes[table.picture]
    if (row := first_row(np.isnan(per_box[:, 0]))) is not None:
        name = quoted(table.pictures.texts[table.picture[row]])
        raise refusal(
            table.place(row),
            t(
                "one side is in fractions and the other in pixels, and the size of {name} is not "
                "known. For YOLO files, give the folder of pictures with --images; otherwise "
                "write both sides in pixels.",
                name=name,
            ),
        )
    factors = per_box if in_fractions else 1 / per_box
    rescale(table, factors)
    return factors


def _agreed_sizes(table: BoxTable, truth: Truth, paired: Indices) -> Floats:
    stated = known_sizes(table)
    if truth.pictures.sizes is None:
        return stated
    labelled = np.vstack([truth.pictures.sizes, [np.nan, np.nan]])[np.maximum(paired, -1)]
    differs = (np.abs(stated - labelled) > 0.5).any(axis=1)
    if differs.any() and (row := first_row(differs[table.picture])) is not None:
        index = table.picture[row]
        name = quoted(table.pictures.texts[index])
        here, there = ("{:g} × {:g}".format(*size[index]) for size in (stated, labelled))
        raise refusal(
            table.place(row),
            t(
                "the picture {name} is {here} here, but {there} in the labels. Run the detector "
                "on the pictures that were labelled, or scale its boxes to that size.",
                name=name,
                here=here,
                there=there,
            ),
        )
    return np.where(np.isnan(labelled), stated, labelled)


def check_fit(table: BoxTable, rows: Indices, truth: Truth, found: DetectionSet) -> list[str]:
    """Refuse, or return a warning, where detections do not lie on the labelled pictures.

    `rows` holds each detection's row in the table. Labels that do not fit their own stated sizes
    show that those sizes mean nothing, and then there is no verdict.
    """
    sizes = truth.pictures.sizes
    if sizes is None or not truth.in_pixels or not len(found):
        return []
    if (_centres_outside(truth.boxes, sizes[truth.picture])).any():
        return []
    # A few thousand, evenly spread, show a pattern as well as all of them.
    step = len(found) // 5000 + 1
    boxes, limits, rows = found.boxes[::step], sizes[found.picture[::step]], rows[::step]
    outside = _centres_outside(boxes, limits)
    if (first := first_row(outside)) is None:
        return []
    place, size = table.place(int(rows[first])), "{:g} × {:g}".format(*limits[first])
    if _is_pattern(outside):
        raise refusal(
            place,
            t(
                "this box lies outside its {size} picture, as {mean:.0%} of the detections do. "
                "They were probably made at another picture size: scale them to the labelled one.",
                size=size,
                mean=outside.mean(),
            ),
        )
    return [
        later(
            "Warning: some detections lie outside their picture ({place}; {size}). If they were "
            "made at another picture size, scale them to the labelled one.",
            place=place,
            size=size,
        )
    ]


def _centres_outside(boxes: Floats, sizes: Floats) -> Flags:
    beyond = boxes[:, :2] + boxes[:, 2:] > 2 * sizes
    outside: Flags = beyond[:, 0] | beyond[:, 1]
    return outside


def _is_pattern(flags: Flags) -> bool:
    return bool(flags.sum() >= _ENOUGH and flags.mean() > 0.2)
