"""Making each recording afresh. The result is cached under a hash of all that went into it."""

import json
import os
import sys
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from functools import cache, lru_cache, partial
from pathlib import Path
from typing import Any

import msgspec
import numpy as np
import onnxruntime
import PIL
from PIL import Image

from detcore.book import PACKAGE, Book, wants_large_models
from detcore.detectors import Card, read_card
from detcore.downloads import DownloadError, cached_folder, content_key
from detcore.figures.class_names import CLASS_NAMES
from detcore.inference.detector import Detector, PhraseDetector, load_detector
from detcore.inference.phrases import prompted
from detcore.inference.recording import sources
from detcore.inference.recording.cost import measure_cost
from detcore.inference.recording.surveys import in_parallel, survey_scenes, with_slip
from detcore.inference.weights import onnx_file
from detcore.pixels import read_picture
from detcore.samples import packing
from detcore.samples.catalogue import (
    COCO_LABELS,
    PHRASE_MODEL,
    Catalogue,
    CocoSurveyEntry,
    PictureEntry,
    SurveyEntry,
)
from detcore.samples.stamps import STAMP, stamp

PHOTOGRAPH_QUALITY, SCENE_QUALITY = 75, 40  # flat colour bears more compression
_COCO_SIZE = (640, 640)  # no photograph is larger; the tolerance is a share of this
_USUAL_COCO_SIZE = (640, 480)
# Every other part of `detcore` counts as shaping a recording, so a new one cannot be forgotten.
_CANNOT_SHAPE_RECORDINGS = {
    *("book_sources", "cli", "evaluation", "figures", "formats", "handbook", "live", "locale"),
    *("census", "own_files.py", "press", "report", "training", "__pycache__"),
}


def live_folders(book: Book, catalogue: Catalogue) -> list[Path]:
    """Folders that together hold the WebP pictures, and a fresh recording of all that can run."""
    sources.check_scenes(book, catalogue)
    recorder = _Recorder(book)
    # Surveys of the same scenes are made together, since drawing takes longer than detecting.
    runs: dict[object, dict[str, SurveyEntry]] = defaultdict(dict)
    for name, survey in catalogue.surveys.items():
        runs[survey.first_seed, survey.light, survey.traffic][name] = survey
    folders = [recorder.graph(model) for model in catalogue.graphs]
    for name, entry in catalogue.pictures.items():
        small = (model for model in entry.models if not recorder.card(model).is_large)
        folders += [recorder.picture(name, entry)]
        folders += [recorder.outputs(name, entry, model) for model in small]
    folders += map(recorder.surveys, runs.values())
    if wants_large_models():
        folders += _while_downloadable(recorder.slow(catalogue))
    return folders


def slow_recordings(book: Book, catalogue: Catalogue) -> list[str]:
    """The files that only `--large-models` makes afresh."""
    return [file for file, _, _ in _Recorder(book).slow(catalogue)]


@cache
def code_key() -> str:
    """Read once, because a preview server keeps running the code that it first imported."""
    code = (part for part in sorted(PACKAGE.iterdir()) if part.name not in _CANNOT_SHAPE_RECORDINGS)
    return content_key(onnxruntime.__version__, PIL.__version__, *code)


def model_key(card: Card) -> str:
    """A card's prose is left out, so that rewording it runs nothing again."""
    working_parts = [card.classes, card.prompt, card.input, card.output, card.selection]
    return content_key(onnx_file(card), msgspec.json.encode(working_parts, order="deterministic"))


_Slow = tuple[str, str, Callable[[], Path | None]]  # a file, its model, and how to make it


def _while_downloadable(jobs: Iterable[_Slow]) -> Iterator[Path]:
    """A hub may stop serving a model. Its recordings then stand unchecked, and we say so."""
    refused = set()
    for _, model, make in sorted(jobs, key=lambda job: job[1]):
        try:
            if model not in refused and (folder := make()):
                yield folder
        except DownloadError as error:
            refused.add(model)
            print(f"The recordings of {model} were not checked. {error}", file=sys.stderr)


