"""Telling our own reports and tables from other files, so that only ours are replaced."""

import csv
import hashlib
import io
import re
from itertools import pairwise
from typing import BinaryIO

from detcore.evaluation import Counts
from detcore.report.data import counts_data
from detcore.report.spreadsheet import CSV_ENCODING, csv_text

PAGE_OPENING = (
    '<!doctype html>\n<html lang="{language}"><head><meta charset="utf-8">'
    '<meta name="viewport" content="width=device-width, initial-scale=1">'
    # The page runs nothing and fetches nothing, whatever a name or a picture's URL holds.
    '<meta http-equiv="Content-Security-Policy" '
    "content=\"default-src 'none'; style-src 'unsafe-inline'; img-src data:\">"
)
PAGE_ENDING = "</main></body></html>\n"
PAGE_BODY = '<body class="report-page">'
_SEAL = '<meta name="generator" content="detcore report, format 1, sha256 {checksum}">'
_COUNTS = list(counts_data(Counts(0, 0, 0, 0)))
_FIRST_BYTES = 1000  # enough to tell, so that a stranger's large file is never read whole


def sealed_page(language: str, rest: str) -> str:
    """A page that carries the checksum of all else in it. `rest` begins with its title."""
    opening = PAGE_OPENING.format(language=language)
    checksum = hashlib.sha256((opening + rest).encode("utf-8", "replace")).hexdigest()
    return opening + _SEAL.format(checksum=checksum) + rest


def is_our_page(file: BinaryIO) -> bool:
    """Whether the checksum holds. A page from before there was one is known by its frame."""
    start = file.read(_FIRST_BYTES)
    language = re.match(rb'<!doctype html>\n<html lang="([\w-]+)">', start)
    if not language:
        return False
    code, page = language[1].decode(), (start + file.read()).decode("utf-8", "replace")
    if page.startswith(PAGE_OPENING.format(language=code) + "<title>"):
        return PAGE_BODY in page and page.endswith(PAGE_ENDING)
    return page == sealed_page(code, page[page.find("<title>") :])


def is_our_class_table(file: BinaryIO) -> bool:
    """Whether this is just what `as_csv` would write for the figures in it."""
    rows = _rows(file, ["class", "objects", "AP"])
    return rows is not None and all(
        row["objects"] == str(int(row["tp"]) + int(row["fn"])) for row in rows
    )


def is_our_sweep(file: BinaryIO) -> bool:
    """Whether this is just what `sweep_csv` would write for the counts in it."""
    rows = _rows(file, _COUNTS)
    return rows is not None and all(
        float(upper["min_score"]) > float(lower["min_score"]) for upper, lower in pairwise(rows)
    )


def _rows(file: BinaryIO, first_columns: list[str]) -> list[dict[str, str]] | None:
    """A table's rows, if writing them again gives the same bytes.

    CSV has no place for a checksum. But a note, a changed count or a spreadsheet's own way of
    saving does not survive being worked out and written again.
    """
    opening = ",".join(first_columns).encode(CSV_ENCODING)
    if file.read(len(opening)) != opening:
        return None
    try:
        text = (opening + file.read()).decode(CSV_ENCODING)
        headers, *cells = csv.reader(io.StringIO(text, newline=""))
        rows = [dict(zip(headers, row, strict=True)) for row in cells]
        rewritten = csv_text(headers, map(_worked_out, rows))
    except (ValueError, KeyError, csv.Error):
        return None
    is_same = rewritten == text and headers[-len(_COUNTS) :] == _COUNTS
    return rows if is_same and all(map(_is_our_column, headers)) else None


def _is_our_column(header: str) -> bool:
    return header in ("class", "objects", *_COUNTS) or bool(re.fullmatch(r"A[PR]\w{0,3}", header))


def _worked_out(row: dict[str, str]) -> list[object]:
    counts = Counts(float(row["min_score"]), int(row["tp"]), int(row["fp"]), int(row["fn"]))
    summary = {name: float(cell) for name, cell in row.items() if name[:1] == "A" and cell}
    return list({**row, **summary, **counts_data(counts)}.values())
