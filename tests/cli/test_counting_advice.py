"""From `detect` through `evaluate` to `census`: the count that is advised is the count given."""

import json
import re

import numpy as np
import pytest
from PIL import Image

from detcore.cli import main
from detcore.detections import Candidates
from detcore.inference import Detector
from tests.detectors.helpers import write_card, write_model

CLASSES = ("car", "bus")
CAMERAS = ("east", "north", "west")


def street(seed):
    """Objects, and guesses that double some, mix up their classes, and have near-equal scores."""
    rng = np.random.default_rng(seed)
    corners = rng.uniform(0, 150, (rng.integers(2, 9), 2))
    objects = np.hstack([corners, corners + 40])
    boxes = objects[rng.integers(len(objects), size=20)] + rng.uniform(0, 9, (20, 4))
    scores = np.eye(2)[rng.integers(2, size=20)] * rng.uniform(0.9, 0.9001, (20, 1))
    return objects, Candidates(boxes, scores, CLASSES)


@pytest.fixture
def labels(tmp_path, monkeypatch):
    """A picture's shade is the seed of its street. The first object in each is a crowd."""
    monkeypatch.setattr(Detector, "candidates", lambda _, picture: street(picture[0, 0, 0])[1])
    images, annotations = [], []
    for seed in range(12):
        name = f"{CAMERAS[seed % 3]}/{seed}.png"
        (tmp_path / "cameras" / name).parent.mkdir(parents=True, exist_ok=True)
        Image.new("RGB", (200, 200), (seed, 0, 0)).save(tmp_path / "cameras" / name)
        images.append({"id": seed, "file_name": name, "width": 200, "height": 200})
        annotations += [
            {"image_id": seed, "category_id": row % 2, "bbox": [x, y, 40, 40], "iscrowd": not row}
            for row, (x, y, _, _) in enumerate(street(seed)[0].tolist())
        ]
    categories = [{"id": label, "name": name} for label, name in enumerate(CLASSES)]
    document = {"images": images, "annotations": annotations, "categories": categories}
    (tmp_path / "truth.json").write_text(json.dumps(document), encoding="utf-8")
    return tmp_path / "truth.json"


@pytest.mark.parametrize("rename", [[], ["--rename", "bus=car"], ["--rename", "bus=coach"]])
@pytest.mark.parametrize(
    "selection", ["", "nms = false", "iou_limit = 0.8", "duplicate_weight = 0.3"]
)
def test_census_gives_the_advised_count(labels, tmp_path, capsys, selection, rename):
    def run(*words):
        assert main(list(map(str, words))) == 0
        return capsys.readouterr().out

    write_model(tmp_path)
    pictures = [tmp_path / "cameras", "--model", write_card(tmp_path, selection=selection).path]
    found = tmp_path / "found.json"
    found.write_text(run("detect", *pictures, "--min-score", 0.05, "--json"), encoding="utf-8")
    text = run("evaluate", labels, found, *rename)
    advised = json.loads(run("evaluate", labels, found, *rename, "--json"))["counting"]

    for level in (re.search(r"census --min-score (\S+)", text)[1], advised["min_score"]):
        census = json.loads(run("census", *pictures, "--min-score", level, *rename, "--json"))
        assert census["total"]["all_classes"] == advised["counted"] > advised["on_crowds"] > 0
        for camera in census["cameras"]:
            counted, labelled, difference = advised["per_camera"][camera["camera"]].values()
            assert camera["all_classes"] == counted == labelled + difference
            sign = re.escape(f"{difference:+}" if difference else "0")
            assert re.search(rf"{camera['camera']} +{counted} +{labelled} +{sign}", text)