class _Recorder:
    def __init__(self, book: Book) -> None:
        self._book = book
        self.card = cache(lambda model: read_card(book.models / f"{model}.toml"))
        self._model_key = cache(lambda model: model_key(self.card(model)))
        self._detector = lru_cache(4)(lambda model: _detector(self.card(model)))

    def slow(self, catalogue: Catalogue) -> Iterator[_Slow]:
        for name, entry in catalogue.pictures.items():
            for model in (model for model in entry.models if self.card(model).is_large):
                yield (
                    packing.file_name(name, model),
                    model,
                    partial(self.outputs, name, entry, model),
                )
        if catalogue.phrases:
            file = packing.file_name("phrases", PHRASE_MODEL)
            yield file, PHRASE_MODEL, partial(self.phrases, file, catalogue.phrases)
        for name, survey in catalogue.coco_surveys.items():
            file = packing.file_name(name, "coco")
            yield file, survey.model, partial(self.coco_survey, file, survey)

    def graph(self, model: str) -> Path:
        def record(folder: Path) -> None:
            from detcore.inference.recording.layers import read_layers

            layers = read_layers(onnx_file(self.card(model)))
            packing.save(folder / packing.file_name(model, "graph"), layers)

        return self._cached(["graph", model], [model], record)

    def picture(self, name: str, entry: PictureEntry) -> Path:
        def record(folder: Path) -> None:
            pixels, key = sources.pixels_and_key(self._book, entry)
            image = Image.fromarray(pixels)
            quality = PHOTOGRAPH_QUALITY if entry.photograph else SCENE_QUALITY
            image.save(folder / f"{name}.webp", quality=quality, method=6)
            arrays: dict[str, Any] = {
                "size": image.size,
                **(packing.pack_keys([key]) if key is not None else {}),
            }
            if entry.thumbnail:
                size = entry.thumbnail, round(image.height * entry.thumbnail / image.width)
                arrays["thumbnail"] = np.asarray(image.resize(size, Image.Resampling.BOX))
            packing.save(folder / packing.file_name(name, "picture"), arrays)

        source = sources.source_of(self._book, entry)
        return self._cached([name, source, entry.thumbnail], [], record)

    def outputs(self, name: str, entry: PictureEntry, model: str) -> Path:
        card, inside = self.card(model), entry.inside.get(model, ())

        def record(folder: Path) -> None:
            pixels, _ = sources.pixels_and_key(self._book, entry)
            packed = packing.pack_outputs(card, self._detector(model).outputs(pixels, inside))
            stamped = {STAMP: stamp(card, entry)} if card.is_large else {}
            packing.save(folder / packing.file_name(name, model), packed | stamped)

        source = sources.source_of(self._book, entry)
        return self._cached([name, source, model, inside], [model], record)

    def phrases(self, file: str, listed: tuple[str, ...]) -> Path:
        card, phrases = self.card(PHRASE_MODEL), sorted({*listed, *CLASS_NAMES})

        def record(folder: Path) -> None:
            from detcore.inference.phrase_encoder import PhraseEncoder

            embeddings = PhraseEncoder(card).embed([prompted(card, phrase) for phrase in phrases])
            packed = packing.pack_array("embeddings", embeddings)
            packing.save(folder / file, {"phrases": phrases, STAMP: stamp(card, listed), **packed})

        return self._cached([file, phrases, listed], [PHRASE_MODEL], record)

    def surveys(self, entries: dict[str, SurveyEntry]) -> Path:
        models = [entry.model for entry in entries.values()]

        def record(folder: Path) -> None:
            detectors = {model: self._detector(model) for model in models}
            for name, arrays in survey_scenes(entries, detectors).items():
                entry = entries[name]
                cost = measure_cost(self.card(entry.model), arrays["seen_size"], entry.tiles)
                packing.save(folder / packing.file_name(name, "survey"), arrays | cost)

        return self._cached(entries, models, record)

    def coco_survey(self, file: str, entry: CocoSurveyEntry) -> Path | None:
        """None where the build is not told where the photographs are."""
        if not (reference_data := os.environ.get("DETCORE_REFERENCE_DATA")):
            return None
        labels = json.loads((self._book.models / "recordings" / COCO_LABELS).read_bytes())
        photographs = Path(reference_data, "coco-photos", "images")
        files = [photographs / image["file_name"] for image in labels["images"]]
        card, made_with = (
            entry.changed(self.card(entry.model)),
            stamp(self.card(entry.model), entry),
        )

        def record(folder: Path) -> None:
            find = [category["name"] for category in labels["categories"]] if card.prompt else []
            detect = partial(load_detector(card, find=find, threads=1).detect, tiles=entry.tiles)
            found = in_parallel(
                lambda path: with_slip(entry.slip, detect, read_picture(path)),
                files,
                f"Surveying photographs for {file} (once)",
            )
            arrays = {"size": _COCO_SIZE, STAMP: made_with, **packing.pack_detections(found)}
            packing.save(folder / file, arrays | measure_cost(card, _USUAL_COCO_SIZE, entry.tiles))

        return self._cached([file, made_with, content_key(*files)], [entry.model], record)

    def _cached(self, recipe: object, models: Iterable[str], make: Callable[[Path], None]) -> Path:
        key = content_key(code_key(), msgspec.json.encode(recipe), *map(self._model_key, models))
        return cached_folder("live-output", key, make)


def _detector(card: Card) -> Detector:
    return (PhraseDetector if card.prompt else Detector)(card, threads=1)
