"""Scenes saved as a COCO data set: pictures in `images/`, labels in `truth.json`."""

import io
import json
from collections.abc import Iterable
from itertools import chain
from pathlib import Path
from typing import Any

from PIL import Image

from detcore.boxes import area, convert
from detcore.own_files import create_file
from detcore.scenes import CLASS_NAMES, HEIGHT, WIDTH, Scene
from detcore.wording import InputError, t

PICTURES, TRUTH = "images", "truth.json"

Record = dict[str, Any]


def save_scenes(scenes: Iterable[Scene], folder: Path) -> None:
    """Save each scene as it comes. If that stops early, the labels cover the pictures so far.

    Nothing is ever replaced: a folder that already holds pictures or labels is refused.
    """
    _refuse_if_used(folder)
    (folder / PICTURES).mkdir(parents=True, exist_ok=True)
    saved: list[tuple[Record, list[Record]]] = []
    try:
        for scene in scenes:
            picture = _picture_record(scene, picture_id=len(saved) + 1)
            entry = picture, _object_records(scene, picture["id"])
            png = io.BytesIO()
            Image.fromarray(scene.picture).save(png, "PNG", compress_level=3)
            create_file(folder / PICTURES / picture["file_name"], png.getvalue())
            saved.append(entry)
    finally:
        if saved:
            create_file(folder / TRUTH, json.dumps(_document(saved)).encode("utf-8"))


def _refuse_if_used(folder: Path) -> None:
    pictures = folder / PICTURES
    for path in (folder, pictures):
        if path.exists() and not path.is_dir():
            raise InputError(
                t("{path} is a file, not a folder. Name a new or empty folder.", path=path)
            )
    if used := next(chain(folder.glob(TRUTH), pictures.glob("*")), None):
        raise InputError(
            t(
                "{used} already exists, and nothing was changed. Name a new or empty folder.",
                used=used,
            )
        )


def _picture_record(scene: Scene, picture_id: int) -> Record:
    return {
        "id": picture_id,
        "file_name": f"scene-{scene.seed:07d}.png",
        "width": WIDTH,
        "height": HEIGHT,
        "seed": scene.seed,
        "light": scene.light,
        "traffic": scene.traffic,
    }


def _object_records(scene: Scene, picture_id: int) -> list[Record]:
    key = scene.key
    boxes, areas = convert(key.boxes, "xyxy", "xywh"), area(key.boxes)
    return [
        {
            "image_id": picture_id,
            "category_id": int(key.labels[row]) + 1,
            "bbox": boxes[row].tolist(),
            "area": float(areas[row]),
            "iscrowd": int(key.crowd[row]),
            "visible": float(key.visible[row]),
        }
        for row in range(len(key))
    ]


def _document(saved: list[tuple[Record, list[Record]]]) -> Record:
    # Ids start at 1, because pycocotools takes a match with annotation 0 for no match.
    objects = (record for _, records in saved for record in records)
    return {
        "info": {"description": "Street scenes drawn by detcore"},
        "images": [picture for picture, _ in saved],
        "annotations": [{"id": number, **record} for number, record in enumerate(objects, 1)],
        "categories": [{"id": number, "name": name} for number, name in enumerate(CLASS_NAMES, 1)],
    }
