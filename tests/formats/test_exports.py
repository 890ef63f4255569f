"""What labelling tools and Ultralytics really write, with the traits that mislead a reader."""

from math import pi

import numpy as np
import pytest
from PIL import Image

from detcore.formats import contents_of, evaluate, read_detections, read_truth
from tests.formats.exports import (
    DETECTION_WRITERS,
    TRUTH_WRITERS,
    made_up_set,
    write,
    write_pictures,
)
from tests.formats.helpers import BOX, both, by_name, coco, notes, refused

CORNERS = [10, 20, 40, 60]
ROW = "0 0.25 0.2 0.3 0.2"
OUTLINE = "0 0.1 0.1 0.4 0.1 0.4 0.3 0.1 0.3"
POINTS = "0.15 0.12 0.35 0.12 0.35 0.28 0.15 0.28"


def blank(path):
    path.parent.mkdir(parents=True, exist_ok=True)
    Image.new("RGB", (100, 200)).save(path)


@pytest.mark.parametrize(
    ("row", "settings"),
    [
        (f"{ROW} {POINTS}", "kpt_shape: [4, 2]"),
        (f"{ROW} 0 0 0 0", "kpt_shape: [2, 2]"),
        (f"{ROW} {POINTS}", ""),
        (f"{ROW} 0.2 0.2 2 0.3 0.25 1", ""),
        (f"{ROW} 0.2 0.2 1 0 0 0 0.3 0.25 1", ""),
        (f"{ROW} 7", ""),
        (OUTLINE, ""),
        (f"{OUTLINE} 7", ""),
    ],
)
def test_yolo_labels_with_key_points_or_track_ids(tmp_path, row, settings):
    write(tmp_path / "labels/a.txt", row)
    blank(tmp_path / "images/a.png")
    truth = read_truth(write(tmp_path / "data.yaml", f"val: images\nnames: [car]\n{settings}"))
    np.testing.assert_allclose(truth.boxes, [CORNERS])


@pytest.mark.parametrize("track", ["", " 1", " 23"])
@pytest.mark.parametrize(
    "shape", [ROW, OUTLINE, f"{ROW} {POINTS}", f"{ROW} 0.15 0.12 0.98 0.9 0.9 0.01 0.35 0.28 0.7"]
)
def test_yolo_detections_of_each_task(tmp_path, shape, track):
    truth = read_truth(coco(class_ids=[0]))
    found = read_detections(write(tmp_path / "labels/a.txt", f"{shape} 0.8{track}").parent, truth)
    np.testing.assert_allclose(found.boxes, [CORNERS])
    assert found.scores.tolist() == [0.8]


@pytest.mark.parametrize("shape", [OUTLINE, f"{ROW} {POINTS}"])
def test_a_coordinate_is_never_taken_for_the_confidence(tmp_path, shape):
    found = write(tmp_path / "labels/a.txt", shape).parent
    refused(evaluate, coco(class_ids=[0]), found, saying=["save_conf=True"])


def test_a_lone_outline_is_not_taken_for_key_points(tmp_path):
    random = np.random.default_rng(0)
    for _ in range(300):
        angles = np.sort(random.uniform(0, 2 * pi, random.integers(4, 12)))
        ring = np.column_stack([np.cos(angles), np.sin(angles)])
        points = random.uniform(0.25, 0.75, 2) + ring * random.uniform(0.01, 0.25, 2)
        path = write(tmp_path / "a.txt", " ".join(map(str, [0, *points.ravel().tolist()])))
        np.testing.assert_allclose(read_truth(path).boxes, [[*points.min(0), *points.max(0)]])


@pytest.mark.parametrize(
    "shape", [{"rbox": [25, 40, 40, 30, pi / 2]}, {"poly": [25, 20, 40, 40, 25, 60, 10, 40]}]
)
def test_rotated_results(tmp_path, shape):
    row = {"image_id": "a", "file_name": "a.jpg", "category_id": 1, "score": 0.9} | shape
    assert evaluate(*both(tmp_path, coco(), [row])).summary["AP"] == 1


