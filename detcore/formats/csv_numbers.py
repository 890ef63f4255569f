"""Numbers as spreadsheets write them: with a decimal point or a decimal comma, never a guess."""

import re
import unicodedata
from collections.abc import Sequence
from math import nan
from pathlib import Path

import numpy as np

from detcore.boxes import Floats
from detcore.formats.csv_header import at_row
from detcore.formats.files import quoted, refusal
from detcore.wording import t

_SPELLINGS = str.maketrans({",": ".", "−": "-", "%": "e-2", " ": ""})
_MAY_BE_THOUSANDS = re.compile(r"\s*-?[1-9]\d{0,2}[.,]\d{3}\s*")
# With both marks in one number, as in 1,200.5 or 1.200,5, the first can only mean thousands.
_THOUSANDS_MARK = re.compile(r"(?<=\d)(?:,(?=\d{3}\.\d)|\.(?=\d{3},\d))")
_NO_VALUE = {"", "-", "na", "n/a", "null", "none"}


class NumberReader:
    """Reads a file's numeric cells, and remembers which decimal marks it met."""

    def __init__(self, path: Path, separator: str) -> None:
        self._path = path
        self._usual_mark = "," if separator == ";" else "."
        self._first_use: dict[str, tuple[int, str]] = {}
        self._surely_decimal: set[str] = set()

    def column(self, cells: Sequence[str], rows: Sequence[int], heading: str) -> Floats:
        """The cells' values; NaN where a cell is empty. `rows` holds their row numbers."""
        text = "".join(cells)
        if "," in text and "." in text:
            cells = [_THOUSANDS_MARK.sub("", cell) for cell in cells]
        for mark in ".,":
            if mark in text and mark not in self._surely_decimal:
                self._note_uses(mark, cells, rows)
        if "," in text:
            pointed: Sequence[str] = [cell.replace(",", ".") for cell in cells]
        else:
            pointed = cells
        try:
            return np.fromiter(map(float, pointed), np.float64, len(cells))
        except ValueError:
            places = zip(cells, rows, strict=True)
            return np.array([self._value(cell, row, heading) for cell, row in places], np.float64)

    def check_marks(self) -> None:
        """Refuse a file in which `1,234` or `1.234` could be a thousand times either way."""
        doubtful = [mark for mark in self._first_use if mark not in self._surely_decimal]
        if len(self._first_use) == 2:
            mark = doubtful[0] if len(doubtful) == 1 else list(self._first_use)[1]
        elif doubtful and doubtful != [self._usual_mark]:
            mark = doubtful[0]
        else:
            return
        row, cell = self._first_use[mark]
        raise refusal(
            at_row(self._path, row),
            t(
                "in {cell}, “{mark}” could mark decimals or thousands. Use one decimal mark in "
                "the whole file, and no thousands separators.",
                cell=quoted(cell),
                mark=mark,
            ),
        )

    def _note_uses(self, mark: str, cells: Sequence[str], rows: Sequence[int]) -> None:
        for cell, row in zip(cells, rows, strict=True):
            if mark in cell:
                self._first_use.setdefault(mark, (row, cell))
                if not _MAY_BE_THOUSANDS.fullmatch(cell):
                    self._surely_decimal.add(mark)
                    return

    def _value(self, cell: str, row: int, heading: str) -> float:
        if cell.strip().lower() in _NO_VALUE:
            return nan
        try:
            return float(unicodedata.normalize("NFKC", cell).translate(_SPELLINGS))
        except ValueError:
            raise refusal(
                at_row(self._path, row),
                t(
                    "{cell} in the column {heading} is not a number. Write a plain number, with "
                    "no unit or thousands separator.",
                    cell=quoted(cell),
                    heading=quoted(heading),
                ),
            ) from None
