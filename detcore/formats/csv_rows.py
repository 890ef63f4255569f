"""CSV with named columns, as programs and spreadsheets save it."""

import csv
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import islice
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from detcore.boxes import Flags, Floats, Indices
from detcore.formats.csv_header import TOTAL, Header, at_row, find_header, unreadable
from detcore.formats.csv_numbers import NumberReader
from detcore.formats.files import check_box_count, examples, quoted, read_text, refusal, shown
from detcore.formats.marks import YES, Mark
from detcore.formats.names import without_extension
from detcore.formats.table import BoxTable, Listing, Numbering, Request, as_id, first_row, tidy
from detcore.wording import later, t

_TEXT_COLUMNS = ("picture", "picture_id", "class", "class_id", *Mark.__members__)
_FLAGS = dict.fromkeys(("", "0", "0.0", "false", "no", "n"), False) | dict.fromkeys(YES, True)
_BATCH_ROWS = 500


class _Sheet:
    """The named columns: numbers as they are, text as indices into its distinct values."""

    def __init__(self, path: Path, header: Header, lines: list[str]) -> None:
        self.path, self.header = path, header
        self.distinct = {name: Numbering[str]() for name in _TEXT_COLUMNS}
        numbers = NumberReader(path, header.separator)
        parts: dict[str, list[NDArray[Any]]] = defaultdict(list)
        for rows, cells in _batches(path, header, lines):
            parts["row"].append(np.array(rows, np.int64))
            _refuse_totals(path, header, rows, cells)
            for name, position in header.columns.items():
                if name in _TEXT_COLUMNS:
                    column = self.distinct[name].column(list(map(str.strip, cells[position])))
                    parts[name].append(column)
                else:
                    parts[name].append(
                        numbers.column(cells[position], rows, header.cells[position])
                    )
        numbers.check_marks()
        self.columns = {name: np.concatenate(batches) for name, batches in parts.items()}

    def refuse_first(self, faulty: Flags, problem: str) -> None:
        if (row := first_row(faulty)) is not None:
            raise refusal(at_row(self.path, self.columns["row"][row]), problem)

    def is_blank(self, name: str) -> Flags:
        blank: Flags = self.columns[name] == self.distinct[name].get("", -1)
        return blank

    def listing(self, name: str, used: Flags) -> tuple[Listing, Indices]:
        """The pictures or classes of the `used` rows, from the column of names or else of ids."""
        column = name if name in self.columns else f"{name}_id"
        if column not in self.columns:
            return Listing(["object"]), np.zeros(used.sum(), np.int64)
        heading = quoted(self.header.cells[self.header.columns[column]])
        self.refuse_first(
            self.is_blank(column) & used,
            t(
                "the column {heading} is empty. Fill it in on every row, or remove this row.",
                heading=heading,
            ),
        )
        values = list(self.distinct[column])
        present, indices = np.unique(self.columns[column][used], return_inverse=True)
        spellings = Numbering[str]()
        indices = spellings.column([tidy(values[value]) for value in present])[indices]
        keys = list(spellings)
        if column != name and all(key.isdecimal() for key in keys):
            return Listing(ids=[as_id(key) for key in keys]), indices
        return Listing.of_names(keys), indices

    def flags(self, name: str) -> Flags:
        if name not in self.columns:
            return np.zeros(len(self.columns["row"]), np.bool_)
        meanings = [_FLAGS.get(value.lower(), -1) for value in self.distinct[name]]
        column = np.array(meanings, np.int64)[self.columns[name]]
        heading = shown(self.header.cells[self.header.columns[name]])
        problem = t("“{name}” is not 0 or 1. Write one of those.", name=heading)
        self.refuse_first(column < 0, problem)
        return np.asarray(column > 0, np.bool_)


def read_csv(path: Path, request: Request) -> BoxTable:
    lines = read_text(path, request.encoding).split("\n")
    check_box_count(path, len(lines))
    try:
        header = find_header(path, lines)
    except csv.Error as error:
        raise unreadable(path, error) from None
    sheet = _Sheet(path, header, lines)
    columns = sheet.columns
    boxes = np.column_stack([columns[name] for name in sheet.header.box])
    # A row with a picture's name and nothing else declares a picture without objects.
    has_box = ~np.isnan(boxes).all(axis=1)
    for name in columns.keys() & {"class", "class_id"}:
        has_box |= ~sheet.is_blank(name)
    pictures, picture = sheet.listing("picture", np.ones_like(has_box))
    classes, labels = sheet.listing("class", has_box)
    rows = columns["row"][has_box]
    table = BoxTable(
        path,
        "CSV",
        pictures,
        classes,
        picture[has_box],
        labels,
        boxes[has_box],
        sheet.header.layout,
        lambda row: at_row(path, rows[row]),
        sizes=_picture_sizes(sheet, boxes, picture, len(pictures)),
        scores=columns["score"][has_box] if "score" in columns else None,
        areas=columns["area"][has_box] if "area" in columns else None,
        marks=np.sum([sheet.flags(str(mark.name)) * mark.value for mark in Mark], axis=0)[has_box],
    )
    table.notes = _notes(table, has_classes=bool(columns.keys() & {"class", "class_id"}))
    return table


