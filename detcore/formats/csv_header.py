"""Finding a CSV file's header row, its separator and what each column means."""

import csv
import re
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

from detcore.boxes import Layout
from detcore.formats.files import at, examples, quoted, refusal
from detcore.formats.marks import MARK_NAMES
from detcore.wording import InputError, t

# For each meaning, the headings that tools and people give it, the most trusted first.
HEADINGS = {
    "picture": "image file_name image_name image_path image_file picture file path img photo frame "
    "ภาพ ชื่อภาพ ชื่อไฟล์",
    "picture_id": "image_id img_id picture_id",
    "class": "label class_name category_name label_name name class category คลาส ป้ายกำกับ",
    "class_id": "category_id class_id label_id cls",
    "score": "score confidence conf probability prob คะแนน",
    "x": "x bbox_x left",
    "y": "y bbox_y top",
    "width": "bbox_width bbox_w box_width width w กว้าง",
    "height": "bbox_height bbox_h box_height height h สูง",
    "xmin": "xmin x1 xtl left",
    "ymin": "ymin y1 ytl top",
    "xmax": "xmax x2 xbr right",
    "ymax": "ymax y2 ybr bottom",
    "cx": "cx x_center center_x x_centre centre_x xc",
    "cy": "cy y_center center_y y_centre centre_y yc",
    "picture_width": "image_width img_width picture_width",
    "picture_height": "image_height img_height picture_height",
    "area": "area",
    **{str(mark.name): names for mark, names in MARK_NAMES.items()},
}
# What a spreadsheet calls the row that adds up the others.
TOTAL = re.compile(r"(?:(?:grand |sub-?)?totals?|sum|average|(?:ยอด|ผล)?รวม(?:ทั้ง\S+)?):?", re.I)
_BOX_COLUMNS: dict[tuple[str, ...], Layout] = {
    ("xmin", "ymin", "xmax", "ymax"): "xyxy",
    ("x", "y", "width", "height"): "xywh",
    ("xmin", "ymin", "width", "height"): "xywh",
    ("cx", "cy", "width", "height"): "cxcywh",
}
_SEPARATORS = ",;\t|"
_ROWS_SEARCHED = 50
_DECORATION = re.compile(r"\(.*\)|\[.*\]|[\s_.\-#*:\"'\ufeff\u200b]")


@dataclass(frozen=True)
class Header:
    row: int
    """Counted from 1, as a spreadsheet does."""
    last_line: int
    separator: str
    cells: list[str]
    columns: dict[str, int]
    """Each meaning's position."""
    box: tuple[str, ...]
    layout: Layout


def at_row(path: Path, row: int) -> str:
    return at(path, t("row {row}", row=row))


def unreadable(place: Path | str, error: csv.Error) -> InputError:
    return refusal(
        place,
        t(
            "this cannot be read as CSV ({error}). Look for a quotation mark that is out of place.",
            error=error,
        ),
    )


def find_header(path: Path, lines: list[str]) -> Header:
    """The first row that names a picture and a box, under any of the usual separators."""
    nearest: tuple[tuple[int, int], list[str]] = ((0, 0), [])
    for separator in _SEPARATORS:
        rows = csv.reader(lines, delimiter=separator, skipinitialspace=True)
        filled = (entry for entry in enumerate(rows, start=1) if "".join(entry[1]).strip(" ,;\t|"))
        for row, cells in islice(filled, _ROWS_SEARCHED):
            plain = [_plain(cell) for cell in cells]
            columns = _meanings(plain)
            box = next((names for names in _BOX_COLUMNS if columns.keys() >= set(names)), None)
            if box and columns.keys() & {"picture", "picture_id"}:
                _refuse_repeats(at_row(path, row), cells, plain, columns)
                return Header(row, rows.line_num, separator, cells, columns, box, _BOX_COLUMNS[box])
            if (likeness := (len(columns), len(cells))) > nearest[0]:
                nearest = (likeness, cells)
    wanted = "image, label, x, y, width, height"
    raise refusal(
        path,
        t(
            "no row names the picture and the box columns; the nearest is {nearest}. Add a header "
            "row such as {wanted} (or xmin, ymin, xmax, ymax), and score for detections.",
            nearest=examples(nearest[1], 12),
            wanted=wanted,
        ),
    )


def has_header(path: Path, text: str) -> bool:
    try:
        find_header(path, text.split("\n"))
    except (InputError, csv.Error):
        return False
    return True


def _plain(heading: str) -> str:
    return _DECORATION.sub("", heading[:100]).casefold()


def _meanings(plain: list[str]) -> dict[str, int]:
    columns: dict[str, int] = {}
    for meaning, headings in HEADINGS.items():
        for heading in headings.replace("_", "").split():
            if heading in plain:
                columns.setdefault(meaning, plain.index(heading))
    return columns


def _refuse_repeats(
    place: str, cells: list[str], plain: list[str], columns: dict[str, int]
) -> None:
    for position in columns.values():
        if plain.count(plain[position]) > 1:
            raise refusal(
                place,
                t(
                    "two columns are called {cells}. Rename or remove one.",
                    cells=quoted(cells[position]),
                ),
            )
