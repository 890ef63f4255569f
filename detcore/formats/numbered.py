"""Names for classes and pictures that a file gives only as numbers."""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

import numpy as np

from detcore.boxes import Indices
from detcore.formats.class_lists import read_class_list
from detcore.formats.coco import read_coco_listings
from detcore.formats.files import quoted, refusal
from detcore.formats.table import BoxTable, Listing, Request, first_row
from detcore.wording import later, t

# COCO numbers its 80 classes from 1 to 90, and leaves these out.
_COCO_IDS = [key for key in range(1, 91) if key not in (12, 26, 29, 30, 45, 66, 68, 69, 71, 83)]


def is_numbered(classes: Listing) -> bool:
    return classes.names is None or classes.may_be_ids


def shifted(classes: Listing, offset: int) -> Listing:
    return _renumbered(classes, lambda number: number + offset)


def from_coco_ids(classes: Listing) -> Listing:
    """COCO's ids as places in its list of 80; -1 for a number that is not one."""
    return _renumbered(classes, lambda key: _COCO_IDS.index(key) if key in _COCO_IDS else -1)


def _renumbered(classes: Listing, new: Callable[[int], int]) -> Listing:
    return Listing(ids=[new(key) if isinstance(key, int) else key for key in classes.ids or ()])


def class_list_for(table: BoxTable, request: Request) -> Listing | None:
    """The list that names the table's class numbers, if it has such numbers and such a list."""
    source = _source(table, request)
    return (
        read_class_list(source, request.encoding) if source and is_numbered(table.classes) else None
    )


def name_classes(table: BoxTable, request: Request, classes: Listing | None) -> None:
    """`classes` is what `class_list_for` gave."""
    if classes and (source := _source(table, request)):
        table.labels = _positions(table, table.classes, table.labels, classes, source)
        table.classes = classes
        table.notes.append(later("Class names come from {name}.", name=quoted(source.name)))


def name_pictures(table: BoxTable, request: Request) -> None:
    """A COCO file, given as the class list, names picture ids as well."""
    source = _source(table, request)
    unnamed = table.pictures.names is None and not table.pictures.by_position
    if source and source.suffix.lower() == ".json" and unnamed:
        pictures = read_coco_listings(source, request.encoding)[0]
        if pictures.names:
            table.picture = _positions(table, table.pictures, table.picture, pictures, source)
            table.pictures, table.sizes = replace(pictures, ids=None), None


def _source(table: BoxTable, request: Request) -> Path | None:
    source = request.names or table.class_list
    if source and not source.is_file():
        raise refusal(source, t("there is no such file. Check the path."))
    return source


def _positions(
    table: BoxTable, numbered: Listing, column: Indices, named: Listing, source: Path
) -> Indices:
    index = {key: position for position, key in enumerate(named.ids or ())}
    ids = numbered.ids or ()
    positions: Indices = np.array([index.get(key, -1) for key in ids], np.int64)[column]
    if (row := first_row(positions < 0)) is not None:
        number, name = quoted(ids[column[row]]), quoted(source.name)
        span = f"{quoted(next(iter(index)))} … {quoted(next(reversed(index)))}"
        raise refusal(
            table.place(row),
            t(
                "{name} has no name for the number {number}; it lists {span}. Give the list that "
                "these boxes were made with (--names, --detection-names), or --class-offset -1 if "
                "the detections count from 1.",
                name=name,
                number=number,
                span=span,
            ),
        )
    return positions
