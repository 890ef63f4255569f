"""Making each recording afresh. The result is cached under a hash of all that went into it."""

import io
import json
import os
import zipfile
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from functools import cache, partial
from pathlib import Path
from typing import TypeVar

import msgspec
import numpy as np
import onnxruntime
import PIL
from PIL import Image
from tqdm import tqdm

from detcore.book import LARGE_MODELS_VARIABLE, PACKAGE, Book
from detcore.detections import Detections
from detcore.detectors import Card, read_card
from detcore.downloads import cached_folder, content_key, wheels
from detcore.inference.detector import Detector
from detcore.inference.weights import onnx_file
from detcore.pixels import Pixels
from detcore.samples import packing
from detcore.samples.catalogue import (
    CATALOGUE,
    COCO_LABELS,
    Catalogue,
    CocoSurveyEntry,
    PictureEntry,
    SurveyEntry,
)
from detcore.samples.coco_surveys import recipe as coco_recipe
from detcore.scenes import FIRST_TRAINING_SEED, LIGHTS, TRAFFIC, Scene, draw_scene
from detcore.wording import InputError

PHOTOGRAPH_QUALITY, SCENE_QUALITY = 75, 40  # flat colour bears more compression
PHOTOGRAPHS_LOCK = "photographs.lock"
# The photographs are the same in every wheel, so each machine asks for the one that is pinned.
_PINNED_WHEEL = ("--platform", "manylinux_2_28_x86_64", "--python-version", "3.12")
_COCO_SIZE = (640, 640)  # no photograph is larger; the tolerance is a share of this
# Every other part of `detcore` counts as shaping a recording, so a new one cannot be forgotten.
_CANNOT_SHAPE_RECORDINGS = {
    *("book_sources", "cli", "evaluation", "figures", "formats", "handbook", "live", "locale"),
    *("census", "own_files.py", "press", "report", "__pycache__"),
}
_Item = TypeVar("_Item")
_Done = TypeVar("_Done")


def live_folders(book: Book, catalogue: Catalogue) -> list[Path]:
    """Folders that together hold the WebP pictures, and a fresh recording of all that can run."""
    _check_scenes(book, catalogue)
    recorder = _Recorder(book)
    # Surveys of the same scenes are made together, since drawing takes longer than detecting.
    runs: dict[object, dict[str, SurveyEntry]] = defaultdict(dict)
    for name, entry in catalogue.surveys.items():
        runs[entry.first_seed, entry.light, entry.traffic][name] = entry
    photographs = _coco_photographs()
    return [
        *(recorder.graph(model) for model in catalogue.graphs),
        *(recorder.picture(name, entry) for name, entry in catalogue.pictures.items()),
        *(recorder.surveys(run) for run in runs.values()),
        *(
            recorder.coco_survey(name, entry, photographs)
            for name, entry in catalogue.coco_surveys.items()
            if photographs
        ),
    ]


@cache
def code_key() -> str:
    """Read once, because a preview server keeps running the code that it first imported."""
    code = (part for part in sorted(PACKAGE.iterdir()) if part.name not in _CANNOT_SHAPE_RECORDINGS)
    return content_key(onnxruntime.__version__, PIL.__version__, *code)


def model_key(card: Card) -> str:
    """A card's prose is left out, so that rewording it runs nothing again."""
    working_parts = [card.classes, card.input, card.output, card.selection]
    return content_key(onnx_file(card), msgspec.json.encode(working_parts))


class _Recorder:
    def __init__(self, book: Book) -> None:
        self._book = book
        self._card = cache(lambda model: read_card(book.models / f"{model}.toml"))
        self._detector = cache(lambda model: Detector(self._card(model), threads=1))
        self._model_key = cache(lambda model: model_key(self._card(model)))

    def graph(self, model: str) -> Path:
        def record(folder: Path) -> None:
            from detcore.inference.recording.layers import read_layers

            layers = read_layers(onnx_file(self._card(model)))
            packing.save(folder / packing.file_name(model, "graph"), layers)

        return self._cached(["graph", model], [model], record)

    def picture(self, name: str, entry: PictureEntry) -> Path:
        def record(folder: Path) -> None:
            if entry.seed is None:
                pixels, key = _photograph(self._book, str(entry.photograph)), {}
            else:
                scene = draw_scene(entry.seed, light=entry.light, traffic=entry.traffic)
                pixels, key = scene.picture, packing.pack_keys([scene.key])
            quality = PHOTOGRAPH_QUALITY if entry.photograph else SCENE_QUALITY
            Image.fromarray(pixels).save(folder / f"{name}.webp", quality=quality, method=6)
            packing.save(
                folder / packing.file_name(name, "picture"), {"size": _size(pixels), **key}
            )
            for model in entry.models:
                outputs = self._detector(model).outputs(pixels)
                packed = packing.pack_outputs(self._card(model), outputs)
                packing.save(folder / packing.file_name(name, model), packed)

        wheel = entry.photograph and content_key(self._book.root / PHOTOGRAPHS_LOCK)
        source = [entry.photograph, wheel, entry.seed, entry.light, entry.traffic]
        return self._cached([name, *source, entry.models], entry.models, record)

    def surveys(self, entries: dict[str, SurveyEntry]) -> Path:
        models = [entry.model for entry in entries.values()]

        def record(folder: Path) -> None:
            detectors = {model: self._detector(model) for model in models}
            _record_surveys(entries, detectors, folder)

        return self._cached(entries, models, record)

    def coco_survey(self, name: str, entry: CocoSurveyEntry, photographs: Path) -> Path:
        labels = self._book.models / "recordings" / COCO_LABELS
        files = [
            photographs / image["file_name"] for image in json.loads(labels.read_bytes())["images"]
        ]
        stamp = msgspec.json.encode(coco_recipe(entry, self._card(entry.model))).decode()

        def record(folder: Path) -> None:
            detect = partial(
                self._detector(entry.model).detect, min_score=entry.min_score, tiles=entry.tiles
            )
            found = _in_parallel(detect, files, f"Surveying photographs for {name} (once)")
            arrays = {"size": _COCO_SIZE, "made_with": stamp, **packing.pack_detections(found)}
            packing.save(folder / packing.file_name(name, "coco"), arrays)

        return self._cached([name, stamp, content_key(*files)], [entry.model], record)

    def _cached(self, recipe: object, models: Iterable[str], make: Callable[[Path], None]) -> Path:
        key = content_key(code_key(), msgspec.json.encode(recipe), *map(self._model_key, models))
        return cached_folder("live-output", key, make)


