"""Misread columns and class numbers are refused at any size. A bad detector never is."""

import numpy as np
import pytest

from detcore.formats import evaluate
from tests.formats.exports import write
from tests.formats.helpers import both, by_id, by_name, coco, notes, refused

CLASSES = ["car", "motorcycle", "bus", "truck"]
WIDTH, HEIGHT = 1280, 720


def street(count, seed=0):
    """`count` objects as x, y, width, height, five to a picture, with the classes in turn."""
    random = np.random.default_rng(seed)
    boxes = np.hstack([random.uniform(150, 500, (count, 2)), random.uniform(40, 140, (count, 2))])
    return [(f"p{i // 5}", i % len(CLASSES), box) for i, box in enumerate(boxes.tolist())]


def as_coco(objects, classes=CLASSES, first=0):
    names = sorted({name for name, _, _ in objects})
    return {
        "images": [
            {"id": key, "file_name": f"{name}.png", "width": WIDTH, "height": HEIGHT}
            for key, name in enumerate(names)
        ],
        "categories": [{"id": key, "name": name} for key, name in enumerate(classes, first)],
        "annotations": [
            {
                "image_id": names.index(name),
                "category_id": classes.index(CLASSES[label]) + first,
                "bbox": box,
            }
            for name, label, box in objects
        ],
    }


def as_yolo(folder, objects, ending=" 0.9"):
    files = {}
    for name, label, (x, y, w, h) in objects:
        row = f"{label} {(x + w / 2) / WIDTH} {(y + h / 2) / HEIGHT} {w / WIDTH} {h / HEIGHT}"
        files[name] = files.get(name, "") + row + ending + "\n"
    for name, text in files.items():
        write(folder / f"{name}.txt", text)
    return folder


def named(objects):
    return [by_name(f"{name}.png", CLASSES[label], bbox=box) for name, label, box in objects]


MISWRITTEN = {
    "x_centre, y_centre, width, height": lambda x, y, w, h: [x + w / 2, y + h / 2, w, h],
    "xmin, ymin, xmax, ymax": lambda x, y, w, h: [x, y, x + w, y + h],
    "ymin, xmin, ymax, xmax": lambda x, y, w, h: [y, x, y + h, x + w],
    "resized to 640": lambda x, y, w, h: [x / 2, y / 2 + 140, w / 2, h / 2],
    "resized to 320": lambda x, y, w, h: [x / 4, y / 4 + 70, w / 4, h / 4],
    "resized to 416": lambda x, y, w, h: [x * 0.325, y * 416 / 720, w * 0.325, h * 416 / 720],
    "resized to 1920": lambda x, y, w, h: [x * 1.5, y * 1.5, w * 1.5, h * 1.5],
}


def miswritten(objects, how):
    return [(name, label, MISWRITTEN[how](*box)) for name, label, box in objects]


@pytest.mark.parametrize("count", [1, 2, 20, 400])
@pytest.mark.parametrize("how", MISWRITTEN)
def test_detections_in_another_layout(tmp_path, how, count):
    objects = street(count)
    files = both(tmp_path, as_coco(objects), named(miswritten(objects, how)))
    refused(evaluate, *files, saying=["found.json, entry", how, "--as-written"])


def test_labels_in_another_layout_and_the_way_to_insist(tmp_path):
    objects, how = street(3), "xmin, ymin, xmax, ymax"
    files = both(tmp_path, as_coco(miswritten(objects, how)), named(objects))
    refused(evaluate, *files, saying=[f"the labels' numbers are {how}"])
    assert evaluate(*files, as_written=True).summary["AP"] == 0


def test_another_scale_where_no_picture_size_is_stated():
    truth, found = {"boxes": [[10, 20, 40, 60]]}, {"boxes": [[4, 8, 16, 24]], "scores": [0.9]}
    refused(evaluate, truth, found, saying=["multiplied by 2.5"])


def test_one_box_that_simply_misses():
    assert evaluate(coco(), [by_name(bbox=[50, 90, 9, 9])]).summary["AP"] == 0


@pytest.mark.parametrize("how", MISWRITTEN)
def test_a_middling_detector_in_another_layout(tmp_path, how):
    objects, random = street(60), np.random.default_rng(1)
    loose = [(n, c, (box + random.normal(0, 6, 4)).tolist()) for n, c, box in objects[:40]]
    found = miswritten(loose + street(60, seed=9)[40:], how)
    refused(
        evaluate, *both(tmp_path, as_coco(objects), named(found)), saying=[how.partition(" to ")[0]]
    )


