"""YOLO labels: a text file per picture, a row per box, in fractions of the picture."""

import re
from array import array
from collections import defaultdict
from pathlib import Path

import numpy as np

from detcore.boxes import Floats, Indices
from detcore.formats.files import at_line, check_box_count, quoted, read_text, refusal
from detcore.formats.pictures import picture_sizes
from detcore.formats.side_files import NUMBER, is_side_file
from detcore.formats.table import BoxTable, Listing, Request, first_row
from detcore.formats.units import LARGEST_FRACTION
from detcore.formats.yolo_layouts import YoloSet, find_yolo_set
from detcore.formats.yolo_rows import class_box_and_score
from detcore.wording import InputError, later, t

# Text formats that are often taken for YOLO's.
_LOOK_ALIKES = {
    "KITTI": re.compile(rf"[^\W\d]\S*(?:\s+{NUMBER}){{14,15}}"),
    "DOTA": re.compile(rf"(?:{NUMBER}\s+){{8}}[^\W\d]\S*(?:\s+\d)?|imagesource:.*"),
    "MOT / VisDrone": re.compile(rf"(?:{NUMBER},\s*){{7,9}}{NUMBER},?"),
}


def look_alike(line: str) -> str | None:
    """The format that a row belongs to, if it is one that is not read."""
    return next((name for name, row in _LOOK_ALIKES.items() if row.fullmatch(line.strip())), None)


def read_yolo(path: Path, request: Request) -> BoxTable:
    found = find_yolo_set(path, request)
    if not found.labels and not request.detections:
        raise refusal(
            path,
            t(
                "no label files were found for these pictures. They belong beside the pictures, "
                "or in a folder `labels` next to `images`."
            ),
        )
    numbers, lengths, picture = _numbers(path, found, request)
    names = found.names

    def source_line(row: int) -> tuple[str, str]:
        source = found.labels[names[picture[row]]]
        lines = read_text(source, request.encoding).split("\n")
        filled = [number for number, line in enumerate(lines) if _cells(line)]
        number = filled[row - int(np.searchsorted(picture, picture[row]))]
        return at_line(source, number + 1), lines[number]

    rows, faulty = np.empty((len(lengths), 6)), np.zeros(len(lengths), np.bool_)
    # Polygons have many lengths. Rows with key points have one, or two if some are tracked.
    could_be_poses = sum(length > 6 + request.detections for length in numbers) <= 2
    key_points = found.has_key_points or (None if could_be_poses else False)
    for length, values in numbers.items():
        rows[lengths == length], faulty[lengths == length] = class_box_and_score(
            np.frombuffer(values, np.float64).reshape(-1, length), request.detections, key_points
        )
    if (row := first_row(faulty)) is not None:
        raise _bad_row(*source_line(row), request.detections)

    files = [found.pictures.get(name) for name in names]
    classes, labels = np.unique(rows[:, 0], return_inverse=True)
    table = BoxTable(
        path,
        "YOLO",
        Listing(
            [name + (file.suffix if file else "") for name, file in zip(names, files, strict=True)]
        ),
        Listing(),
        picture,
        labels.astype(np.int64),
        rows[:, 1:5],
        "cxcywh",
        lambda row: source_line(row)[0],
        sizes=picture_sizes(files),
        scores=rows[:, 5] if request.detections else None,
        in_fractions=True,
        split=found.split,
        splits=found.splits,
        unread=found.unread,
        notes=_layout_notes(found, request),
    )
    _check_rows(table, rows)
    table.classes = Listing(ids=[int(number) for number in classes])
    table.class_list = found.class_list
    named = zip(table.pictures.texts, files, strict=True)
    table.picture_files = {name: file for name, file in named if file}
    return table


def _cells(line: str) -> list[str]:
    return line.partition("#")[0].split()


def _numbers(
    path: Path, found: YoloSet, request: Request
) -> tuple[dict[int, "array[float]"], Indices, Indices]:
    """The rows of each length, end to end; and each row's length and picture.

    Side files are moved from `found.labels` to `found.unread`.
    """
    numbers: dict[int, array[float]] = defaultdict(lambda: array("d"))
    lengths, counts = array("q"), []
    for name in found.names:
        source, before = found.labels.get(name), len(lengths)
        try:
            for row in _rows(source, request) if source else ():
                numbers[len(row)].extend(row)
                lengths.append(len(row))
            counts.append(len(lengths) - before)
        except InputError:
            is_expected = source == path or name in found.pictures or name in found.listed
            if is_expected or not is_side_file(found.labels[name]):
                raise
            found.unread.append(found.labels.pop(name).name)
        check_box_count(path, len(lengths))
    picture = np.repeat(np.arange(len(counts), dtype=np.int64), counts)
    return numbers, np.frombuffer(lengths, np.int64), picture


def _rows(path: Path, request: Request) -> list[list[float]]:
    rows = []
    for number, line in enumerate(read_text(path, request.encoding).split("\n"), start=1):
        try:
            if cells := _cells(line):
                rows.append(list(map(float, cells)))
        except ValueError:
            raise _bad_row(at_line(path, number), line, request.detections) from None
    return rows


def _bad_row(place: str, line: str, detections: bool) -> InputError:
    if name := look_alike(line):
        return refusal(
            place,
            t(
                "this is a row of {name}, which is not read. Convert the set to COCO JSON, or to "
                "CSV with the columns image, label, xmin, ymin, xmax, ymax.",
                name=name,
            ),
        )
    if detections:
        wanted = "class x_centre y_centre width height confidence"
        hint = t("Ultralytics writes the confidence only with save_conf=True.")
    else:
        wanted = "class x_centre y_centre width height"
        hint = t("Rows that end in a confidence are detections, and the labels go first.")
    return refusal(
        place,
        t(
            "{line} is not a YOLO row. Write {width} numbers with decimal points and spaces "
            "between: {wanted} (a polygon may replace the box). {hint}",
            line=quoted(line),
            width=5 + detections,
            wanted=wanted,
            hint=hint,
        ),
    )


def _check_rows(table: BoxTable, rows: Floats) -> None:
    classes = rows[:, 0]
    whole = np.isfinite(classes) & (classes >= 0) & (classes == np.floor(classes))
    if (row := first_row(~whole)) is not None:
        raise refusal(
            table.place(row),
            t(
                "the class is {classes:g}. Start each row with a class number: 0, 1, 2 …",
                classes=classes[row],
            ),
        )
    if (row := first_row(table.boxes.max(axis=1) > LARGEST_FRACTION)) is not None:
        raise refusal(
            table.place(row),
            t(
                "{boxes} looks like pixels, but YOLO boxes are fractions of the picture. Divide "
                "by the picture's width and height, or use CSV.",
                boxes=table.boxes[row].tolist(),
            ),
        )


def _layout_notes(found: YoloSet, request: Request) -> list[str]:
    notes: list[str] = []
    if found.drawings:
        notes.append(
            later("Drawings saved by --draw were passed over: {count:,}.", count=found.drawings)
        )
    if not request.detections and (count := len(found.names) - len(found.labels)):
        notes.append(
            later("Pictures with no label file count as having no objects: {count:,}.", count=count)
        )
    return notes
