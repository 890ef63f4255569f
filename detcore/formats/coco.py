"""A COCO data set: one JSON object that lists `images`, `categories` and `annotations`."""

from collections.abc import Callable, Sequence
from math import isfinite, nan, radians
from pathlib import Path

import msgspec
import numpy as np

from detcore.boxes import Floats, Indices
from detcore.formats.files import quoted, refusal
from detcore.formats.json_documents import at_entry, decode
from detcore.formats.marks import mark_named, marks_in
from detcore.formats.shapes import round_rectangle
from detcore.formats.table import BoxTable, Id, Listing, Numbering, Request, as_id, first_row
from detcore.wording import t

RawId = int | float | str
Box = tuple[float, float, float, float]
_PACKED_BOX = np.dtype([("tag", "u1"), ("box", [("tag", "u1"), ("value", ">f8")], 4)])


class _Image(msgspec.Struct, gc=False):
    id: RawId
    file_name: str | None = None
    width: float | None = None
    height: float | None = None


class _Category(msgspec.Struct, gc=False):
    id: RawId
    name: str | int | None = None


class _Annotation(msgspec.Struct, gc=False):
    image_id: RawId
    category_id: RawId
    bbox: Box
    area: float | None = None
    # Each field slows every file, so these are the documented spellings of the marks only.
    iscrowd: bool | float | None = None
    is_crowd: bool | float | None = None
    crowd: bool | float | None = None
    IsGroupOf: bool | float | None = None
    ignore: bool | float | None = None
    difficult: bool | float | None = None
    score: float | None = None
    attributes: object = None


class _Lists(msgspec.Struct):
    images: list[_Image] = []
    categories: list[_Category] = []


class DataSet(_Lists, kw_only=True):
    annotations: list[_Annotation]


def read_coco(path: Path, request: Request) -> BoxTable:
    return coco_table(path, decode(path, DataSet, request.encoding))


def coco_table(path: Path, data: DataSet) -> BoxTable:
    rows = data.annotations

    def place(row: int) -> str:
        return at_entry(path, row, "annotations")

    pictures, classes = _listings(path, data)
    pictures, picture = _look_up([row.image_id for row in rows], pictures, "images", place)
    classes, labels = _look_up([row.category_id for row in rows], classes, "categories", place)
    sizes = [(image.width or nan, image.height or nan) for image in data.images]
    scores = [row.score for row in rows]
    boxes = box_column([row.bbox for row in rows])
    marks = np.zeros(len(rows), np.int64)
    unusual = [
        index
        for index, row in enumerate(rows)
        if row.iscrowd
        or row.is_crowd
        or row.crowd
        or row.IsGroupOf
        or row.ignore
        or row.difficult
        or row.attributes
    ]
    for name in filter(mark_named, _Annotation.__struct_fields__):
        marks[[index for index in unusual if getattr(rows[index], name)]] |= mark_named(name)
    for index in unusual:
        if isinstance(attributes := rows[index].attributes, dict):  # CVAT's
            marks[index] |= marks_in(attributes.items())
            if degrees := attributes.get("rotation"):
                boxes[index] = _turned(rows[index].bbox, degrees)
    return BoxTable(
        path,
        "COCO JSON",
        pictures,
        classes,
        picture,
        labels,
        boxes,
        "xywh",
        place,
        sizes=np.array(sizes, np.float64) if sizes else None,
        scores=np.array(scores, np.float64) if scores.count(None) < len(rows) else None,
        areas=np.array([row.area for row in rows], np.float64),
        marks=marks,
    )


def read_coco_listings(path: Path, encoding: str) -> tuple[Listing, Listing]:
    """Only the pictures and the classes, to name the ids in another file."""
    return _listings(path, decode(path, _Lists, encoding))


def box_column(boxes: Sequence[Box]) -> Floats:
    """Tuples of four floats as an (N, 4) array, several times faster than `np.array`.

    MessagePack writes each box as one byte and then four tagged doubles, which NumPy can view.

    >>> box_column([(1.0, 2.0, 3.0, 4.5)]).tolist()
    [[1.0, 2.0, 3.0, 4.5]]
    """
    packed = msgspec.msgpack.encode(boxes)
    start = len(packed) - len(boxes) * _PACKED_BOX.itemsize
    return np.frombuffer(packed, _PACKED_BOX, offset=start)["box"]["value"].astype(np.float64)


def sized(corners: Sequence[float]) -> Box:
    x1, y1, x2, y2 = corners
    return x1, y1, x2 - x1, y2 - y1


def _turned(box: Box, degrees: object) -> Box:
    """CVAT writes a rotated box as it was before it was turned."""
    if not isinstance(degrees, int | float) or not isfinite(degrees):
        return box
    x, y, width, height = box
    return sized(round_rectangle(x + width / 2, y + height / 2, width, height, radians(degrees)))


def _listings(path: Path, data: _Lists) -> tuple[Listing, Listing]:
    return (
        _listing(path, "images", [(image.id, image.file_name) for image in data.images]),
        _listing(path, "categories", [(kind.id, kind.name) for kind in data.categories]),
    )


def _listing(path: Path, within: str, entries: Sequence[tuple[RawId, Id | None]]) -> Listing:
    ids = [as_id(key) for key, _ in entries]
    repeat = first_row(Numbering[Id]().column(ids) != np.arange(len(ids)))
    if repeat is not None:
        raise refusal(
            at_entry(path, repeat, within),
            t(
                "the id {ids} is used twice. Give each entry an id of its own.",
                ids=quoted(ids[repeat]),
            ),
        )
    if all(name in (None, "") for _, name in entries):
        return Listing(ids=ids)
    return Listing([str(key if name in (None, "") else name) for key, name in entries], ids)


def _look_up(
    keys: Sequence[RawId], listing: Listing, within: str, place: Callable[[int], str]
) -> tuple[Listing, Indices]:
    """Each row's index in `listing`. Where the file has no such list, the rows make one."""
    distinct = Numbering[RawId]()
    column = distinct.column(keys)
    index = Numbering[Id]()
    index.column(listing.ids or [])
    found = index.column([as_id(key) for key in distinct])[column]
    if not len(listing):
        return Listing(ids=list(index)), found
    if (row := first_row(found >= len(listing))) is not None:
        raise refusal(
            place(row),
            t(
                'the id {keys} is not in "{within}". Add it there, or remove this box.',
                keys=quoted(keys[row]),
                within=within,
            ),
        )
    return listing, found