def test_cvat_writes_a_coco_box_before_its_rotation():
    truth = read_truth(coco(bbox=[5, 25, 40, 30], attributes={"rotation": 90.0}))
    np.testing.assert_allclose(truth.boxes, [CORNERS])


@pytest.mark.parametrize(
    ("stored", "detected"),
    [
        ("../../media/upload/3/5b1e77c2-gate.jpg", "gate.jpg"),
        ("/data/upload/3/5b1e77c2-north_gate.jpg", "/home/me/photos/north gate.jpg"),
        ("images\\5b1e77c2__gate.jpg", "gate"),
        ("gate.jpg", "5b1e77c2-gate.jpg"),
    ],
)
def test_label_studios_upload_prefix(stored, detected):
    assert evaluate(coco([stored]), [by_name(detected)]).summary["AP"] == 1


def test_two_dates_are_not_upload_prefixes():
    files = coco(["20270101-gate.jpg"]), [by_name("20270102-gate.jpg")]
    refused(evaluate, *files, saying=["not in the labels"])


@pytest.mark.parametrize(
    ("subsets", "frame", "name"),
    [
        (("Train", "Test"), 1, "Test/frame_000001"),
        (("Train", "Train"), 1, "video 2/frame_000001"),
        (("Train", "Train"), 4, "frame_000004"),
    ],
)
def test_a_cvat_project_keeps_its_videos_apart(tmp_path, subsets, frame, name):
    task = "<task><id>{0}</id><name>video {0}</name><size>3</size><subset>{1}</subset></task>"
    track = (
        '<track label="car" task_id="{}"><box frame="{}" xtl="1" ytl="2" xbr="3" ybr="4"/></track>'
    )
    tasks = "".join(task.format(*one) for one in enumerate(subsets, 1))
    meta = f"<meta><project><tasks>{tasks}</tasks></project></meta>"
    text = f"<annotations>{meta}{track.format(1, 1)}{track.format(2, frame)}</annotations>"
    truth = read_truth(write(tmp_path / "annotations.xml", text))
    assert len(set(truth.pictures.names)) == 6
    assert truth.pictures.names[truth.picture[1]] == name


def test_pictures_of_one_name_in_two_cvat_subsets(tmp_path):
    images = '<image name="a.jpg" subset="Train"/><image name="a.jpg" subset="Test"/>'
    truth = read_truth(write(tmp_path / "a.xml", f"<annotations>{images}</annotations>"))
    assert truth.pictures.names == ["Test/a.jpg", "Train/a.jpg"]


def test_masks_that_are_all_crowds():
    truth, found = coco(iscrowd=1), [by_name()]
    assert "--count-crowds" in notes(evaluate(truth, found))
    assert evaluate(truth, found, count_crowds=True).summary["AP"] == 1


def test_crowds_are_counted_alike_in_labels_that_are_already_read():
    labels, found = coco(iscrowd=1), [by_name()]
    labels["annotations"] += coco(ignore=1, bbox=[60, 90, 20, 20])["annotations"]
    expected = evaluate(labels, found, count_crowds=True)
    assert expected.truth.crowd.tolist() == [False, True]
    for truth in (read_truth(labels), expected.truth):
        result = evaluate(truth, found, count_crowds=True)
        assert (result.summary, notes(result)) == (expected.summary, notes(expected))


def test_read_detections_checks_the_names_in_rename():
    arguments = [by_name()], read_truth(coco())
    refused(read_detections, *arguments, rename={"vann": "car"}, saying=["no class “vann”"])


