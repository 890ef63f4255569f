"""`detcore compare`, as a user runs it, and its faces in Python."""

import json
import re

import pytest
from PIL import Image

import detcore
from detcore import report
from detcore.cli import main
from tests.formats.exports import DETECTION_WRITERS, TRUTH_WRITERS, made_up_set, write
from tests.formats.helpers import BOX, by_name, coco

NAMES = [f"{number}.jpg" for number in range(20)]


@pytest.fixture
def run(capsys):
    def run(*words, status=0, command="compare"):
        assert main([command, *map(str, words)]) == status
        said = capsys.readouterr()
        return said.err if status else json.loads(said.out) if "--json" in words else said.out

    return run


@pytest.fixture
def files(tmp_path):
    def files(a, b, names=NAMES, classes=("car",)):
        contents = {"truth.json": coco(names, classes), "a.json": a, "b.json": b}
        return [write(tmp_path / name, content) for name, content in contents.items()]

    return files


def cars(names=NAMES, label="car", **fields):
    return [by_name(name, label, **fields) for name in names]


@pytest.mark.parametrize("protocol", ["coco", "voc07"])
def test_any_two_formats_give_evaluates_figures(run, tmp_path, protocol):
    made_up = made_up_set()
    truth = TRUTH_WRITERS["ultralytics"](made_up, tmp_path / "set")
    runs = [DETECTION_WRITERS[form](made_up, tmp_path / form) for form in ("csv", "voc")]
    flags = ["--protocol", protocol, "--ignore", "traffic light", "--match-iou", 0.6, "--json"]
    printed = run(truth, *runs, *flags)
    assert printed["format"] == 1
    for side, found in zip("ab", runs, strict=True):
        alone = run(truth, found, *flags, command="evaluate")
        assert printed["overall"]["AP"][side] == alone["summary"]["AP"]
        assert list(printed["per_class"]) == list(alone["per_class"])
        for key in ("pairing", "summary", "at_threshold"):
            assert printed[side][key] == alone[key]


@pytest.mark.parametrize(
    ("a", "b", "labelled", "saying"),
    [
        (NAMES[:5], NAMES, 20, "B is better, by more than chance explains: B − A is +0.743 (+0."),
        (NAMES, NAMES[:5], 20, "A is better, by more than chance"),
        (NAMES[:10], NAMES[9:], 20, "The difference cannot be told from chance"),
        (NAMES[:10], NAMES[:10], 20, "There is no difference on these pictures."),
        (NAMES[:1], NAMES[:9], 9, "too few pictures to tell which is better"),
    ],
)
def test_the_finding_is_said_plainly(run, files, a, b, labelled, saying):
    assert saying in run(*files(cars(a), cars(b), NAMES[:labelled]))


def test_files_that_cover_other_pictures(run, files):
    paths = files(cars(NAMES[:18]), [*cars(NAMES[1:]), by_name("other.jpg")])
    assert re.search("b.json.*other.jpg.*--skip-unknown-pictures", run(*paths, status=2))
    printed = run(*paths, "--skip-unknown-pictures", "--json")
    assert printed["only_a"] == [
        {"picture": "0.jpg", "label": "car", "box": [10, 20, 40, 60]}
        | {"score_a": 0.9, "score_b": None}
    ]
    assert [one["picture"] for one in printed["only_b"]] == NAMES[18:]
    assert "has boxes: 2. These count as misses for A" in " ".join(printed["in_brief"])


def test_files_whose_classes_differ(run, files):
    other_names = cars(label="auto") + cars(label="bus") + cars(label="kite")
    paths = files(cars(), other_names, classes=("car", "bus"))
    printed = run(*paths, "--json")
    assert printed["b"]["pairing"]["set_aside"]["detections"] == {"auto": 20, "kite": 20}
    assert "B has no box of these classes, and scores 0 on them: car." in printed["in_brief"][-1]
    assert printed["per_class"]["bus"]["AP"] is None
    for order in (paths, [paths[0], paths[2], paths[1]]):
        joined = run(*order, "--rename", "auto=car", "--ignore", "kite", "--json")
        assert (joined["overall"]["AP"]["a"], joined["overall"]["AP"]["b"]) == (1, 1)
    assert "There is no class “atuo”" in run(*paths, "--rename", "atuo=car", status=2)
    assert "There is no class “kit”" in run(*paths, "--ignore", "kit", status=2)


def test_an_option_for_one_detector_wins_over_the_shared_one(run, files, tmp_path):
    numbered = [{"file_name": n, "category_id": 1, "bbox": BOX, "score": 0.4} for n in NAMES]
    paths = files(cars(), numbered, NAMES, ("car", "bus"))
    (names := tmp_path / "b.names").write_text("bus\ncar\n", encoding="utf-8")
    flags = ["--detection-names-b", names, "--min-score", 0.5, "--min-score-b", 0, "--json"]
    printed = run(*paths, *flags)
    assert [printed[side]["at_threshold"]["min_score"] for side in "ab"] == [0.5, 0]
    assert printed["overall"]["AP"]["b"] == 1
    assert "A has no score below 0.90, but the other goes down to 0.40" in printed["in_brief"][-1]


@pytest.mark.parametrize("protocol", ["coco", "voc"])
def test_a_detector_that_found_nothing(run, files, tmp_path, protocol):
    truth, nothing, everything = files([], cars())
    printed = run(truth, nothing, everything, "--protocol", protocol, "--json")
    assert printed["overall"]["AP"] == {"a": 0, "b": 1, "difference": 1} | {
        "interval": [1, 1],
        "finding": "b_higher",
    }
    assert (printed["overall"]["only_b"], len(printed["only_b"])) == (20, 20)
    text = run(truth, nothing, nothing, "--protocol", protocol, "--report", tmp_path / "r.html")
    assert "A has no detections at all" in text
    nothing.write_bytes(b"")
    assert "a.json: the file is empty" in run(truth, nothing, everything, status=2)


def test_labels_without_objects(run, files):
    truth, a, b = files(cars(), [])
    write(truth, coco(NAMES) | {"annotations": []})
    assert "AP is not defined" in run(truth, a, b)


def test_the_report_draws_pictures_and_replaces_only_its_own(run, files, tmp_path):
    paths, page = files(cars(NAMES[1:]), cars()), tmp_path / "report.html"
    Image.new("RGB", (100, 200)).save(tmp_path / "0.jpg")
    run(*paths, "--report", page)
    assert page.read_text(encoding="utf-8").count("data:image/jpeg") == 1
    assert "โดยบังเอิญ" in run(*paths, "--report", page, "--lang", "th")
    thai = page.read_text(encoding="utf-8")
    assert '<html lang="th">' in thai
    page.write_text(edited := thai.replace("<h1>", "<h1>Mine: "), encoding="utf-8")
    assert "left as it is" in run(*paths, "--report", page, status=2)
    assert page.read_text(encoding="utf-8") == edited
    assert "left as it is" in run(*paths, "--report", paths[1], status=2)


def test_names_stay_text_in_every_face():
    name = "<b>\x1b[2J"
    truth = coco([f"{name}.jpg"], [name])
    result = detcore.compare(truth, cars([f"{name}.jpg"], name), [], titles=(name, "new"))
    for html in (result._repr_html_(), report.comparison_body(result)):
        assert "<table" in html and "&lt;b&gt;" in html and "<b>" not in html
    assert "\x1b" not in report.comparison_text(result)
    assert "B: new" in report.comparison_text(result)
