"""Text for a terminal: safe to print, and set in columns whatever its script."""

import re
import unicodedata
from collections.abc import Collection, Iterable, Sequence

# Control codes and changes of direction in a name could rewrite what the terminal shows.
_CONTROLS = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]")


def plain(text: str) -> str:
    """The text with control codes written out as escapes."""
    return _CONTROLS.sub(lambda code: ascii(code[0])[1:-1], text)


def width_of(text: str) -> int:
    """Columns on screen: Thai vowel and tone marks take none, and East Asian letters two."""
    if text.isascii():
        return len(text)
    return sum(
        1 + (unicodedata.east_asian_width(letter) in "WF")
        for letter in text
        if unicodedata.category(letter) not in ("Mn", "Cf")
    )


class Columns:
    """A table's layout, wide enough for `rows`. The columns in `left` hold text, the rest numbers.

    >>> Columns([["car", "12"], ["tuk-tuk", "3"]], left={0}).line(["bus", "7"])
    'bus       7'
    """

    def __init__(self, rows: Iterable[Sequence[str]], *, left: Collection[int]) -> None:
        columns = zip(*rows, strict=True)
        self._widths = [max(width_of(plain(cell)) for cell in column) for column in columns]
        self._left = left

    def line(self, cells: Sequence[str]) -> str:
        padded = []
        for column, cell in enumerate(map(plain, cells)):
            gap = " " * (self._widths[column] - width_of(cell))
            padded.append(cell + gap if column in self._left else gap + cell)
        return "  ".join(padded).rstrip()

    def heading(self, headers: Sequence[str]) -> list[str]:
        return [self.line(headers), self.line(["-" * width for width in self._widths])]
