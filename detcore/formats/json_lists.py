"""Detections as a JSON list: COCO results, Ultralytics, `detcore detect` and Darknet."""

from array import array
from collections.abc import Callable, Iterable
from math import isfinite
from pathlib import Path
from typing import cast

import msgspec
import numpy as np

from detcore.boxes import Indices
from detcore.formats.coco import Box, RawId, box_column, sized
from detcore.formats.files import check_box_count, refusal
from detcore.formats.json_documents import at_entry, decode, decode_in_batches, not_the_layout
from detcore.formats.shapes import hull, round_rectangle
from detcore.formats.table import BoxTable, Listing, Numbering, Request, as_id
from detcore.wording import t


class Row(msgspec.Struct, gc=False, kw_only=True):
    image_id: RawId | None = None
    category_id: RawId | None = None
    bbox: Box | None = None
    score: float | None = None
    file_name: str | None = None
    label: str | int | None = None
    category_name: str | None = None
    # Ultralytics writes a rotated box in both of these ways, and in no other.
    poly: tuple[float, float, float, float, float, float, float, float] | None = None
    rbox: tuple[float, float, float, float, float] | None = None

    def upright_box(self) -> Box | None:
        if self.poly:
            return sized(hull(self.poly[::2], self.poly[1::2]))
        return sized(round_rectangle(*self.rbox)) if self.rbox and isfinite(self.rbox[4]) else None


class _Keys:
    """The column that says which picture, or which class: gathered batch by batch."""

    def __init__(self, name_field: str, id_field: str) -> None:
        self.fields = f'"{id_field}" / "{name_field}"'
        self.named = False
        self.keys = Numbering[RawId | None]()
        self.ids: dict[RawId | None, RawId | None] = {}
        self.column = array("q")

    def add_ids(self, ids: list[RawId | None]) -> None:
        self.column.frombytes(self.keys.column(ids).tobytes())

    def add_names(self, names: list[RawId | None], ids: list[RawId | None]) -> None:
        self.named = True
        self.add_ids(names)
        self.ids.update(zip(names, ids, strict=True))

    def finish(self, place: Callable[[int], str]) -> tuple[Listing, Indices]:
        column = np.frombuffer(self.column, np.int64)
        if None in self.keys:
            raise refusal(
                place(int((column == self.keys[None]).argmax())),
                t(
                    "{fields} is missing. Give the same one of the two in every entry.",
                    fields=self.fields,
                ),
            )
        given = self.ids.values() if self.named else self.keys
        ids = [as_id(key) for key in given if key is not None]
        if not self.named:
            merged = Numbering[int | str]()
            same_id = merged.column(ids)
            return Listing(ids=list(merged)), column if len(merged) == len(ids) else same_id[column]
        if len(ids) < len(self.keys):
            return Listing.of_names(self.keys), column
        return Listing([str(name) for name in self.keys], ids), column


def read_json_list(path: Path, request: Request) -> BoxTable:
    return list_table(path, decode_in_batches(path, list[Row], request.encoding))


def list_table(path: Path, batches: Iterable[list[Row]]) -> BoxTable:
    pictures, classes = _Keys("file_name", "image_id"), _Keys("label", "category_id")
    boxes, scores = array("d"), array("d")
    first: Row | None = None
    for rows in filter(None, batches):
        first = first or rows[0]
        picture_ids = [row.image_id for row in rows]
        class_ids = [row.category_id for row in rows]
        if first.file_name is None:
            pictures.add_ids(picture_ids)
        else:
            pictures.add_names([row.file_name for row in rows], picture_ids)
        if first.label is None and first.category_name is None:
            classes.add_ids(class_ids)
        else:
            classes.add_names([row.category_name or row.label for row in rows], class_ids)
        given = [row.bbox or row.upright_box() for row in rows]
        if not all(given):
            entry = at_entry(path, len(scores) + given.index(None))
            raise not_the_layout(entry, t('"bbox" is missing'))
        boxes.frombytes(box_column(cast("list[Box]", given)).tobytes())
        scores.frombytes(np.array([row.score for row in rows], np.float64).tobytes())
        check_box_count(path, len(scores))

    def place(row: int) -> str:
        return at_entry(path, row)

    picture_listing, picture = pictures.finish(place)
    class_listing, labels = classes.finish(place)
    score_column = np.frombuffer(scores, np.float64)
    return BoxTable(
        path,
        "JSON",
        picture_listing,
        class_listing,
        picture,
        labels,
        np.frombuffer(boxes, np.float64).reshape(-1, 4),
        "xywh",
        place,
        scores=None if np.isnan(score_column).all() else score_column,
        first_class=_first_class(first),
    )


def _first_class(row: Row | None) -> int | None:
    """Ultralytics writes a file's stem as its id. It counted classes from 0, and now from 1.

    Every release that also writes `file_name` counts from 1.
    """
    if row is None or row.image_id is None:
        return None
    if row.file_name is None:
        return 0 if isinstance(as_id(row.image_id), str) else None
    return 1 if Path(row.file_name).stem.lstrip("0") == str(row.image_id).lstrip("0") else None


class _Centred(msgspec.Struct, gc=False):
    center_x: float
    center_y: float
    width: float
    height: float


class _DarknetObject(msgspec.Struct, gc=False):
    name: str
    relative_coordinates: _Centred
    confidence: float


class _DarknetFrame(msgspec.Struct, gc=False):
    filename: str
    objects: list[_DarknetObject]


def read_darknet_results(path: Path, request: Request) -> BoxTable:
    """What `darknet detector test -out result.json` writes."""
    frames = decode(path, list[_DarknetFrame], request.encoding, tool="Darknet")
    rows = [row for frame in frames for row in frame.objects]
    frame_of = np.repeat(np.arange(len(frames)), [len(frame.objects) for frame in frames])
    pictures, classes = Numbering[str](), Numbering[str]()
    picture = pictures.column([frame.filename for frame in frames])[frame_of]
    labels = classes.column([row.name for row in rows])
    centred = [row.relative_coordinates for row in rows]
    return BoxTable(
        path,
        "Darknet JSON",
        Listing(list(pictures)),
        Listing(list(classes)),
        picture,
        labels,
        box_column([(box.center_x, box.center_y, box.width, box.height) for box in centred]),
        "cxcywh",
        lambda row: at_entry(path, int(frame_of[row])),
        scores=np.array([row.confidence for row in rows], np.float64),
        in_fractions=True,
    )
