"""A detector's answers on hundreds of scenes, beside their answer keys."""

from collections import Counter
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from detcore.boxes import Floats, Indices
from detcore.samples import packing, shelf
from detcore.samples.networks import Cost
from detcore.wording import t

if TYPE_CHECKING:
    from detcore.evaluation import DetectionSet, Truth


@dataclass(frozen=True, eq=False)
class Survey:
    """Detections after NMS, down to `min_score`. Boxes are in the full scene's pixels."""

    name: str
    model: str
    truth: "Truth"
    detections: "DetectionSet"
    min_score: float
    tiles: int
    width: int
    """How wide each scene was when the detector saw it."""
    height: int
    seeds: Indices
    """One for each picture, like `light` and `traffic`. Index by `truth.picture` for objects."""
    light: NDArray[np.str_]
    traffic: NDArray[np.str_]
    visible: Floats
    """The visible share of each object in `truth`."""
    cost: Cost


def survey_names() -> list[str]:
    return list(shelf.catalogue().surveys)


def survey(name: str, count: int | None = None) -> Survey:
    """A recorded survey, or only its first `count` scenes, to compare it with a smaller one."""
    from detcore.evaluation import Pictures, Truth

    shelf.check_listed(name, survey_names(), t("survey"))
    entry, arrays = shelf.catalogue().surveys[name], shelf.recording(name, "survey")
    count = entry.count if count is None else count
    if not 1 <= count <= entry.count:
        raise ValueError(f"The survey {name!r} has 1 to {entry.count} scenes, not {count}.")

    seeds = entry.first_seed + np.arange(count, dtype=np.int64)
    sizes = np.tile(arrays["size"].astype(np.float64), (count, 1))
    pictures = packing.picture_of_each_row(arrays["key_counts"][:count])
    key = packing.unpack_keys(arrays).take(np.arange(len(pictures)))
    truth = Truth.from_arrays(
        key.boxes,
        picture=pictures,
        labels=key.labels,
        class_names=key.class_names,
        pictures=Pictures([f"scene-{seed}" for seed in seeds.tolist()], sizes),
        crowd=key.crowd,
    )
    width, height = arrays["seen_size"].tolist()
    return Survey(
        name,
        entry.model,
        truth,
        _detection_set(arrays, count, key.class_names),
        entry.min_score,
        entry.tiles,
        width,
        height,
        seeds,
        arrays["light"][:count].copy(),
        arrays["traffic"][:count].copy(),
        key.visible,
        Cost.of(arrays),
    )


def _detection_set(arrays: packing.Arrays, count: int, classes: tuple[str, ...]) -> "DetectionSet":
    """Classes are paired by name, whatever its case. Those that scenes lack are set aside."""
    from detcore.evaluation import DetectionSet

    pictures = packing.picture_of_each_row(arrays["counts"][:count])
    found = packing.unpack_detections(arrays).take(np.arange(len(pictures)))
    names = [name.lower() for name in found.class_names]
    labels = np.array([classes.index(name) if name in classes else -1 for name in names])
    listed = labels[found.labels] >= 0
    paired = found.take(listed)
    detections = DetectionSet.from_arrays(
        paired.boxes, paired.scores, picture=pictures[listed], labels=labels[paired.labels]
    )
    return replace(detections, set_aside=dict(Counter(found.take(~listed).names)))
