"""YOLO's rows, class lists, splits and picture sizes."""

import pytest
from PIL import Image

from detcore.formats import evaluate, read_detections, read_truth
from detcore.picture_files import DRAWING_MARK
from tests.formats.exports import TRUTH_WRITERS, made_up_set, write
from tests.formats.helpers import by_name, coco, notes, refused

ROW = "0 0.25 0.2 0.3 0.2"


@pytest.fixture
def labels(tmp_path):
    write(tmp_path / "set/classes.txt", "car\nbus\n")
    return write(tmp_path / "set/labels/a.txt", ROW).parent


def picture(path, size=(100, 200), **options):
    path.parent.mkdir(parents=True, exist_ok=True)
    Image.new("RGB", size).save(path, **options)
    return path.parent


def test_without_pictures_size_bands_are_not_defined(labels, tmp_path):
    result = evaluate(labels, write(tmp_path / "run/labels/a.txt", f"{ROW} 0.9").parent)
    assert (result.summary["AP"], result.summary["APm"]) == (1, None)
    assert "size bands are not defined" in notes(result)


def test_pixels_need_the_pictures_size(labels, tmp_path):
    found = write(tmp_path / "found.json", [by_name()])
    refused(evaluate, labels, found, saying=["found.json, entry 1", "“a.jpg”", "--images"])
    assert evaluate(labels, found, images=picture(tmp_path / "photos/a.jpg")).summary["APm"] == 1
    assert evaluate(labels, write(tmp_path / "sized.json", coco(score=0.9))).summary["AP"] == 1


def test_a_photo_is_measured_upright(labels):
    exif = Image.Exif()
    exif[0x0112] = 6
    picture(labels.parent / "images/a.jpg", (200, 100), exif=exif)
    truth = read_truth(labels)
    assert truth.pictures.sizes.tolist() == [[100, 200]]
    assert truth.boxes[0].tolist() == pytest.approx([10, 20, 40, 60])


def test_an_unreadable_picture_is_not_an_empty_one(labels):
    write(labels.parent / "images/a.jpg", "not a picture")
    refused(read_truth, labels, saying=["a.jpg", "cannot be read"])


def test_empty_and_missing_label_files_are_pictures_without_objects(labels, tmp_path):
    write(labels / "empty.txt", "\n")
    for name in ("a", "empty", "missing"):
        picture(labels.parent / f"images/{name}.png")
    rows = [by_name(name) for name in ("a", "empty", "missing")]
    result = evaluate(labels, write(tmp_path / "found.json", rows), min_score=0)
    assert (result.at_threshold.tp, result.at_threshold.fp) == (1, 2)
    assert "no label file count as having no objects: 1" in notes(result)


@pytest.mark.parametrize("name", ["test", "train", "val", "default", "classes", "readme_1"])
@pytest.mark.parametrize("folder", ["set/labels", "set"])
def test_a_picture_may_have_the_name_of_a_side_file(tmp_path, name, folder):
    truth = write(tmp_path / folder / f"{name}.txt", ROW).parent
    write(tmp_path / "set/obj.names", "car")
    found = write(tmp_path / "run/labels" / f"{name}.txt", f"{ROW} 0.9").parent
    write(tmp_path / "run/obj.names", "car")
    assert evaluate(truth, found).summary["AP"] == 1


def test_side_files_beside_a_label_file_of_the_same_name(labels):
    write(labels / "test.txt", ROW)
    write(labels / "val.txt", "")
    write(labels.parent / "test.txt", "0001\n0002")
    write(labels.parent / "train.txt", "")
    (labels / "README.txt").write_text(f"Café. A row:\n{ROW}", encoding="cp1252")
    truth = read_truth(labels.parent)
    assert (truth.pictures.names, len(truth)) == (["a", "test", "val"], 2)


def test_drawings_are_not_empty_pictures(labels):
    images = picture(labels.parent / "images/a.jpg")
    picture(images / "a.boxes.jpg", comment=DRAWING_MARK)
    for truth in (read_truth(labels), read_truth(labels, images=images)):
        assert truth.pictures.names == ["a.jpg"]
        assert "--draw were passed over: 1" in " ".join(truth.notes)