@pytest.mark.parametrize("mark", ["crowd", "is_crowd", "IsGroupOf"])
def test_other_names_for_a_mark(tmp_path, mark):
    labels = coco()
    labels["annotations"] += coco(**{mark: 1})["annotations"]
    table = f"image,label,x,y,w,h,{mark}\na,car,1,2,3,4,0\na,car,1,2,3,4,1"
    files = write(tmp_path / "a.json", labels), write(tmp_path / "a.csv", table)
    for source in (*files, labels, {"boxes": [CORNERS] * 2, mark: [0, 1]}):
        assert read_truth(source).crowd.tolist() == [False, True]


def test_a_label_studio_export_without_predictions(tmp_path):
    path = TRUTH_WRITERS["label-studio"](made_up_set(), tmp_path)
    refused(evaluate, path, path, saying=["project.json", "“predictions”", "labels first"])


SIDES = "<bndbox><xmin>1</xmin><ymin>2</ymin><xmax>3</xmax><ymax>4</ymax></bndbox>"


@pytest.mark.parametrize("mark", ["ignore", "iscrowd", "difficult"])
@pytest.mark.parametrize("form", ["coco", "cvat-coco", "csv", "voc", "cvat", "labelme"])
def test_a_mark_means_the_same_in_every_format(tmp_path, form, mark):
    name, content = {
        "coco": ("a.json", coco(**{mark: 1})),
        "cvat-coco": ("a.json", coco(attributes={mark: True})),
        "csv": ("a.csv", f"image,label,x,y,w,h,{mark}\na,car,1,2,3,4,yes"),
        "voc": (
            "a.xml",
            f"<annotation><object><name>car</name><{mark}>1</{mark}>{SIDES}</object></annotation>",
        ),
        "cvat": (
            "a.xml",
            '<annotations><image name="a"><box label="car" xtl="1" ytl="2" xbr="3" ybr="4">'
            f'<attribute name="{mark}">true</attribute></box></image></annotations>',
        ),
        "labelme": (
            "a.json",
            {"shapes": [{"label": "car", "points": [[1, 2], [3, 4]], "flags": {mark: True}}]},
        ),
    }[form]
    truth = read_truth(write(tmp_path / name, content))
    assert (truth.crowd[0], truth.difficult[0]) == (mark != "difficult", mark == "difficult")
    assert mark.removeprefix("is") in " ".join(truth.notes)


@pytest.mark.parametrize(("area", "believed"), [(0, 1200), (1, 1200), (0.06, 1200), (90, 90)])
def test_a_placeholder_area_is_not_believed(area, believed):
    assert read_truth(coco(area=area)).areas.tolist() == [believed]


@pytest.mark.parametrize("root", ["/home/someone/project/data", "'C:\\work\\data'", "../x/data"])
def test_a_data_yaml_from_another_machine(tmp_path, root):
    write(tmp_path / "data/val/labels/a.txt", ROW)
    blank(tmp_path / "data/val/images/a.png")
    write(tmp_path / "data.yaml", f"path: {root}\nval: val/images\nnames: [car]")
    assert evaluate(tmp_path, [by_name()]).summary["AP"] == 1


@pytest.mark.parametrize("form", TRUTH_WRITERS)
def test_a_whole_export_reads_with_its_side_files(tmp_path, form):
    path = TRUTH_WRITERS[form](made_up_set(), tmp_path)
    expected = read_truth(path)
    write(tmp_path / "labelmap.txt", "# label:color_rgb:parts:actions\ncar:0,0,0::\n")
    write(tmp_path / "notes.json", {"categories": [{"id": 0, "name": "car"}], "info": {}})
    write(tmp_path / "results.csv", "epoch,loss\n1,0.5\n")
    assert read_truth(tmp_path).boxes.tolist() == expected.boxes.tolist()


def test_a_damaged_label_file_is_not_a_side_file(tmp_path):
    write(tmp_path / "a.txt", ROW)
    write(tmp_path / "b.txt", "damaged")
    assert "not read: “b.txt”" in " ".join(read_truth(tmp_path).notes)
    blank(tmp_path / "b.png")
    refused(read_truth, tmp_path, saying=["b.txt, line 1"])


