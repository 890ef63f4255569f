"""Marks that change what a label means, under the names that any format gives them."""

from collections.abc import Iterable
from dataclasses import replace
from enum import IntFlag

import numpy as np

from detcore.boxes import Flags, Floats, Indices
from detcore.evaluation import SIZE_LIMITS, Truth
from detcore.formats.files import examples
from detcore.formats.table import BoxTable, ReadTruth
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


def mark_named(name: str) -> int:
    """0 for a name that is no mark."""
    return _BY_NAME.get(name.lower().replace("_", ""), 0)


def marks_in(fields: Iterable[tuple[str, object]]) -> int:
    """The marks that are set among an object's named values.

    >>> Mark(marks_in([("is_crowd", "0"), ("Ignore", True), ("occluded", 1)])).name
    'IGNORE'
    """
    marks = 0
    for name, value in fields:
        mark = mark_named(name)
        if mark and str(value).strip().lower() in YES:
            marks |= mark
    return marks


def flags_of(marks: Indices) -> tuple[Flags, Flags]:
    """The evaluator's two flags: crowd, and difficult."""
    return (marks & (Mark.CROWD | Mark.IGNORE).value) > 0, (marks & Mark.DIFFICULT.value) > 0


def counting_crowds(truth: Truth) -> Truth:
    """With crowds as ordinary objects. Those marked “ignore” stay as they are."""
    marks = truth.marks if isinstance(truth, ReadTruth) else None
    if marks is None:
        marks = truth.crowd * Mark.CROWD.value | truth.difficult * Mark.DIFFICULT.value
    outdated = meanings(truth, marks, False)
    kept = [note for note in truth.notes if note not in outdated]
    notes = tuple(dict.fromkeys(kept + meanings(truth, marks, True)))
    return replace(truth, crowd=(marks & Mark.IGNORE.value) > 0, notes=notes)


def meanings(truth: Truth, marks: Indices, count_crowds: bool) -> list[str]:
    """Notes on what each mark was taken to mean."""
    notes: list[str] = []
    crowd, ignore, difficult = ((marks & mark.value) > 0 for mark in Mark)
    if count_crowds:
        count = int(crowd.sum())
        notes.append(later("Crowds counted as ordinary objects: {count:,}.", count=count))
        crowd[:] = False
    elif all_crowds := np.setdiff1d(truth.labels[crowd], truth.labels[~crowd]).tolist():
        names = truth.class_names
        notes.append(
            later(
                "Warning: every object of {classes} is marked as a crowd, so none has to be "
                "found. CVAT marks every mask so. To count them, use --count-crowds.",
                classes=examples(names[label] for label in all_crowds),
            )
        )
    if count := int((ignore & ~crowd).sum()):
        notes.append(
            later(
                "Objects marked “ignore” are treated as crowds: {count:,}. pycocotools would "
                "count them.",
                count=count,
            )
        )
    if count := int(difficult.sum()):
        notes.append(
            later(
                "Objects marked “difficult”: {count:,}. They count under coco, but not under voc "
                "or voc07.",
                count=count,
            )
        )
    return notes


def believable_areas(table: BoxTable) -> Floats | None:
    """The stated areas, with NaN for placeholders: 0 or 1, or one number for boxes of any size."""
    if table.areas is None:
        return None
    width, height = (table.boxes[:, 2:] - (table.layout == "xyxy") * table.boxes[:, :2]).T
    box_areas = width * height
    placeholder = (table.areas <= 1) & (box_areas >= SIZE_LIMITS[0])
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
