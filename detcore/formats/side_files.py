"""Telling YOLO's label files from the notes and lists that lie among them."""

import re
from collections.abc import Sequence
from pathlib import Path

from detcore.formats.files import ending_in

NUMBER = r"-?\d[\d.]*(?:e-?\d+)?"
# Four numbers anywhere, or the start of a row that was cut short.
_ROW = re.compile(rf"(?:(?<![\w.]){NUMBER}[ \t,;]+){{3}}{NUMBER}|^\d+[ \t]+\d*\.\d")
_USUAL_NAME = re.compile(
    r"(?:.*/)?(?:readme.*|licen[cs]e|(?:predefined_)?classes|train|val|valid|test|trainval|default)"
    r"\.txt",
    re.IGNORECASE,
)
_BYTES_JUDGED = 1 << 16


def looks_like_a_row(line: str) -> bool:
    return _ROW.search(line) is not None


def label_files(folder: Path, names: Sequence[str]) -> list[str]:
    """The text files, without the usual side files. Any other shows itself when it is read."""
    texts = ending_in(names, ".txt")
    return [n for n in texts if not (_USUAL_NAME.fullmatch(n) and is_side_file(folder / n))]


def is_side_file(path: Path) -> bool:
    """Whether a text file holds notes or a list, and no boxes. A picture may be `test.jpg`."""
    with path.open("rb") as file:
        # Digits are the same in every encoding, and a README need not be in the labels'.
        start = file.read(_BYTES_JUDGED).replace(b"\0", b"").lstrip(b"\xef\xbb\xbf\xff\xfe")
    lines = [line.decode("latin-1").partition("#")[0].strip() for line in start.splitlines()]
    lines = list(filter(None, lines))
    among_labels = "labels" in path.absolute().parts[-3:-1]
    if _USUAL_NAME.fullmatch(path.name):
        # A README may quote a row, but it does not start with one.
        return not (looks_like_a_row(lines[0]) if lines else among_labels)
    return bool(lines) and not among_labels and not any(map(looks_like_a_row, lines))
