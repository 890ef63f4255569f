"""Never a plausible wrong figure: each fault names its file, its place and its mend."""

import json
import time
from math import inf, nan

import pytest

from detcore.formats import evaluate, files, read_truth
from tests.formats.exports import write
from tests.formats.helpers import both, by_id, by_name, coco, notes, refused


@pytest.mark.parametrize(
    ("fault", "saying"),
    [
        (by_id(score=87), ["87", "divide by 100"]),
        (by_id(score=-2.5), ["sigmoid"]),
        (by_id(score=nan), ["NaN"]),
        (by_id(score=None), ["score is missing"]),
        (by_id(bbox=[1, nan, 3, 4]), ["NaN", "four finite numbers"]),
        (by_id(bbox=[1, 2, inf, 4]), ["infinite"]),
        (by_id(bbox=[1, 2, 1e300, 1e300]), ["four finite numbers"]),
        (by_id(bbox=[1, 2, -3, 4]), ["inverted", "x, y, width, height"]),
        (by_id(bbox=[1, 2, 3]), ["bbox", "length 4"]),
        (by_id(bbox=[1, 2, 3, "wide"]), ["bbox[3]"]),
        (by_id(picture=None), ['"image_id"', "missing"]),
        (by_id(picture=9), ["“9” is not in the labels"]),
        ({"image_id": 1, "category_id": 1, "score": 0.5}, ["bbox"]),
    ],
)
@pytest.mark.parametrize("good_rows", [1, 5000])
def test_a_faulty_detection(tmp_path, fault, saying, good_rows):
    paths = both(tmp_path, coco(), [by_id()] * good_rows + [fault])
    refused(evaluate, *paths, saying=[f"found.json, entry {good_rows + 1}:", *saying])


@pytest.mark.parametrize(
    ("truth", "saying"),
    [
        (coco(image_id=8), ['entry 1 of "annotations"', '“8” is not in "images"']),
        (coco(category_id=8), ['“8” is not in "categories"']),
        (coco(["a", "b"], ids=[3, 3]), ['entry 2 of "images"', "used twice"]),
        (coco(area=-1), ["the area is -1"]),
        (coco(bbox=[]), ['entry 1 of "annotations"', "bbox"]),
        ([by_id()], ["labels first"]),
        ([], ["no pictures"]),
        ({"boxes": []}, ["annotations", "COCO"]),
        ([{"id": 1, "name": "a.jpg"}], ["export the set as COCO"]),
        ('{"images": [\n{"id": 1},\n', ["line 3", "cut short"]),
        ("", ["the file is empty"]),
        pytest.param("[" * 100_000, ["truth.json"], id="nested without end"),
    ],
)
def test_faulty_labels(tmp_path, truth, saying):
    refused(read_truth, write(tmp_path / "truth.json", truth), saying=["truth.json", *saying])


def test_labels_given_as_detections(tmp_path):
    refused(evaluate, *both(tmp_path, coco(), coco()), saying=["no score", "labels first"])


def test_fractions_against_pixels(tmp_path):
    fractions = [0.1, 0.1, 0.3, 0.2]
    paths = both(tmp_path, coco(), [by_id(bbox=fractions)])
    refused(evaluate, *paths, saying=["entry 1", "look like fractions"])
    paths = both(tmp_path, coco(bbox=fractions), [by_id()])
    refused(evaluate, *paths, saying=["entry 1", "fractions", "both sides in pixels"])


def test_fractions_on_both_sides_have_no_size_bands(tmp_path):
    box = [0.1, 0.1, 0.3, 0.2]
    summary = evaluate(*both(tmp_path, coco(bbox=box), [by_id(bbox=box)])).summary
    assert (summary["AP"], summary["APs"]) == (1, None)


def test_differing_picture_sizes(tmp_path):
    found = coco(score=0.9)
    found["images"][0] |= {"width": 640, "height": 640}
    refused(evaluate, *both(tmp_path, coco(), found), saying=["640 × 640", "100 × 200", "“a.jpg”"])


