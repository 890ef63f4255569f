"""A labelled set of pictures and a detector's answers on it, as columns with a row per box."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Literal, Self, TypeVar

import numpy as np
from numpy.typing import ArrayLike, NDArray

from detcore.arrays import as_array, as_rows
from detcore.boxes import BoxLike, as_boxes, convert
from detcore.detections import AnswerKey, Detections

Floats = NDArray[np.float64]
Integers = NDArray[np.int64]
Flags = NDArray[np.bool_]
_Scalar = TypeVar("_Scalar", bound=np.generic)


@dataclass(frozen=True, eq=False)
class Pictures:
    """The pictures of a set, empty ones included. Their order breaks ties between scores."""

    names: Sequence[str]
    """With `/` between folders. Where a file gives only ids, the ids as text."""
    sizes: Floats | None = None
    """(P, 2) width and height, NaN where unknown."""
    ids: Sequence[int | str] | None = None
    named: bool = True
    """False where `names` are only ids or positions."""

    def __len__(self) -> int:
        return len(self.names)

    @classmethod
    def numbered(cls, count: int) -> Self:
        """Pictures known only by their position."""
        return cls([str(position) for position in range(count)], named=False)

    @cached_property
    def cameras(self) -> tuple[list[str], Integers]:
        """The cameras' names, and each picture's index among them. A folder is a camera.

        >>> Pictures(["north/1.jpg", "south/1.jpg", "north/2.jpg"]).cameras
        (['north', 'south'], array([0, 1, 0]))
        """
        folders = [name.rpartition("/")[0] or "." for name in self.names]
        index = {folder: position for position, folder in enumerate(sorted(set(folders)))}
        return list(index), np.array([index[folder] for folder in folders], dtype=np.int64)


@dataclass(frozen=True, eq=False)
class Truth:
    """The answer key of a whole set. Make one with `from_arrays` or `from_keys`."""

    pictures: Pictures
    class_names: tuple[str, ...]
    picture: Integers
    labels: Integers
    boxes: Floats
    box_areas: Floats
    """Width times height as the file gave them: `(x + w) - x` is not always `w`."""
    areas: Floats
    """What decides the size band: the labelled outline's area, or else the box's."""
    crowd: Flags
    difficult: Flags
    class_ids: Sequence[int | str] | None = None
    in_pixels: bool = True
    """False where boxes are fractions of unknown picture sizes; size bands are then undefined."""
    notes: tuple[str, ...] = ()
    """How the files were read. `t` puts each into the reader's language."""
    set_aside: Mapping[str, int] = field(default_factory=dict)
    """Objects left out, counted by class name."""

    def __len__(self) -> int:
        return len(self.boxes)

    @classmethod
    def from_arrays(
        cls,
        boxes: BoxLike,
        *,
        picture: ArrayLike | None = None,
        labels: ArrayLike | None = None,
        class_names: Sequence[str] = ("object",),
        pictures: Pictures | int = 1,
        layout: Literal["xyxy", "xywh"] = "xyxy",
        areas: ArrayLike | None = None,
        crowd: ArrayLike | None = None,
        difficult: ArrayLike | None = None,
    ) -> Self:
        """Checked columns. `picture` and `labels` are indices, 0 by default; a NaN area is unknown.

        >>> len(Truth.from_arrays([[0, 0, 10, 10]], picture=[1], pictures=2).pictures)
        2
        """
        corners, box_areas = _corners_and_areas(boxes, layout)
        count = len(corners)
        if not isinstance(pictures, Pictures):
            pictures = Pictures.numbered(pictures)
        given_areas = box_areas if areas is None else _column("areas", areas, count, np.float64)
        if (given_areas < 0).any():
            row = np.flatnonzero(given_areas < 0)[0]
            raise ValueError(f"area {row} is {given_areas[row]:g}; give NaN for an unknown area")
        return cls(
            pictures,
            tuple(class_names),
            _indices("picture", picture, count),
            _indices("labels", labels, count),
            corners,
            box_areas,
            np.where(np.isnan(given_areas), box_areas, given_areas),
            _column("crowd", crowd, count, np.bool_),
            _column("difficult", difficult, count, np.bool_),
        )

    @classmethod
    def from_keys(cls, keys: Sequence[AnswerKey], pictures: Pictures | None = None) -> Self:
        """One answer key per picture. Classes are joined by name."""
        class_names = tuple(dict.fromkeys(name for key in keys for name in key.class_names))
        return cls.from_arrays(
            np.concatenate([np.empty((0, 4)), *(key.boxes for key in keys)]),
            picture=np.repeat(np.arange(len(keys)), [len(key.boxes) for key in keys]),
            labels=_labels_by_name(keys, class_names),
            class_names=class_names,
            pictures=len(keys) if pictures is None else pictures,
            crowd=np.concatenate([np.empty(0, np.bool_), *(key.crowd for key in keys)]),
        )

    def take(self, rows: Integers | Flags) -> Self:
        """Only these objects; pictures and classes stay."""
        columns = ("picture", "labels", "boxes", "box_areas", "areas", "crowd", "difficult")
        return replace(self, **{name: getattr(self, name)[rows] for name in columns})


