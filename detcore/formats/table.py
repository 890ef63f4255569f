"""What every reader returns: one file's boxes, still in that file's own names and units."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field, replace
from os import PathLike
from pathlib import Path
from typing import Generic, Self, TypeVar
from unicodedata import normalize

import numpy as np

from detcore.boxes import Flags, Floats, Indices, Layout
from detcore.evaluation import Truth

AnyPath = str | PathLike[str]
Id = int | str
_Key = TypeVar("_Key")


@dataclass(frozen=True)
class Listing:
    """A file's pictures, or its classes: by name, by id, or both."""

    names: Sequence[str] | None = None
    ids: Sequence[Id] | None = None
    other_names: Sequence[str] | None = None
    """A second name for each, tried where the first does not pair."""
    may_be_ids: bool = False
    """The names are bare numbers from a column that could hold either."""
    by_position: bool = False
    """The ids are only places in a list."""

    def __len__(self) -> int:
        return len(self.names or self.ids or ())

    @property
    def texts(self) -> Sequence[str]:
        """The names, or else the ids as text."""
        return [str(key) for key in self.ids or ()] if self.names is None else self.names

    @classmethod
    def of_names(cls, names: Iterable[object]) -> Self:
        """From a column that usually holds names, but sometimes numbers."""
        texts = [str(name) for name in names]
        if texts and all(text.isdecimal() for text in texts):
            return cls(texts, [as_id(text) for text in texts], may_be_ids=True)
        return cls(texts)


@dataclass(eq=False)
class BoxTable:
    """A row per box. `picture` and `labels` index `pictures` and `classes`."""

    path: Path
    format: str
    pictures: Listing
    classes: Listing
    picture: Indices
    labels: Indices
    boxes: Floats
    layout: Layout
    place: Callable[[int], str]
    """Where the user finds a row: its file, and its line or position there."""
    sizes: Floats | None = None
    """(pictures, 2) width and height; NaN or 0 where unknown."""
    scores: Floats | None = None
    areas: Floats | None = None
    marks: Indices | None = None
    """Each row's `marks.Mark`s. None in a form that only detections have."""
    first_class: int | None = None
    """The class number from which the file's writer probably counts."""
    in_fractions: bool = False
    """The format itself says that boxes are fractions of the picture."""
    class_list: Path | None = None
    """A file found beside the boxes that names their class numbers."""
    picture_files: dict[str, Path] = field(default_factory=dict)
    """By name, where the format itself says where its pictures are."""
    split: str | None = None
    """The part of the set that was chosen."""
    splits: Sequence[str] = ()
    """The parts that a folder offers."""
    unread: list[str] = field(default_factory=list)
    """Files that turned out to hold no boxes."""
    notes: list[str] = field(default_factory=list)

    def __len__(self) -> int:
        return len(self.boxes)


@dataclass(frozen=True, eq=False)
class ReadTruth(Truth):
    """A `Truth` that remembers how it was written."""

    format: str = ""
    layout: Layout = "xyxy"
    listed_order: Indices | None = None
    """The index of each picture, in the order in which the source gave them."""
    picture_files: dict[str, Path] = field(default_factory=dict)
    marks: Indices | None = None
    """Each object's `marks.Mark`s: `crowd` does not tell a crowd from an ignored object."""

    def take(self, rows: Indices | Flags) -> Self:
        return replace(super().take(rows), marks=None if self.marks is None else self.marks[rows])


@dataclass(frozen=True)
class Request:
    """What a reader is told besides the path."""

    detections: bool
    encoding: str = "utf-8"
    names: Path | None = None
    images: Path | None = None
    split: str | None = None


class Numbering(dict[_Key, int], Generic[_Key]):
    """Gives each new key the next index.

    >>> Numbering().column(["bus", "car", "bus"]).tolist()
    [0, 1, 0]
    """

    def __missing__(self, key: _Key) -> int:
        self[key] = index = len(self)
        return index

    def column(self, keys: Sequence[_Key]) -> Indices:
        return np.fromiter(map(self.__getitem__, keys), np.int64, len(keys))


def as_id(value: int | float | str) -> Id:
    """One spelling for each id: `7`, `7.0` and `"7"` are the same, and `"007"` is another."""
    if isinstance(value, float):
        return int(value) if value.is_integer() else str(value)
    if isinstance(value, str) and value.isdecimal() and len(value) < 100:
        return int(value) if str(int(value)) == value else value
    return value


def tidy(name: str) -> str:
    """One spelling for names that look the same, so that a class is not split in two."""
    return normalize("NFC", name).replace("\xa0", " ").strip("\0").strip()


def first_row(flags: Flags) -> int | None:
    """The first row that is flagged, if any."""
    return int(flags.argmax()) if flags.any() else None
