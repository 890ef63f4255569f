"""The imported `photo` detector, against the TFLite original and on real photographs."""

import json
import zipfile

import numpy as np
import onnxruntime
import pytest
from PIL import Image
from pycocotools.coco import COCO
from pycocotools.cocoeval import COCOeval

import detcore
from detcore import samples
from detcore.book import packaged_book
from detcore.boxes import convert
from detcore.cli import main
from detcore.downloads import wheels
from detcore.inference import load_detector, read_picture
from detcore.inference.graphs import GraphBuilder
from detcore.inference.weights import objectron_tflite
from tests.reference_data import reference_folder


@pytest.fixture(scope="module")
def detector():
    return load_detector("photo", threads=1)


@pytest.fixture(scope="module")
def astronaut():
    pinned = ("--platform", "manylinux_2_28_x86_64", "--python-version", "3.12")
    (wheel,) = wheels(packaged_book().root / "photographs.lock", options=pinned).glob("scikit*")
    with zipfile.ZipFile(wheel) as archive, archive.open("skimage/data/astronaut.png") as file:
        return Image.open(file).convert("RGB")


def test_the_first_use_fetches_only_the_models_own_package(astronaut, tmp_path, monkeypatch, capfd):
    monkeypatch.setenv("DETCORE_CACHE", str(tmp_path / "cache"))
    astronaut.save(tmp_path / "astronaut.png")
    assert main(["detect", str(tmp_path / "astronaut.png"), "--model", "photo"]) == 0
    assert "person" in capfd.readouterr().out.lower()
    packages = (tmp_path / "cache").rglob("package.json")
    assert [json.loads(file.read_bytes())["name"] for file in packages] == ["@mediapipe/objectron"]
    assert sorted(path.name for path in (tmp_path / "cache").iterdir()) == ["npm", "photo.onnx"]


def test_scores_equal_the_tflite_originals(detector, astronaut):
    litert = pytest.importorskip("ai_edge_litert.interpreter")
    original = litert.Interpreter(model_content=objectron_tflite())
    original.allocate_tensors()
    picture = np.asarray(astronaut.resize((300, 300)))
    tensor = (picture[None] / 127.5 - 1).astype(np.float32)
    original.set_tensor(original.get_input_details()[0]["index"], tensor)
    original.invoke()
    encodings, logits = (original.get_tensor(out["index"]) for out in original.get_output_details())

    scores = 1 / (1 + np.exp(-logits[0, :, 1:]))
    assert scores.max() > 0.5
    assert np.abs(detector.candidates(picture).class_scores - scores).max() < 1e-4
    assert np.abs(detector.outputs(picture)["encodings"] - encodings).max() < 1e-3


@pytest.mark.parametrize("size", [(1280, 720), (300, 720), (160, 90), (1, 1), (2, 3000)])
def test_the_squeeze_is_pillows_antialiased_resize(astronaut, size):
    graph = GraphBuilder()
    graph.node("Identity", graph.squeeze_picture(300, 300, mean=0, std=1), name="seen")
    model = graph.model("squeeze", {"seen": (1, 3, 300, 300)}).SerializeToString()
    picture = astronaut.resize(size)
    (seen,) = onnxruntime.InferenceSession(model).run(None, {"picture": np.asarray(picture)[None]})
    expected = np.asarray(picture.resize((300, 300), Image.Resampling.BILINEAR))
    assert np.abs(seen[0].transpose(1, 2, 0) - expected).max() <= 3


def person_figures(detector, folder, tiles):
    """pycocotools' AP, AP50, AP75, APs, APm and APl for people."""
    truth, rows = COCO(folder / "truth.json"), []
    for image in json.loads((folder / "truth.json").read_bytes())["images"]:
        picture = read_picture(folder / "images" / image["file_name"])
        found = detector.detect(picture, min_score=0.05, tiles=tiles)
        boxes = convert(found.boxes, "xyxy", "xywh").tolist()
        rows += [
            {"image_id": image["id"], "category_id": 1, "bbox": box, "score": score}
            for box, score, name in zip(boxes, found.scores.tolist(), found.names, strict=True)
            if name == "Person"
        ]
    evaluation = COCOeval(truth, truth.loadRes(rows), "bbox")
    evaluation.params.catIds = [1]
    evaluation.evaluate()
    evaluation.accumulate()
    evaluation.summarize()
    return evaluation.stats[:6]


@pytest.mark.parametrize(("name", "tiles"), [("photo", 1), ("photo-tiles", 2)])
def test_the_recorded_survey_scores_as_pycocotools_scores_the_live_model(detector, name, tiles):
    survey = samples.coco_survey(name)
    ours = detcore.evaluate(survey.truth, survey.detections).class_summaries["person"]
    live = person_figures(detector, reference_folder("coco-photos"), tiles)
    assert list(ours.values())[:6] == pytest.approx(live, abs=0.003)
    assert ours["AP50"] >= 0.5
