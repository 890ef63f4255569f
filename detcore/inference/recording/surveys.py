"""Running detectors over many scenes or photographs."""

import os
from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from functools import partial
from typing import Any, TypeVar

import numpy as np
from PIL import Image
from tqdm import tqdm

from detcore.boxes import clip
from detcore.detections import Detections
from detcore.inference.detector import Detector
from detcore.inference.recording.sources import size_of
from detcore.pixels import Pixels
from detcore.samples import packing
from detcore.samples.catalogue import SurveyEntry
from detcore.scenes import Scene, draw_scene

_Item = TypeVar("_Item")
_Done = TypeVar("_Done")


def survey_scenes(
    entries: Mapping[str, SurveyEntry], detectors: Mapping[str, Detector]
) -> dict[str, dict[str, Any]]:
    """The arrays of each survey. All start from the same seed, so each scene is drawn once."""
    longest = max(entries.values(), key=lambda entry: entry.count)
    draw = partial(draw_scene, light=longest.light, traffic=longest.traffic)

    def look(index: int) -> tuple[Scene, dict[str, Detections]]:
        scene = draw(longest.first_seed + index)
        found = {
            name: _detect(detectors[entry.model], scene.picture, entry)
            for name, entry in entries.items()
            if index < entry.count
        }
        return replace(scene, picture=scene.picture[:0].copy()), found  # the pixels can go

    looks = in_parallel(look, range(longest.count), "Surveying scenes (once)")
    scenes, found = zip(*looks, strict=True)
    size = size_of(draw(longest.first_seed).picture)
    return {
        name: {
            "size": size,
            "seen_size": _seen_size(*size, entry),
            "light": [scene.light for scene in scenes[: entry.count]],
            "traffic": [scene.traffic for scene in scenes[: entry.count]],
            **packing.pack_keys([scene.key for scene in scenes[: entry.count]]),
            **packing.pack_detections([answers[name] for answers in found[: entry.count]]),
        }
        for name, entry in entries.items()
    }


def with_slip(
    slip: str | None, detect: Callable[[Pixels], Detections], picture: Pixels
) -> Detections:
    """What `detect` says of a picture that was prepared with that mistake."""
    if slip == "bgr":
        return detect(picture[..., ::-1])
    if slip == "unnormalised":
        from detcore.inference.detr_graph import IMAGENET_MEAN, IMAGENET_STD  # slow to import

        # A graph that normalises as for ImageNet turns these into the picture ÷ 255.
        return detect(np.rint(picture / 255 * IMAGENET_STD + IMAGENET_MEAN).astype(np.uint8))
    if slip == "letterbox":
        width, height = size_of(picture)
        room = [(0, max(0, width - height)), (0, max(0, height - width)), (0, 0)]
        found = detect(np.pad(picture, room, constant_values=114))
        return replace(found, boxes=clip(found.boxes, width, height))
    return detect(picture)


def in_parallel(work: Callable[[_Item], _Done], items: Sequence[_Item], title: str) -> list[_Done]:
    with ThreadPoolExecutor(min(os.cpu_count() or 1, 8)) as pool:
        return list(tqdm(pool.map(work, items), title, len(items), disable=None, leave=False))


def _detect(detector: Detector, picture: Pixels, entry: SurveyEntry) -> Detections:
    size = size_of(picture)
    seen_size = _seen_size(*size, entry)
    if seen_size != size:
        # A camera with fewer pixels averages the light that falls on each.
        picture = np.asarray(Image.fromarray(picture).resize(seen_size, Image.Resampling.BOX))
    found = detector.detect(picture, min_score=entry.min_score, tiles=entry.tiles)
    return replace(found, boxes=found.boxes * np.tile(np.divide(size, seen_size), 2))


def _seen_size(width: int, height: int, entry: SurveyEntry) -> tuple[int, int]:
    return (entry.width, round(height * entry.width / width)) if entry.width else (width, height)
