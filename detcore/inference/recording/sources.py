"""Where a listed picture's pixels and ground truth come from: a seed, or a pinned wheel."""

import io
import json
import zipfile
from pathlib import PurePosixPath

import numpy as np
from PIL import Image

from detcore.book import Book
from detcore.boxes import convert
from detcore.detections import AnswerKey
from detcore.downloads import content_key, wheels
from detcore.pixels import Pixels
from detcore.samples.catalogue import CATALOGUE, Catalogue, PictureEntry, SurveyEntry
from detcore.scenes import FIRST_TRAINING_SEED, LIGHTS, TRAFFIC, draw_scene
from detcore.wording import InputError

PHOTOGRAPHS_LOCK = "photographs.lock"
# The photographs are the same in every wheel, so each machine asks for the one that is pinned.
_PINNED_WHEEL = ("--platform", "manylinux_2_28_x86_64", "--python-version", "3.12")


def source_of(book: Book, entry: PictureEntry) -> list[object]:
    """All that decides what `pixels_and_key` gives."""
    wheel = entry.photograph and content_key(book.root / PHOTOGRAPHS_LOCK)
    return [entry.photograph, entry.labels, wheel, entry.seed, entry.light, entry.traffic]


def pixels_and_key(book: Book, entry: PictureEntry) -> tuple[Pixels, AnswerKey | None]:
    if entry.seed is not None:
        scene = draw_scene(entry.seed, light=entry.light, traffic=entry.traffic)
        return scene.picture, scene.key
    member = str(entry.photograph)
    pixels = np.asarray(Image.open(io.BytesIO(_from_wheel(book, member))).convert("RGB"))
    return pixels, _coco_key(_from_wheel(book, entry.labels), member) if entry.labels else None


def size_of(picture: Pixels) -> tuple[int, int]:
    return picture.shape[1], picture.shape[0]


def _from_wheel(book: Book, member: str) -> bytes:
    for wheel in wheels(book.root / PHOTOGRAPHS_LOCK, options=_PINNED_WHEEL).glob("*.whl"):
        with zipfile.ZipFile(wheel) as archive:
            if member in archive.namelist():
                return archive.read(member)
    raise InputError(f"{CATALOGUE}: no wheel in {PHOTOGRAPHS_LOCK} holds {member!r}.")


def _coco_key(labels: bytes, member: str) -> AnswerKey:
    """COCO does not say how much of an object is hidden, so each counts as wholly visible."""
    coco, file = json.loads(labels), PurePosixPath(member).name
    ids = [image["id"] for image in coco["images"] if image["file_name"] == file]
    if not ids:
        raise InputError(f"{CATALOGUE}: the `labels` of {member} do not list {file}.")
    rows = [row for row in coco["annotations"] if row["image_id"] in ids]
    categories = [category["id"] for category in coco["categories"]]
    return AnswerKey(
        convert([row["bbox"] for row in rows], "xywh", "xyxy"),
        np.array([categories.index(row["category_id"]) for row in rows], dtype=np.int64),
        tuple(category["name"] for category in coco["categories"]),
        np.array([bool(row["iscrowd"]) for row in rows], dtype=bool),
        np.ones(len(rows)),
    )


def check_scenes(book: Book, catalogue: Catalogue) -> None:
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