@dataclass(frozen=True, eq=False)
class DetectionSet:
    """Detections on a whole set. `picture` and `labels` index the truth's pictures and classes."""

    picture: Integers
    labels: Integers
    boxes: Floats
    box_areas: Floats
    scores: Floats
    notes: tuple[str, ...] = ()
    """How the files were read, and how pictures and classes were paired."""
    set_aside: Mapping[str, int] = field(default_factory=dict)
    """Detections left out, counted by class name."""
    merged_classes: tuple[str, ...] = ()
    """The classes that a renaming made of several of the detector's own."""

    def __len__(self) -> int:
        return len(self.boxes)

    @classmethod
    def from_arrays(
        cls,
        boxes: BoxLike,
        scores: ArrayLike,
        *,
        picture: ArrayLike | None = None,
        labels: ArrayLike | None = None,
        layout: Literal["xyxy", "xywh"] = "xyxy",
    ) -> Self:
        """Checked columns. `picture` and `labels` are 0 by default."""
        corners, box_areas = _corners_and_areas(boxes, layout)
        count = len(corners)
        checked_scores = _column("scores", scores, count, np.float64)
        if not np.isfinite(checked_scores).all():
            row = np.flatnonzero(~np.isfinite(checked_scores))[0]
            raise ValueError(f"score {row} is {checked_scores[row]}; scores must be finite numbers")
        return cls(
            _indices("picture", picture, count),
            _indices("labels", labels, count),
            corners,
            box_areas,
            checked_scores,
        )

    @classmethod
    def from_detections(cls, per_picture: Sequence[Detections], truth: Truth) -> Self:
        """One `Detections` per picture. Classes that the truth does not list are set aside."""
        if len(per_picture) != len(truth.pictures):
            raise ValueError(
                f"got detections for {len(per_picture)} pictures but the truth has "
                f"{len(truth.pictures)}; give an empty Detections where nothing was detected"
            )
        detected = (name for found in per_picture for name in found.class_names)
        names = tuple(dict.fromkeys([*truth.class_names, *detected]))
        everything = cls.from_arrays(
            np.concatenate([np.empty((0, 4)), *(found.boxes for found in per_picture)]),
            np.concatenate([np.empty(0), *(found.scores for found in per_picture)]),
            picture=np.repeat(np.arange(len(per_picture)), [len(found) for found in per_picture]),
            labels=_labels_by_name(per_picture, names),
        )
        listed = everything.labels < len(truth.class_names)
        unlisted, counts = np.unique(everything.labels[~listed], return_counts=True)
        set_aside = {names[label]: int(n) for label, n in zip(unlisted, counts, strict=True)}
        return replace(everything.take(listed), set_aside=set_aside)

    def take(self, rows: Integers | Flags) -> Self:
        """Only these detections."""
        columns = ("picture", "labels", "boxes", "box_areas", "scores")
        return replace(self, **{name: getattr(self, name)[rows] for name in columns})


def check_indices(truth: Truth, detections: DetectionSet) -> None:
    """Refuse a row that points past the truth's pictures or classes, and a class listed twice."""
    for name, times in Counter(truth.class_names).items():
        if times > 1:
            raise ValueError(
                f"the truth lists class {name!r} {times} times; give each its own name"
            )
    for side, rows in (("truth", truth), ("detections", detections)):
        for indices, count, what in (
            (rows.picture, len(truth.pictures), "picture"),
            (rows.labels, len(truth.class_names), "class"),
        ):
            if len(indices) and indices.max() >= count:
                raise ValueError(
                    f"row {indices.argmax()} of the {side} has {what} index {indices.max()}, but "
                    f"the truth lists only {count}; give Truth its `pictures` and `class_names`"
                )


def _corners_and_areas(boxes: BoxLike, layout: Literal["xyxy", "xywh"]) -> tuple[Floats, Floats]:
    given = as_rows(boxes)
    corners = as_boxes(given) if layout == "xyxy" else convert(given, layout, "xyxy")
    sides = given[:, 2:] - given[:, :2] if layout == "xyxy" else given[:, 2:]
    return corners, sides[:, 0] * sides[:, 1]


def _column(
    name: str, values: ArrayLike | None, count: int, dtype: type[_Scalar]
) -> NDArray[_Scalar]:
    column = np.zeros(count, dtype) if values is None else as_array(values, dtype)
    if column.shape != (count,):
        raise ValueError(
            f"{name} has shape {column.shape}; give one value for each of {count} boxes"
        )
    return column


def _indices(name: str, values: ArrayLike | None, count: int) -> Integers:
    indices = _column(name, values, count, np.int64)
    if count and indices.min() < 0:
        raise ValueError(f"{name} holds {indices.min()}; indices start at 0")
    return indices


def _labels_by_name(parts: Sequence[AnswerKey | Detections], names: Sequence[str]) -> Integers:
    index = {name: label for label, name in enumerate(names)}
    labels = [index[part.class_names[label]] for part in parts for label in part.labels.tolist()]
    return np.array(labels, dtype=np.int64)
