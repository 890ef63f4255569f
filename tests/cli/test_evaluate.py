"""`detcore evaluate`, as a user runs it."""

import csv
import json

import pytest

import detcore
from detcore.cli import main
from tests.formats.exports import DETECTION_WRITERS, TRUTH_WRITERS, made_up_set, write
from tests.formats.helpers import both, by_name, coco
from tests.formats.reference import VOC_FORMS
from tests.reference_data import reference_folder

SET = made_up_set()


@pytest.fixture
def run(capsys):
    def run(*words, status=0):
        assert main(["evaluate", *map(str, words)]) == status
        return capsys.readouterr()

    return run


@pytest.fixture
def pair(tmp_path):
    truth = TRUTH_WRITERS["ultralytics"](SET, tmp_path / "set")
    return truth, DETECTION_WRITERS["csv"](SET, tmp_path / "run")


@pytest.mark.parametrize(("truth", "detections", "options", "tolerance"), VOC_FORMS)
def test_every_form_of_voc2012_gives_pycocotools_figures(
    run, truth, detections, options, tolerance
):
    folder = reference_folder("voc2012-100")
    paths = {name: folder / value for name, value in options.items()}
    flags = [f"--{name.replace('_', '-')}={path}" for name, path in paths.items()]
    printed = json.loads(run(folder / truth, folder / detections, "--json", *flags).out)
    from_python = detcore.evaluate(folder / truth, folder / detections, **paths)
    expected = json.loads((folder / "expected.json").read_text(encoding="utf-8"))
    assert printed["summary"] == from_python.summary
    assert printed["summary"] == pytest.approx(expected, abs=tolerance)
    assert printed["at_threshold"]["tp"] == from_python.at_threshold.tp


@pytest.mark.parametrize(("protocol", "published"), [("voc", 0.2457), ("voc07", 0.2684)])
def test_the_worked_example(run, protocol, published):
    files = [reference_folder("worked-7-images") / name for name in ("truth.csv", "detections.csv")]
    printed = json.loads(run(*files, "--protocol", protocol, "--match-iou", 0.3, "--json").out)
    assert printed["summary"] == {"AP": pytest.approx(published, abs=5e-5)}


def test_options_reach_the_evaluation(run, pair):
    flags = "--min-score 0.4 --precision 0.8 --recall 0.5 --miss-cost 5 --false-alarm-cost 2 --json"
    printed = json.loads(run(*pair, *flags.split()).out)
    assert printed["at_threshold"]["tp"] == SET.evaluation(min_score=0.4).at_threshold.tp
    assert list(printed["goals"].values()) == [0.8, 0.5, 5, 2]
    classes = ["--rename", "ตุ๊กตุ๊ก,car=vehicle", "--ignore", "traffic light"]
    assert list(json.loads(run(*pair, *classes, "--json").out)["per_class"]) == ["vehicle"]


@pytest.mark.parametrize(("language", "opening"), [("en", "by name"), ("th", "จับคู่ภาพด้วยชื่อ")])
def test_tables_open_with_the_pairing(run, pair, language, opening):
    text = run(*pair, "--lang", language).out
    assert opening in text.partition("\n\n")[0]
    assert f"{SET.evaluation().summary['AP']:.3f}" in text


def test_bad_input_is_one_message_in_the_chosen_language(run, tmp_path):
    files = both(tmp_path, coco(), [by_name(score=87)])
    printed = run(*files, "--lang", "th", status=2)
    assert printed.out == ""
    assert printed.err.count("\n") == 1
    assert "found.json, รายการที่ 1" in printed.err


def test_the_report_holds_the_sets_own_pictures(run, pair, tmp_path):
    printed = run(*pair, "--report", tmp_path / "report.html", "--json")
    page = (tmp_path / "report.html").read_text(encoding="utf-8")
    worst = json.loads(printed.out)["worst_pictures"]
    assert page.count("data:image/jpeg;base64,") == len(worst) > 0
    assert "--images" not in printed.err


def test_an_unreadable_picture_does_not_cost_the_report(run, tmp_path):
    files = both(tmp_path, coco(), [by_name(bbox=[1, 1, 5, 5])])
    write(tmp_path / "images/a.jpg", "not a picture")
    printed = run(*files, "--report", tmp_path / "report.html")
    assert "a.jpg" in printed.err
    assert "<svg" in (tmp_path / "report.html").read_text(encoding="utf-8")


def test_csv_opens_in_excel_and_holds_no_formula(run, tmp_path):
    files = both(tmp_path, coco(classes=["=รถ()"]), [by_name(label="=รถ()")])
    run(*files, "--csv", tmp_path / "classes.csv", "--sweep-csv", tmp_path / "sweep.csv")
    text = (tmp_path / "classes.csv").read_text(encoding="utf-8")
    [row] = csv.DictReader(text.splitlines())
    assert (row["\ufeffclass"], row["AP"]) == ("'=รถ()", "1.0")
    assert "\n0.9,1,0,0," in (tmp_path / "sweep.csv").read_text(encoding="utf-8")


@pytest.mark.parametrize("flag", ["--report", "--csv", "--sweep-csv"])
@pytest.mark.parametrize(
    "name", ["run/../run/boxes.csv", "set/data.yaml", "set/labels/val/cam1/0001.txt", "set", "no/a"]
)
def test_no_output_replaces_an_input(run, pair, tmp_path, flag, name):
    def contents():
        return {path: path.read_bytes() for path in tmp_path.rglob("*") if path.is_file()}

    before = contents()
    run(*pair, flag, tmp_path / name, status=2)
    assert contents() == before


def test_outputs_may_be_written_again_but_not_over_each_other(run, pair, tmp_path):
    for _ in range(2):
        run(*pair, "--report", tmp_path / "set/report.html", "--csv", tmp_path / "run/out.csv")
    run(*pair, "--csv", tmp_path / "x.csv", "--sweep-csv", tmp_path / "x.csv", status=2)