def test_a_detector_that_found_nothing_leaves_an_empty_folder(labels, tmp_path):
    (empty := tmp_path / "run/labels").mkdir(parents=True)
    assert evaluate(labels, empty).summary["AP"] == 0


def test_a_polygon_with_a_confidence(labels, tmp_path):
    found = write(tmp_path / "run/labels/a.txt", "0 0.1 0.1 0.4 0.1 0.4 0.3 0.75\r\n").parent
    detections = read_detections(found, read_truth(labels))
    assert detections.boxes[0].tolist() == pytest.approx([0.1, 0.1, 0.4, 0.3])
    assert detections.scores.tolist() == [0.75]


@pytest.mark.parametrize(
    ("row", "saying"),
    [
        (f"{ROW} 0.9", ["labels go first"]),
        ("0 0,25 0,2 0,3 0,2", ["decimal points"]),
        ("car 0.25 0.2 0.3 0.2", ["not a YOLO row"]),
        ("0 25 40 30 40", ["looks like pixels"]),
        ("0.5 0.25 0.2 0.3 0.2", ["class number"]),
        ("0 0.25 nan 0.3 0.2", ["NaN"]),
        ("0 0.25 0.2 -0.3 0.2", ["inverted"]),
        ("2 0.25 0.2 0.3 0.2", ["“classes.txt” has no name for the number “2”"]),
        ("0 0.25 0.2 0.3", ["not a YOLO row"]),
        ("Car 0.00 0 -1.5 80.0 60.0 240.0 180.0 1.5 1.6 3.9 1.0 1.5 20.0 -1.5", ["KITTI"]),
        ("10 10 90 10 90 50 10 50 small-vehicle 0", ["DOTA"]),
        ("1,-1,794.2,47.5,71.2,174.8,0.67,-1,-1,-1", ["MOT"]),
    ],
)
def test_a_faulty_row(labels, row, saying):
    write(labels / "b.txt", f"{ROW}\n\n{row}\n")
    refused(read_truth, labels, saying=["b.txt, line 3", *saying])


def test_the_confidence_must_be_there_and_last(labels, tmp_path):
    found = write(tmp_path / "run/labels/a.txt", ROW)
    refused(evaluate, labels, found.parent, saying=["a.txt, line 1", "save_conf=True"])
    write(found, "0 0.9 0.25 0.2 0.3 0.2")
    refused(evaluate, labels, found.parent, saying=["score comes before the box"])


def test_choosing_a_split(tmp_path):
    path = TRUTH_WRITERS["ultralytics"](made_up_set(), tmp_path)
    assert read_truth(path, split="train").pictures.names == ["other"]
    refused(read_truth, path, split="test", saying=["“test”", "“val”, “train”"])


@pytest.mark.parametrize(
    "place", ["[a/images, b/images]", "[/content/set/a/images, 'C:\\set\\b\\images']", "list.txt"]
)
def test_a_split_in_several_folders(tmp_path, place):
    for camera in "ab":
        write(tmp_path / camera / "labels/1.txt", ROW)
        picture(tmp_path / camera / "images/1.png")
    write(tmp_path / "list.txt", "./a/images/1.png\n./b/images/1.png\n")
    truth = read_truth(write(tmp_path / "data.yaml", f"val: {place}\nnames: [no, 007]"))
    assert truth.pictures.names == ["a/1.png", "b/1.png"]
    assert truth.class_names == ("no", "007")


@pytest.mark.parametrize(
    ("text", "saying"),
    [
        ("names: [car\nval: labels", ["data.yaml, line 2", "YAML"]),
        ("names: [car]\nval: elsewhere", ["“val”", "not where it says"]),
        ("names: [[car]]\nval: labels", ["no class names"]),
    ],
)
def test_a_faulty_description(labels, text, saying):
    refused(read_truth, write(labels.parent / "data.yaml", text), saying=saying)
