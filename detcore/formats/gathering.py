"""A table built one picture and one shape at a time, for formats that nest them so."""

from array import array
from collections import Counter
from collections.abc import Sequence
from math import nan
from pathlib import Path

import numpy as np

from detcore.formats.files import at, quoted, shown
from detcore.formats.table import BoxTable, Listing, Numbering, tidy
from detcore.wording import later, t


class Gathered:
    """Pictures and boxes from any number of files."""

    def __init__(self) -> None:
        self.names: list[str] = []
        self.classes = Numbering[str]()
        self.skipped: Counter[str] = Counter()
        self.formats: dict[str, None] = {}
        self._other_names: list[str] = []
        self._groups: list[str] = []
        self._sources: list[Path] = []
        self._sizes: list[tuple[float, float]] = []
        self._rows = array("d")

    def __len__(self) -> int:
        return len(self._rows) // 8

    def add_picture(
        self, source: Path, name: str, size: tuple[float, float], other: str = "", group: str = ""
    ) -> int:
        """`other` is a second name. `group`, such as a task, goes in front if names repeat."""
        self.names.append(name)
        self._other_names.append(other or name)
        self._groups.append(group)
        self._sources.append(source)
        self._sizes.append(size)
        return len(self.names) - 1

    def add_box(
        self, picture: int, label: str, corners: Sequence[float], score: object, marks: int
    ) -> None:
        if not (name := tidy(label)):
            raise ValueError("name")
        self._rows.extend((picture, self.classes[name], *corners, optional_number(score), marks))

    def place(self, picture: int, position: int) -> str:
        name = quoted(self.names[picture])
        where = t("object {position} of {picture}", position=position, picture=name)
        return at(self._sources[picture], where)

    def table(self, path: Path) -> BoxTable:
        rows = np.frombuffer(self._rows, np.float64).reshape(-1, 8)
        picture = rows[:, 0].astype(np.int64)
        names = self.names
        if len(set(names)) < len(names):
            grouped = zip(self._groups, names, strict=True)
            names = [f"{group}/{name}" if group else name for group, name in grouped]
        table = BoxTable(
            path,
            " + ".join(self.formats),
            Listing(names, other_names=self._other_names),
            Listing(list(self.classes)),
            picture,
            rows[:, 1].astype(np.int64),
            rows[:, 2:6],
            "xyxy",
            lambda row: self.place(picture[row], int((picture[: row + 1] == picture[row]).sum())),
            sizes=np.array(self._sizes, np.float64).reshape(-1, 2),
            scores=None if np.isnan(rows[:, 6]).all() else rows[:, 6],
            marks=rows[:, 7].astype(np.int64),
        )
        if self.skipped:
            counts = ", ".join(f"{shown(tag)} {count:,}" for tag, count in self.skipped.items())
            table.notes.append(
                later("Shapes that enclose no area were set aside: {counts}.", counts=counts)
            )
        return table


def optional_number(value: object) -> float:
    """NaN for nothing."""
    return nan if value is None or not str(value).strip() else float(str(value))


def stated_size(width: object, height: object) -> tuple[float, float]:
    try:
        return optional_number(width), optional_number(height)
    except ValueError:  # Some tools write "Unknown" here, and the boxes are still good.
        return nan, nan
