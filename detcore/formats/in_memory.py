"""Labels and detections that a program holds, as the same tables that files give."""

from collections.abc import Mapping, Sequence
from os import PathLike
from pathlib import Path
from typing import Any

import numpy as np

from detcore.arrays import as_array
from detcore.boxes import as_boxes
from detcore.detections import AnswerKey, Detections
from detcore.formats.coco import DataSet, coco_table
from detcore.formats.files import refusal
from detcore.formats.json_documents import at_entry, converted
from detcore.formats.json_lists import Row, list_table
from detcore.formats.marks import mark_named
from detcore.formats.table import BoxTable, Id, Listing, Numbering, as_id
from detcore.wording import InputError, t


def table_of(value: Any, detections: bool) -> BoxTable:
    """From loaded COCO JSON, or from one picture's boxes or a list or mapping of such."""
    path = Path("detections" if detections else "truth")
    if isinstance(value, Mapping) and "annotations" in value:
        return coco_table(path, converted(path, value, DataSet))
    if _is_one_picture(value):
        value = [value]
    if isinstance(value, Mapping):
        keys = [as_id(key if isinstance(key, str) else _plain(key)) for key in value]
        named = any(isinstance(key, str) for key in keys)
        pictures = Listing.of_names(keys) if named else Listing(ids=keys)
        return _picture_table(path, list(value.values()), pictures)
    if not isinstance(value, Sequence):
        raise _unknown(path, value)
    if not value or (isinstance(value[0], Mapping) and "bbox" in value[0]):
        return list_table(path, [converted(path, value, list[Row])])
    if all(isinstance(one, Mapping) and "image_id" in one for one in value):
        ids = [as_id(_plain(one["image_id"])) for one in value]
        if len(set(ids)) == len(ids):
            return _picture_table(path, value, Listing(ids=ids))
    return _picture_table(path, value, Listing(ids=range(len(value)), by_position=True))


def _is_one_picture(value: object) -> bool:
    is_fields = isinstance(value, Mapping) and "boxes" in value
    return is_fields or isinstance(value, Detections | AnswerKey)


def _plain(key: Any) -> Any:
    return str(key) if isinstance(key, PathLike) else as_array(key).item()


def _picture_table(path: Path, parts: Sequence[Any], pictures: Listing) -> BoxTable:
    classes = Numbering[Id]()
    gathered = []
    for index, part in enumerate(parts):
        if not _is_one_picture(part):
            raise _unknown(at_entry(path, index), part)
        if not isinstance(part, Mapping):
            classes.column(part.class_names)
            part = {**vars(part), "labels": part.names}
        try:
            gathered.append(_columns(part, classes))
        except (ValueError, TypeError) as error:
            raise refusal(at_entry(path, index), str(error)) from None
    rows = np.vstack([np.empty((0, 8)), *gathered])
    picture = np.repeat(np.arange(len(parts), dtype=np.int64), [len(one) for one in gathered])
    numbered = all(isinstance(key, int) for key in classes)
    scored = not np.isnan(rows[:, 5]).all()
    return BoxTable(
        path,
        "Python",
        pictures,
        Listing(ids=list(classes)) if numbered else Listing.of_names(classes),
        picture,
        rows[:, 4].astype(np.int64),
        rows[:, :4],
        "xyxy",
        lambda row: at_entry(path, int(picture[row])),
        scores=rows[:, 5] if scored else None,
        areas=rows[:, 6],
        marks=None if scored else rows[:, 7].astype(np.int64),
    )


def _columns(fields: Mapping[str, Any], classes: Numbering[Id]) -> Any:
    """(N, 8): corners, class, score, area and marks."""
    boxes = as_boxes(fields["boxes"])

    def column(key: str, default: object, dtype: type[np.float64] | None = np.float64) -> Any:
        values = as_array(fields.get(key, [default] * len(boxes)), dtype).reshape(-1)
        if len(values) != len(boxes):
            raise ValueError(
                t(
                    "there are {count} boxes, but “{key}” has {length} values. Give one for each.",
                    count=len(boxes),
                    key=key,
                    length=len(values),
                )
            )
        return values

    labels = classes.column([as_id(label) for label in column("labels", "object", None).tolist()])
    marks = np.zeros(len(boxes), np.int64)
    for key in fields:
        if mark := mark_named(str(key)):
            marks[column(key, 0) != 0] |= mark
    return np.column_stack([boxes, labels, column("scores", np.nan), column("area", np.nan), marks])


def _unknown(place: Path | str, value: object) -> InputError:
    return refusal(
        place,
        t(
            "this {kind} holds no boxes that can be read. Give a path, loaded COCO JSON, or for "
            'each picture a Detections or a dictionary with "boxes", "labels" and "scores".',
            kind=type(value).__name__,
        ),
    )
