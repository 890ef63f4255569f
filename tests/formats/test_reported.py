"""Small exports that were once misread, each with its right result."""

import pytest

from detcore.formats import evaluate
from tests.formats.helpers import notes, refused
from tests.reference_data import reference_folder

# The folder, its labels and detections, and then some figures or the words of a refusal.
REPORTED = [
    ("yolo-pose-labels", "data.yaml", "found.json", {"AP": 1}),
    ("yolo-track-ids", "truth.json", "labels", {"AP": 1}),
    ("cvat-coco-rotation", "truth.json", "found.json", {"AP": 1}),
    ("cvat-coco-rotation", "annotations.xml", "found.json", {"AP": 1}),
    ("ultralytics-obb-json", "data.yaml", "predictions.json", {"AP": 1}),
    ("ultralytics-ids-from-1", "data.yaml", "predictions.json", {"AP": 1}),
    ("ultralytics-ids-from-1-recipe", "data.yaml", "predictions.json", {"AP": 1}),
    ("label-studio-order", "result.json", "labels", ["another list", "--detection-names"]),
    ("centre-as-xy", "truth.json", "found.csv", ["x_centre, y_centre, width, height"]),
    ("label-studio-upload-prefix", "result.json", "found.json", {"AP": 1}),
    ("cvat-project-subsets", "annotations.xml", None, {"pictures": 6}),
    ("cvat-masks-all-crowd", "truth.json", "found.json", {"AP": None}),
    ("coco-ignore-flag", "truth.json", "found.json", {"AP": 1}),
    ("area-zero", "truth.json", "found.json", {"APl": 1, "APs": None}),
    ("data-yaml-moved-path", "data.yaml", "found.json", {"AP": 1}),
    ("data-yaml-moved-path", ".", "found.json", {"AP": 1}),
    ("labelme-folder", "labels", "found.json", {"pictures": 2, "AR100": 0.5}),
    ("kitti-rows", "label_2", "found.json", ["KITTI"]),
    ("csv-blank-rows-first", "truth.csv", "found.json", ["Add a header row"]),
]


@pytest.mark.parametrize(("name", "truth", "found", "expected"), REPORTED)
def test_each_gives_its_right_result(name, truth, found, expected):
    folder = reference_folder("reported") / name
    files = folder / truth, folder / found if found else []
    if isinstance(expected, list):
        refused(evaluate, *files, saying=expected)
        return
    result = evaluate(*files)
    figures = {**result.summary, "pictures": len(result.truth.pictures)}
    assert {key: figures[key] for key in expected} == expected
    if figures["AP"] is None:
        assert "--count-crowds" in notes(result)
        assert evaluate(*files, count_crowds=True).summary["AP"] == 1
