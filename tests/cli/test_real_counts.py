"""`detr` through the commands, on real pictures. It looks at each picture only once."""

import hashlib
import json
import shutil

import pytest

import detcore
from detcore import samples
from detcore.cli import main
from detcore.inference import Detector
from tests.reference_data import reference_folder

VEHICLES = ("car", "motorcycle", "bus", "truck")


@pytest.fixture(scope="module", autouse=True)
def one_look_at_each_picture():
    look, seen = Detector.candidates, {}

    def remembered(detector, picture):
        key = hashlib.sha256(picture.tobytes()).digest()
        if key not in seen:
            seen[key] = look(detector, picture)
        return seen[key]

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Detector, "candidates", remembered)
        yield


@pytest.fixture
def run(capsys):
    def run(*words):
        assert main([*map(str, words), "--json"]) == 0
        return json.loads(capsys.readouterr().out)

    return run


@pytest.fixture
def junction(tmp_path):
    """Every fourth frame, with its labels."""
    source = reference_folder("teach") / "junction"
    shutil.copy(source / "data.yaml", tmp_path)
    for part in ("test/images", "test/labels"):
        (tmp_path / part).mkdir(parents=True)
        for file in sorted((source / part).iterdir())[::4]:
            shutil.copy(file, tmp_path / part)
    return tmp_path / "data.yaml", tmp_path / "test/images"


@pytest.fixture
def photos():
    return reference_folder("coco-photos") / "truth.json", reference_folder("coco-photos/images")


@pytest.mark.parametrize("place", ["junction", "photos"])
def test_a_default_count_of_vehicles_is_near_the_labelled(run, request, place):
    labels, pictures = request.getfixturevalue(place)
    truth = detcore.read_truth(labels)
    names = [truth.class_names[label] for label in truth.labels[~truth.crowd]]
    labelled = sum(name in (*VEHICLES, "motorbike") for name in names)
    counted = run("census", pictures, "--only", ",".join(VEHICLES))["total"]["all_classes"]
    assert counted == pytest.approx(labelled, rel=0.2)


def test_no_vehicle_gets_two_boxes_by_default(run, junction):
    rows = run("detect", junction[1], "--only", ",".join(VEHICLES))
    for name in {row["file_name"] for row in rows}:
        sides = [row["bbox"] for row in rows if row["file_name"] == name]
        boxes = [[x, y, x + width, y + height] for x, y, width, height in sides]
        assert (detcore.iou(boxes, boxes) > 0.5).sum() == len(boxes)
    assert len(rows) > 50


def test_the_advised_threshold_gives_its_count_in_a_census(run, photos, tmp_path):
    labels, pictures = photos
    found = run("detect", pictures, "--min-score", 0.05)
    (tmp_path / "found.json").write_text(json.dumps(found), encoding="utf-8")
    merge = ["--rename", "bicycle,car,motorcycle,bus,truck=vehicle", "--rename", "cat,sink=thing"]
    advice = run("evaluate", labels, tmp_path / "found.json", *merge)["counting"]
    census = run("census", pictures, "--min-score", advice["min_score"], *merge)["total"]
    assert census["counts"] == {name: one["counted"] for name, one in advice["per_class"].items()}
    assert census["all_classes"] == advice["counted"] == advice["labelled"]


def test_lowering_duplicates_costs_no_ap():
    survey = samples.coco_survey("detr")
    summary = detcore.evaluate(survey.truth, survey.detections).summary
    assert summary["AP"] >= 0.505  # 0.501 if they were removed