def _record_surveys(
    entries: dict[str, SurveyEntry], detectors: dict[str, Detector], folder: Path
) -> None:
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

    looks = _in_parallel(look, range(longest.count), "Surveying scenes (once)")
    scenes, found = zip(*looks, strict=True)

    size = _size(draw(longest.first_seed).picture)
    for name, entry in entries.items():
        seen = scenes[: entry.count]
        arrays = {
            "size": size,
            "seen_size": _seen_size(*size, entry),
            "light": [scene.light for scene in seen],
            "traffic": [scene.traffic for scene in seen],
            **packing.pack_keys([scene.key for scene in seen]),
            **packing.pack_detections([answers[name] for answers in found[: entry.count]]),
        }
        packing.save(folder / packing.file_name(name, "survey"), arrays)


def _in_parallel(work: Callable[[_Item], _Done], items: Sequence[_Item], title: str) -> list[_Done]:
    with ThreadPoolExecutor(min(os.cpu_count() or 1, 8)) as pool:
        return list(tqdm(pool.map(work, items), title, len(items), disable=None, leave=False))


def _coco_photographs() -> Path | None:
    """Their folder, in a build that is asked to run everything and is told where they are."""
    reference_data = os.environ.get("DETCORE_REFERENCE_DATA")
    if reference_data and os.environ.get(LARGE_MODELS_VARIABLE):
        return Path(reference_data, "coco-photos", "images")
    return None


def _detect(detector: Detector, picture: Pixels, entry: SurveyEntry) -> Detections:
    size = _size(picture)
    seen_size = _seen_size(*size, entry)
    if seen_size != size:
        # A camera with fewer pixels averages the light that falls on each.
        picture = np.asarray(Image.fromarray(picture).resize(seen_size, Image.Resampling.BOX))
    found = detector.detect(picture, min_score=entry.min_score, tiles=entry.tiles)
    return replace(found, boxes=found.boxes * np.tile(np.divide(size, seen_size), 2))


def _size(picture: Pixels) -> tuple[int, int]:
    return picture.shape[1], picture.shape[0]


def _seen_size(width: int, height: int, entry: SurveyEntry) -> tuple[int, int]:
    return (entry.width, round(height * entry.width / width)) if entry.width else (width, height)


def _photograph(book: Book, member: str) -> Pixels:
    for wheel in wheels(book.root / PHOTOGRAPHS_LOCK, options=_PINNED_WHEEL).glob("*.whl"):
        with zipfile.ZipFile(wheel) as archive:
            if member in archive.namelist():
                return np.asarray(Image.open(io.BytesIO(archive.read(member))).convert("RGB"))
    raise InputError(f"{CATALOGUE}: no wheel in {PHOTOGRAPHS_LOCK} holds {member!r}.")


def _check_scenes(book: Book, catalogue: Catalogue) -> None:
    entries: list[tuple[str, PictureEntry | SurveyEntry, int]] = [
        *((name, entry, entry.seed or 0) for name, entry in catalogue.pictures.items()),
        *((name, run, run.first_seed + run.count - 1) for name, run in catalogue.surveys.items()),
    ]
    for name, entry, last_seed in entries:
        place = f"{book.models / 'recordings' / CATALOGUE}, {name}"
        if last_seed >= FIRST_TRAINING_SEED:
            raise InputError(
                f"{place}: `street` was trained on the seeds from {FIRST_TRAINING_SEED} up. "
                "Choose a lower one."
            )
        for given, known in ((entry.light, LIGHTS), (entry.traffic, TRAFFIC)):
            if given is not None and given not in known:
                raise InputError(f"{place}: {given!r} is not one of {', '.join(known)}.")
