"""Faults within one file that would otherwise give a plausible wrong figure."""

import numpy as np

from detcore.boxes import Layout
from detcore.formats import files
from detcore.formats.files import check_box_count, check_limit, refusal
from detcore.formats.table import BoxTable, first_row
from detcore.wording import t

COLUMNS: dict[Layout, str] = {
    "xyxy": "xmin, ymin, xmax, ymax",
    "xywh": "x, y, width, height",
    "cxcywh": "x_centre, y_centre, width, height",
}
# Far beyond any picture, and small enough that no area overflows.
_FARTHEST = 1e12


def check_limits(table: BoxTable) -> None:
    check_box_count(table.path, len(table))
    check_limit(table.path, len(table.pictures), files.MAX_PICTURES, t("pictures"))
    check_limit(table.path, len(table.classes), files.MAX_CLASSES, t("classes"))


def check_boxes(table: BoxTable) -> None:
    boxes, layout = table.boxes, COLUMNS[table.layout]
    if len(boxes) and not -_FARTHEST < boxes.min() <= boxes.max() < _FARTHEST:
        row = int((np.abs(boxes) < _FARTHEST).all(axis=1).argmin())
        raise refusal(
            table.place(row),
            t(
                "the box is {boxes}: a value is missing, NaN or infinite. Give four finite "
                "numbers ({layout}), or remove the row.",
                boxes=boxes[row].tolist(),
                layout=layout,
            ),
        )
    left, top = (boxes[:, 0], boxes[:, 1]) if table.layout == "xyxy" else (0, 0)
    if (inverted := first_row((boxes[:, 2] < left) | (boxes[:, 3] < top))) is not None:
        raise refusal(
            table.place(inverted),
            t(
                "the box {boxes} is inverted: read as {layout}, its width or height is negative. "
                "Check that the numbers are in that layout, or mend this box.",
                boxes=boxes[inverted].tolist(),
                layout=layout,
            ),
        )


def check_areas(table: BoxTable) -> None:
    areas = table.areas
    if areas is not None and (row := first_row((areas < 0) | np.isinf(areas))) is not None:
        raise refusal(
            table.place(row),
            t(
                "the area is {areas:g}. Give the object's area in pixels, or leave it out.",
                areas=areas[row],
            ),
        )


def check_scores(table: BoxTable) -> None:
    if not len(table):
        return
    scores = table.scores
    if scores is None:
        raise refusal(
            table.place(0),
            t(
                "there is no score, so these look like labels. Give the labels first and the "
                "detections second, each detection with a “score” from 0 to 1."
            ),
        )
    if (row := first_row(~np.isfinite(scores))) is not None:
        raise refusal(
            table.place(row),
            t(
                "the score is missing, NaN or infinite. Give a number from 0 to 1, or remove the "
                "row."
            ),
        )
    # Float32 arithmetic can overshoot 1 in its last place.
    if (row := first_row((scores < 0) | (scores > 1 + 1e-6))) is not None:
        raise refusal(
            table.place(row),
            t(
                "the score is {scores:g}, but scores run from 0 to 1. If they are in percent, "
                "divide by 100; if they are logits, apply a sigmoid.",
                scores=scores[row],
            ),
        )