@pytest.mark.parametrize("count", [1, 2, 4, 40])
def test_yolo_rows_against_classes_in_alphabetical_order(tmp_path, count):
    objects = street(count)
    truth = write(tmp_path / "result.json", as_coco(objects, sorted(CLASSES)))
    found = as_yolo(tmp_path / "run/labels", objects)
    refused(evaluate, truth, found, saying=["p0.txt, line", "another list", "--detection-names"])
    names = write(tmp_path / "lists/names.txt", "\n".join(CLASSES))
    assert evaluate(truth, found, detection_names=names).summary["AP"] == 1


def ultralytics(objects, first, file_names):
    return [
        by_id(name, label + first, bbox=box) | ({"file_name": f"{name}.png"} if file_names else {})
        for name, label, box in objects
    ]


@pytest.mark.parametrize(("first", "file_names"), [(1, True), (1, False), (0, False), (0, True)])
@pytest.mark.parametrize("rows", [slice(0, 1), slice(1, 3), slice(None)])
@pytest.mark.parametrize("labels", ["from 0", "from 1", "with data.yaml"])
def test_ultralytics_results_count_from_either_number(tmp_path, first, file_names, rows, labels):
    objects = street(12)[rows]
    if len(objects) == 1 and (first, file_names) == (1, False):
        objects = street(12)[:2]  # One box cannot tell another count from a mistake.
    truth = as_coco(objects, first={"from 0": 0, "from 1": 1, "with data.yaml": 7}[labels])
    names = write(tmp_path / "data.yaml", f"names: {CLASSES}") if "yaml" in labels else None
    files = both(tmp_path, truth, ultralytics(objects, first, file_names))
    assert evaluate(*files, detection_names=names).summary["AP"] == 1


def test_ultralytics_results_on_coco_itself(tmp_path):
    names = write(tmp_path / "coco.names", "\n".join(["-"] * 76 + CLASSES))
    objects = street(4)
    files = both(tmp_path, as_coco(objects), ultralytics(objects, 87, file_names=True))
    result = evaluate(*files, detection_names=names)
    assert result.summary["AP"] == 1
    assert "COCO's ids" in notes(result)


def test_a_class_that_the_labels_lack_does_not_move_the_others(tmp_path):
    objects = street(3)[1:]
    found = ultralytics([*objects, ("p0", 3, [900, 10, 50, 50])], 0, file_names=False)
    result = evaluate(*both(tmp_path, as_coco(objects, CLASSES[:3]), found))
    assert (result.summary["AP"], result.detections.set_aside) == (1, {"3": 1})


@pytest.mark.parametrize(("first", "file_names"), [(1, True), (0, False)])
@pytest.mark.parametrize("wrong", [0, 2])
def test_one_wrong_class_is_not_explained_away(tmp_path, first, file_names, wrong):
    ((name, _, box),) = objects = street(2)[1:]
    files = both(tmp_path, as_coco(objects), ultralytics([(name, wrong, box)], first, file_names))
    assert evaluate(*files).summary["AP"] == 0


def test_no_release_counts_from_minus_one(tmp_path):
    objects = street(6)[1::4]
    found = ultralytics([(name, 0, box) for name, _, box in objects], 0, file_names=False)
    refused(evaluate, *both(tmp_path, as_coco(objects), found), saying=["another list"])


BAD_DETECTORS = {
    "anywhere": lambda label, box, random: (label, random.uniform(20, 300, 4)),
    "sloppy": lambda label, box, random: (label, np.abs(box + random.normal(0, 30, 4))),
    "too large": lambda label, box, random: (label, np.add(box, [-30, -30, 60, 60])),
    "all cars": lambda label, box, random: (0, box),
    "trucks are buses": lambda label, box, random: (min(label, 2), box),
    "guesses the class": lambda label, box, random: (int(random.integers(4)), box),
}


@pytest.mark.parametrize("count", [1, 3, 10, 100])
@pytest.mark.parametrize("kind", BAD_DETECTORS)
def test_an_honestly_bad_detector_gets_its_figures(kind, count):
    if (kind, count) == ("guesses the class", 3):
        count = 6  # Three guesses can be another class list exactly.
    for seed in range(10):
        objects, random = street(count, seed), np.random.default_rng(seed)
        truth = as_coco(objects)
        found = [
            by_id(row["image_id"], label, bbox=box, score=random.random())
            for row in truth["annotations"]
            for label, box in [BAD_DETECTORS[kind](row["category_id"], row["bbox"], random)]
        ]
        assert len(evaluate(truth, found).detections) == count
