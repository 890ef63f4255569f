"""Marks that change what a label means, under the names that any format gives them."""

from collections.abc import Iterable
from enum import IntFlag

import numpy as np

from detcore.boxes import Flags, Floats
from detcore.formats.files import examples
from detcore.formats.table import BoxTable
from detcore.wording import later


class Mark(IntFlag):
    CROWD = 1
    IGNORE = 2
    DIFFICULT = 4


MARK_NAMES = {
    Mark.CROWD: "iscrowd crowd isgroupof groupof",
    Mark.IGNORE: "ignore ignored isignore ignoreflag dontcare",
    Mark.DIFFICULT: "difficult isdifficult",
}
YES = ("1", "1.0", "true", "yes", "y")
_BY_NAME = {name: mark.value for mark, names in MARK_NAMES.items() for name in names.split()}
_SMALL = 32**2


def marks_in(fields: Iterable[tuple[str, object]]) -> int:
    """The marks that are set among an object's named values.

    >>> Mark(marks_in([("is_crowd", "0"), ("Ignore", True), ("occluded", 1)])).name
    'IGNORE'
    """
    marks = 0
    for name, value in fields:
        mark = _BY_NAME.get(name.lower().replace("_", ""))
        if mark and str(value).strip().lower() in YES:
            marks |= mark
    return marks


def crowd_and_difficult(table: BoxTable, count_crowds: bool) -> tuple[Flags, Flags]:
    """The evaluator's two flags. What each mark was taken to mean goes into the notes."""
    marks = np.zeros(len(table), np.int64) if table.marks is None else table.marks
    crowd, ignore, difficult = ((marks & mark.value) > 0 for mark in Mark)
    if count_crowds:
        count = int(crowd.sum())
        table.notes.append(later("Crowds counted as ordinary objects: {count:,}.", count=count))
        crowd[:] = False
    elif all_crowds := np.setdiff1d(table.labels[crowd], table.labels[~crowd]).tolist():
        names = table.classes.texts
        table.notes.append(
            later(
                "Warning: every object of {classes} is marked as a crowd, so none has to be "
                "found. CVAT marks every mask so. To count them, use --count-crowds.",
                classes=examples(names[label] for label in all_crowds),
            )
        )
    if count := int((ignore & ~crowd).sum()):
        table.notes.append(
            later(
                "Objects marked “ignore” are treated as crowds: {count:,}. pycocotools would "
                "count them.",
                count=count,
            )
        )
    if count := int(difficult.sum()):
        table.notes.append(
            later(
                "Objects marked “difficult”: {count:,}. They count under coco, but not under voc "
                "or voc07.",
                count=count,
            )
        )
    return crowd | ignore, difficult


def believable_areas(table: BoxTable) -> Floats | None:
    """The stated areas, with NaN for placeholders: 0 or 1, or one number for boxes of any size."""
    if table.areas is None:
        return None
    width, height = (table.boxes[:, 2:] - (table.layout == "xyxy") * table.boxes[:, :2]).T
    box_areas = width * height
    placeholder = (table.areas <= 1) & (box_areas >= _SMALL)
    if len(table) and np.ptp(table.areas) == 0 and box_areas.max() > 2 * box_areas.min():
        placeholder[:] = True
    if count := int(placeholder.sum()):
        table.notes.append(
            later(
                "Objects whose “area” is only a placeholder take their box's area: {count:,}.",
                count=count,
            )
        )
    return np.where(placeholder, np.nan, table.areas)