def test_detections_made_at_another_size(tmp_path):
    stray = by_id(bbox=[300, 300, 90, 90])
    paths = both(tmp_path, coco(), [by_id()] + [stray] * 10)
    refused(evaluate, *paths, saying=["entry 2", "outside its 100 × 200", "scale"])
    assert "Warning: some detections lie outside" in notes(
        evaluate(*both(tmp_path, coco(), [by_id(), stray]))
    )
    names = [f"{number}.png" for number in range(1, 11)]
    shrunk = [by_name(name, bbox=[5, 10, 15, 20]) for name in names]
    refused(evaluate, *both(tmp_path, coco(names), shrunk), saying=["resized to 100 pixels"])


@pytest.mark.parametrize(
    ("written", "crowd"), [(1, True), (0.0, False), (True, True), ("0", False)]
)
def test_spellings_of_iscrowd(tmp_path, written, crowd):
    assert read_truth(write(tmp_path / "a.json", coco(iscrowd=written))).crowd.tolist() == [crowd]


def test_nothing_detected(tmp_path):
    result = evaluate(*both(tmp_path, coco(), []))
    assert (result.summary["AP"], result.at_threshold.precision) == (0, None)


@pytest.mark.parametrize("indent", [None, 2])
def test_row_ends_inside_names_and_nested_lists_do_not_cut_a_long_list(tmp_path, indent):
    name = 'a"}, {"b.jpg'
    rows = [by_name(name, score=n / 4000, extra=[{}, {}]) for n in range(4000)]
    rows[:2000] = [by_name(score=n / 4000) for n in range(2000)]
    paths = both(tmp_path, coco(["a.jpg", name]), json.dumps(rows, indent=indent))
    assert evaluate(*paths).detections.scores.tolist() == [n / 4000 for n in range(4000)]


def test_json_as_windows_saves_it(tmp_path):
    truth, found = both(tmp_path, "\ufeff" + json.dumps(coco()), "")
    found.write_text(json.dumps([by_id(bbox=["10", "20", "30.0", "40"])]), encoding="utf-16")
    refused(evaluate, truth, found, saying=["found.json", "--encoding"])
    assert evaluate(truth, found, encoding="utf-8", detection_encoding="utf-16").summary["AP"] == 1
    refused(evaluate, truth, found, detection_encoding="klingon", saying=["“klingon”"])


def test_a_name_cannot_steer_the_terminal(tmp_path):
    paths = both(tmp_path, coco(), [by_name("\x1b[2J.jpg")])
    refused(evaluate, *paths, saying=["[2J"])


@pytest.mark.parametrize("name", ["huge.json", "huge.csv", "huge.xml"])
def test_a_file_past_the_limit_is_refused_unread(tmp_path, name):
    with (tmp_path / name).open("wb") as file:
        file.truncate(files.MAX_FILE_BYTES + 1)
    start = time.process_time()
    refused(read_truth, tmp_path / name, saying=[name, "2,000,000,000 bytes"])
    assert time.process_time() - start < 0.5


@pytest.mark.parametrize("limit", ["MAX_BOXES", "MAX_PICTURES", "MAX_CLASSES"])
def test_the_other_limits(tmp_path, monkeypatch, limit):
    monkeypatch.setattr(files, limit, 1)
    path = write(tmp_path / "truth.json", coco(["a", "b"], ["car", "bus"]))
    refused(read_truth, path, saying=[f"more than 1 {limit[4:].lower()}"])


def test_paths_that_hold_no_labels(tmp_path):
    refused(read_truth, tmp_path / "gone.json", saying=["gone.json", "no such file"])
    refused(read_truth, tmp_path, saying=["no boxes"])
    refused(read_truth, write(tmp_path / "set.zip", "PK"), saying=["Unpack"])
    both(tmp_path, coco(), [])
    refused(read_truth, tmp_path, saying=["“found.json”, “truth.json”"])
