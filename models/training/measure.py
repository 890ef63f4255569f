"""Score a detector with pycocotools, on a folder that holds `images` and a COCO `truth.json`."""

import argparse
import contextlib
import csv
import sys
from pathlib import Path
from typing import Any

import msgspec
import numpy as np
import onnx
from pycocotools.coco import COCO
from pycocotools.cocoeval import COCOeval

from detcore.boxes import convert
from detcore.detectors import read_card
from detcore.inference import Detector, load_detector, onnx_file, read_picture

MIN_SCORE = 0.05
RECORDED = ("AP all", "AP50 all", "AP50 small", "AP50 medium", "AP50 large")

Json = dict[str, Any]
Figures = dict[str, float | None]


def measure(model: str, folder: Path, tiles: int = 1, threads: int | None = None) -> Figures:
    """Run a detector on the folder's pictures, and score what it finds."""
    labels = msgspec.json.decode((folder / "truth.json").read_bytes())
    detector = load_detector(model, threads=threads)
    return figures(labels, _results(detector, labels, folder / "images", tiles))


def figures(labels: Json, results: list[Json]) -> Figures:
    """AP and AP50 overall and by size, then each class's AP50. None where there is no object."""
    with contextlib.redirect_stdout(sys.stderr):  # pycocotools prints its progress
        truth = COCO()
        truth.dataset = labels
        truth.createIndex()
        scorer = COCOeval(truth, truth.loadRes(results) if results else COCO(), "bbox")
        scorer.evaluate()
        scorer.accumulate()
    # By IoU threshold, recall, class and size, with up to 100 boxes a picture; -1 is undefined.
    precision = np.ma.masked_less(scorer.eval["precision"][..., -1], 0)
    parts = {}
    for band, size in enumerate(scorer.params.areaRngLbl):
        parts[f"AP {size}"] = precision[..., band]
        parts[f"AP50 {size}"] = precision[0, ..., band]
    for index, category in enumerate(truth.loadCats(scorer.params.catIds)):
        parts[f"AP50 {category['name']}"] = precision[0, :, index, 0]
    return {name: float(part.mean()) if part.count() else None for name, part in parts.items()}


def record(model: str, measured: Figures, table: Path) -> None:
    """Keep the main figures in a CSV file, which has one row for each training command."""
    card = read_card(model)
    name, _, options = (onnx.load(onnx_file(card)).doc_string or card.name).partition(" ")
    row = {"model": name, "options": options}
    for figure in RECORDED:
        value = measured[figure]
        row[figure.lower().replace(" ", "_")] = "" if value is None else f"{value:.3f}"

    lines = table.read_text(encoding="utf-8").splitlines() if table.exists() else []
    rows = {(each["model"], each["options"]): each for each in [*csv.DictReader(lines), row]}
    with table.open("w", encoding="utf-8", newline="") as file:
        writer = csv.DictWriter(file, row, lineterminator="\n")
        writer.writeheader()
        writer.writerows(rows.values())


def _results(detector: Detector, labels: Json, images: Path, tiles: int) -> list[Json]:
    ids = {category["name"]: category["id"] for category in labels["categories"]}
    rows = []
    for image in labels["images"]:
        picture = read_picture(images / image["file_name"])
        found = detector.detect(picture, min_score=MIN_SCORE, tiles=tiles)
        boxes = convert(found.boxes, "xyxy", "xywh").tolist()
        rows += [
            {"image_id": image["id"], "category_id": ids[name], "bbox": box, "score": score}
            for name, box, score in zip(found.names, boxes, found.scores.tolist(), strict=True)
        ]
    return rows


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("model", help="a detector's name, or the path of its card")
    parser.add_argument("folder", type=Path)
    parser.add_argument("--tiles", type=int, default=1)
    parser.add_argument("--threads", type=int, help="by default, one for each core")
    parser.add_argument("--record", type=Path, metavar="CSV", help="keep the main figures here")
    arguments = parser.parse_args()
    if arguments.record and arguments.tiles != 1:
        parser.error("--record keeps figures for whole pictures only; leave out --tiles")
    measured = measure(arguments.model, arguments.folder, arguments.tiles, arguments.threads)
    for name, value in measured.items():
        print(f"{name:24}", "not defined" if value is None else f"{value:.3f}")
    if arguments.record:
        record(arguments.model, measured, arguments.record)