def test_labelme_shapes(tmp_path):
    shapes = [
        {"label": "car", "points": [[40, 60], [10, 20]], "shape_type": "rectangle"},
        {"label": "car", "points": [[30, 30], [33, 34]], "shape_type": "circle"},
        {"label": "kerb", "points": [[1, 2], [3, 4]], "shape_type": "line"},
    ]
    truth = read_truth(write(tmp_path / "a.json", {"shapes": shapes, "imagePath": "..\\a.jpg"}))
    assert truth.boxes.tolist() == [CORNERS, [25, 25, 35, 35]]
    assert "line 1" in truth.notes[-1]
    write(tmp_path / "b.json", {"shapes": [{"label": "car", "points": []}]})
    refused(read_truth, tmp_path, saying=["b.json, object 1", "points"])


SIZE = {"original_width": 100, "original_height": 200}


@pytest.mark.parametrize(
    "value",
    [
        {"x": 40, "y": 10, "width": 40, "height": 15, "rotation": 90, "rectanglelabels": ["car"]},
        {"points": [[10, 10], [40, 20], [20, 30]], "polygonlabels": ["car"]},
        {"x": 25, "y": 20, "radiusX": 15, "radiusY": 10, "ellipselabels": ["car"]},
    ],
)
def test_label_studio_shapes(tmp_path, value):
    image = {"image": "/data/local-files/?d=north/a%20b.jpg"}
    attempts = [{"result": [{"value": value} | SIZE]}, {"result": [], "was_cancelled": True}]
    full = [{"data": image, "annotations": attempts}, {"data": image, "annotations": []}]
    for tasks in ([image | {"label": [value | SIZE]}], full):
        truth = read_truth(write(tmp_path / "project.json", tasks))
        np.testing.assert_allclose(truth.boxes, [CORNERS])
        assert truth.pictures.names == ["north/a b.jpg"]
    assert "nobody has labelled were set aside: 1" in truth.notes[-1]


@pytest.mark.parametrize("name", ["a.pnm", "a.jpe"])
def test_every_picture_that_detect_takes_can_be_paired(tmp_path, name):
    write(tmp_path / "labels/a.txt", ROW)
    write(tmp_path / "classes.txt", "car")
    blank(tmp_path / "images" / name)
    assert evaluate(tmp_path / "labels", [by_name(name, bbox=BOX)]).summary["AP"] == 1


@pytest.mark.parametrize(
    ("write_set", "expected"),
    [(one, "labels") for one in TRUTH_WRITERS.values()]
    + [(one, "detections") for one in DETECTION_WRITERS.values()]
    + [(write_pictures, "pictures")],
)
def test_the_contents_of_each_export(tmp_path, write_set, expected):
    assert contents_of(write_set(made_up_set(), tmp_path)) == expected


@pytest.mark.parametrize(
    ("name", "content", "expected"),
    [
        ("detections.json", coco(), "labels"),
        ("labels.json", [], "detections"),
        ("a.txt", ROW, "labels"),
        ("a.txt", f"{ROW} {POINTS} 0.9", "detections"),
        ("a.txt", "car\ntraffic light\n", "class list"),
        ("obj.names", "car", "class list"),
        ("data.yaml", "val: images/val\nnames: [car]", "class list"),
        ("notes.json", {"categories": [{"id": 0, "name": "car"}]}, "class list"),
        ("a.txt", "This set was exported on the third of May.", None),
        ("train.txt", "images/a.jpg", None),
        ("a.txt", "", None),
        ("a.csv", "epoch,loss\n1,0.5", None),
        ("a.json", "{", None),
        ("a.zip", "PK", None),
    ],
)
def test_the_contents_of_one_file(tmp_path, name, content, expected):
    assert contents_of(write(tmp_path / name, content)) == expected
