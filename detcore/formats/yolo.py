"""YOLO labels: a text file per picture, a row per box, in fractions of the picture."""

from array import array
from pathlib import Path

import numpy as np

from detcore.boxes import Flags, Floats
from detcore.formats.files import at_line, check_box_count, quoted, read_text, refusal
from detcore.formats.pictures import picture_sizes
from detcore.formats.table import BoxTable, Listing, Request, first_row, hull
from detcore.formats.yolo_layouts import YoloSet, find_yolo_set
from detcore.wording import InputError, later, t


def read_yolo(path: Path, request: Request) -> BoxTable:
    found = find_yolo_set(path, request)
    names = found.names
    if not found.labels and not request.detections:
        raise refusal(
            path,
            t(
                "no label files were found for these pictures. They belong beside the pictures, "
                "or in a folder `labels` next to `images`."
            ),
        )
    width = 6 if request.detections else 5
    values, counts = array("d"), []
    for name in names:
        before = len(values)
        if name in found.labels:
            values.extend(_numbers(found.labels[name], width, request.encoding))
        counts.append((len(values) - before) // width)
        check_box_count(path, len(values) // width)
    rows = np.frombuffer(values, np.float64).reshape(-1, width)
    picture = np.repeat(np.arange(len(names), dtype=np.int64), counts)

    def place(row: int) -> str:
        source = found.labels[names[picture[row]]]
        lines = read_text(source, request.encoding).split("\n")
        filled = [number for number, line in enumerate(lines, start=1) if _cells(line)]
        return at_line(source, filled[row - int(np.searchsorted(picture, picture[row]))])

    files = [found.pictures.get(name) for name in names]
    numbers, labels = np.unique(rows[:, 0], return_inverse=True)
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
        place,
        sizes=picture_sizes(files),
        scores=rows[:, 5] if request.detections else None,
        in_fractions=True,
        notes=_layout_notes(found, request),
    )
    _check_rows(table, rows)
    table.classes = Listing(ids=[int(number) for number in numbers])
    table.class_list = found.class_list
    return table


def _cells(line: str) -> list[str]:
    return line.partition("#")[0].split()


def _numbers(path: Path, width: int, encoding: str) -> list[float]:
    """The file's rows, `width` numbers each, end to end. A polygon becomes the box round it."""
    numbers: list[float] = []
    for number, line in enumerate(read_text(path, encoding).split("\n"), start=1):
        cells = _cells(line)
        try:
            if len(cells) == width:
                numbers += map(float, cells)
            elif len(cells) > width and (len(cells) - width) % 2 == 0:
                numbers += _polygon_row([float(cell) for cell in cells], width)
            elif cells:
                raise ValueError(line)
        except ValueError:
            raise _bad_row(at_line(path, number), line, width) from None
    return numbers


def _polygon_row(row: list[float], width: int) -> list[float]:
    end = len(row) - (width - 5)
    x1, y1, x2, y2 = hull(row[1:end:2], row[2:end:2])
    if max(x2, y2) == 2:  # Not a polygon: pose rows end each point with a visibility of 0, 1 or 2.
        raise ValueError(row)
    return [row[0], (x1 + x2) / 2, (y1 + y2) / 2, x2 - x1, y2 - y1, *row[end:]]


def _bad_row(place: str, line: str, width: int) -> InputError:
    if width == 6:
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
            width=width,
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
    if (row := first_row(table.boxes.max(axis=1) > 1.5)) is not None:
        raise refusal(
            table.place(row),
            t(
                "{boxes} looks like pixels, but YOLO boxes are fractions of the picture. Divide "
                "by the picture's width and height, or use CSV.",
                boxes=table.boxes[row].tolist(),
            ),
        )
    if rows.shape[1] == 6 and len(rows) >= 20:
        outside = _sticks_out(table.boxes)
        if outside.mean() > 0.2 and _sticks_out(rows[:, 2:]).mean() < 0.02:
            raise refusal(
                table.place(int(outside.argmax())),
                t("the boxes fit their pictures only if the confidence comes second. Put it last."),
            )


def _sticks_out(centred: Floats) -> Flags:
    reach = np.abs(centred[:, :2] - 0.5) + centred[:, 2:] / 2
    outside: Flags = (reach[:, 0] > 0.52) | (reach[:, 1] > 0.52)
    return outside


def _layout_notes(found: YoloSet, request: Request) -> list[str]:
    notes: list[str] = []
    if found.split:
        split = quoted(found.split)
        notes.append(later("The split {split} was read.", split=split))
    if not request.detections and (count := len(found.names) - len(found.labels)):
        notes.append(
            later("Pictures with no label file count as having no objects: {count:,}.", count=count)
        )
    return notes