def _refuse_totals(
    path: Path, header: Header, rows: Sequence[int], cells: Sequence[Sequence[str]]
) -> None:
    """A spreadsheet's last row would otherwise pass for a picture, or get a puzzling message."""
    pictures = cells[header.columns.get("picture", header.columns.get("picture_id", 0))]
    if not any(not name.strip() or TOTAL.fullmatch(name.strip()) for name in set(pictures)):
        return
    for row, picture, *others in zip(rows, pictures, *cells, strict=True):
        for cell in [picture] if picture.strip() else others:
            if TOTAL.fullmatch(word := cell.strip()):
                problem = t(
                    "{word} marks a row of totals, not a picture. Remove the row.",
                    word=quoted(word),
                )
                raise refusal(at_row(path, row), problem)


def _notes(table: BoxTable, has_classes: bool) -> list[str]:
    notes: list[str] = []
    if not has_classes:
        notes.append(later("There is no label column, so every box is of the class “object”."))
    # Named, so that a remark cannot pass for a picture unseen.
    names = table.pictures.texts
    empty = np.flatnonzero(np.bincount(table.picture, minlength=len(names)) == 0).tolist()
    if empty:
        listed = f"{len(empty):,} ({examples((names[index] for index in empty), 3)})"
        notes.append(later("Pictures without boxes: {listed}.", listed=listed))
    return notes


def _batches(
    path: Path, header: Header, lines: list[str]
) -> Iterator[tuple[Sequence[int], Sequence[Sequence[str]]]]:
    """Row numbers and columns of cells, a few rows at a time. Ends with an empty batch."""
    ended = (line + "\n" for line in islice(lines, header.last_line, None))
    reader = csv.reader(ended, delimiter=header.separator, skipinitialspace=True, strict=True)
    width, first = len(header.cells), header.row + 1
    records = _placing_faults(path, reader, first)
    while batch := list(islice(records, _BATCH_ROWS)):
        rows: Sequence[int] = range(first, first + len(batch))
        first += len(batch)
        regular = set(map(len, batch)) == {width} and all(cells[0].strip() for cells in batch)
        if not regular or header.cells in batch:
            kept = {
                row: _fitted(path, row, cells, width)
                for row, cells in zip(rows, batch, strict=True)
                if "".join(cells).strip() and cells != header.cells
            }
            rows, batch = list(kept), list(kept.values())
        if batch:
            yield rows, list(zip(*batch, strict=True))
    yield (), [()] * width


def _placing_faults(path: Path, records: Iterator[list[str]], row: int) -> Iterator[list[str]]:
    try:
        for cells in records:
            yield cells
            row += 1
    except csv.Error as error:
        raise unreadable(at_row(path, row), error) from None


def _fitted(path: Path, row: int, cells: list[str], width: int) -> list[str]:
    if "".join(cells[width:]).strip():
        raise refusal(
            at_row(path, row),
            t(
                "{count} cells under a header of {width}. Put quotation marks round any name or "
                "decimal number that holds the separator.",
                count=len(cells),
                width=width,
            ),
        )
    if len(cells) == 1 and not _looks_like_a_picture(cells[0].strip()):
        raise refusal(
            at_row(path, row),
            t(
                "{cells} stands alone on its row. Remove it if it is a remark; if it is a picture "
                "without objects, follow it with empty cells.",
                cells=quoted(cells[0]),
            ),
        )
    return cells[:width] + [""] * (width - len(cells))


def _looks_like_a_picture(cell: str) -> bool:
    return without_extension(cell) != cell or re.fullmatch(r"[\w./\\-]+", cell) is not None


def _picture_sizes(sheet: _Sheet, boxes: Floats, picture: Indices, count: int) -> Floats | None:
    """Beside corners, `width` and `height` are the picture's, as in Roboflow's, or the box's."""
    columns = sheet.columns
    if columns.keys() >= {"picture_width", "picture_height"}:
        given = np.column_stack([columns["picture_width"], columns["picture_height"]])
    elif sheet.header.layout == "xyxy" and columns.keys() >= {"width", "height"}:
        given = np.column_stack([columns["width"], columns["height"]])
        if not (np.abs(given - (boxes[:, 2:] - boxes[:, :2])) > 1).any():
            return None
    else:
        return None
    known = ~np.isnan(given).any(axis=1)
    sizes = np.full((count, 2), np.nan)
    sizes[picture[known][::-1]] = given[known][::-1]
    sheet.refuse_first(
        known & (sizes[picture] != given).any(axis=1),
        t("this picture has another size on an earlier row. Give each picture one size."),
    )
    return sizes
