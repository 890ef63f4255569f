"""One evaluation reads the same as data, text, CSV and HTML, and names stay text in each."""

import csv
import io
import json
import re
from dataclasses import replace
from html.parser import HTMLParser

import numpy as np
import pytest

from detcore import report
from detcore.evaluation import DetectionSet, Goals, Pictures, Truth, evaluate
from detcore.report.sentences import managers_summary, per_100, threshold
from detcore.wording import later, localise, own_languages
from tests.evaluation.made_up import awkward, coco_like

BOX, OTHER = [0, 0, 10, 10], [50, 50, 60, 60]
THAI = re.compile("[\u0e00-\u0e7f]")


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.text = [], ""
        self.outputs = dict(re.findall(r'<output name="(\w+)">([^<]*)<', html))
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        self.tags.append((tag, dict(attributes)))

    def handle_data(self, data):
        self.text += data


@pytest.fixture(scope="module")
def result():
    return evaluate(*coco_like(0, 40, 600, classes=20).loaded(cameras=3))


def named(name):
    """A mistake on a class, a camera and a picture that all have this name."""
    pictures = Pictures([f"{name}/{name}", "other/1.jpg"], sizes=None)
    truth = Truth.from_arrays([BOX], class_names=[name, "car"], pictures=pictures)
    found = DetectionSet.from_arrays([BOX, OTHER], [0.9, 0.8], labels=[1, 0])
    return evaluate(replace(truth, notes=(name,)), replace(found, set_aside={name: 1}))


def test_every_face_shows_the_same_figures(result):
    data = json.loads(json.dumps(report.as_data(result), allow_nan=False))
    counts = data["at_threshold"]
    assert data["summary"] == result.summary
    assert counts["tp"] == result.at_threshold.tp > 0
    outputs = Page(report.html_page(result)).outputs
    rows = list(csv.DictReader(io.StringIO(report.as_csv(result))))
    for name in ("tp", "fp", "fn"):
        assert int(outputs[name]) == counts[name] == sum(int(row[name]) for row in rows)
    assert outputs["AP"] == f"{data['summary']['AP']:.3f}"
    assert float(rows[0]["AP75"]) == data["per_class"]["class0"]["AP75"]
    text = report.as_text(result)
    assert re.search(rf"All +\d+ +{counts['tp']} +{counts['fp']} +{counts['fn']} ", text)
    sweep = list(csv.DictReader(io.StringIO(report.sweep_csv(result))))
    assert max(float(row["f1"]) for row in sweep) == counts["f1"]


@pytest.mark.parametrize("protocol", ["coco", "voc07"])
@pytest.mark.parametrize("seed", range(20))
def test_odd_sets_give_whole_reports_in_one_language_each(seed, protocol):
    result = evaluate(*awkward(seed).loaded(cameras=2), protocol=protocol)
    for language in own_languages():
        data = json.dumps(report.as_data(result, language), allow_nan=False, ensure_ascii=False)
        text = localise(report.as_text(result), language)
        for face in (data, text, Page(report.html_page(result, language)).text):
            assert bool(THAI.search(face)) == (language == "th")
            assert not re.search(r"\{\w+|\bnan\b|\bNone\b", face)


@pytest.mark.parametrize("pictures", [0, 2])
def test_an_empty_set_is_not_defined_rather_than_zero(pictures):
    empty = evaluate(Truth.from_arrays([], pictures=pictures), DetectionSet.from_arrays([], []))
    assert Page(report.html_page(empty)).outputs["AP"] == "not defined"
    assert report.as_data(empty)["at_threshold"]["recall"] is None


def test_every_result_opens_with_pairing_and_what_was_set_aside():
    truth = Truth.from_arrays([BOX, OTHER], crowd=[False, True])
    found = DetectionSet.from_arrays([BOX] * 103, [0.5] * 103)
    result = evaluate(truth, replace(found, notes=(later("By name."),), set_aside={"kite": 4}))
    data = report.as_data(result)
    assert next(iter(data)) == "pairing"
    for face in (report.as_text(result), Page(report.html_page(result)).text):
        opening = face[: face.index("In brief")]
        for words in (
            "By name.",
            "set aside: kite (4)",
            "1 object marked as a crowd",
            "leaves out 3",
        ):
            assert words in opening


def test_the_managers_summary():
    pictures = Pictures(["north/1.jpg", "south/1.jpg"])
    truth = Truth.from_arrays([BOX, OTHER] * 2, picture=[0, 0, 1, 1], pictures=pictures)
    found = DetectionSet.from_arrays([BOX, OTHER, BOX, BOX], [0.9] * 4, picture=[0, 0, 1, 1])
    said = " ".join(managers_summary(evaluate(truth, found, min_score=0.3)))
    assert "score of 0.30, the detector makes 25 misses and 25 false alarms per 100 objects" in said
    assert "worst camera is south: 50 misses and 50 false alarms" in said
    assert "no score below 0.9" in said
    high = managers_summary(evaluate(truth, found, min_score=0.95))[0]
    assert "nothing detected at 95% or above" in high


def test_a_rare_mistake_does_not_round_to_none():
    assert [per_100(1, 5000), per_100(0, 9), per_100(3, 2), per_100(1, 0)] == [
        "0.02",
        "0",
        "150",
        None,
    ]


@pytest.mark.parametrize(
    ("found", "recall", "misses"), [(11, "0.4%", "99.6"), (2999, "99.97%", "0.033")]
)
def test_a_few_never_read_as_none_nor_most_as_all(found, recall, misses):
    truth = Truth.from_arrays([BOX] * 3000, picture=range(3000), pictures=3000)
    boxes = DetectionSet.from_arrays([BOX] * found, [0.9] * found, picture=range(found))
    text = report.as_text(evaluate(truth, boxes))
    assert re.search(rf"Best F1 +0.90 +100% \(\S+\) +{recall} ", text)
    assert f"makes {misses} misses" in text
    assert not re.search(r"[ (](0|100)–", text)


def test_a_lab_can_use_each_advised_threshold_and_show_its_cost(result):
    goals = Goals(precision=0.5, recall=1, miss_cost=2.5)
    advised = report.advised_thresholds(result.at(0.3, goals))
    assert "most_precision" not in advised and len(advised) == 4
    for one in advised.values():
        used = result.at(one.min_score, goals)
        counts = used.at_threshold
        assert one.cost == used.cost == 2.5 * counts.fn + counts.fp
        body = Page(report.html_body(used, advice_controls="<button>Use</button>"))
        assert float(body.outputs["cost"].replace(",", "")) == pytest.approx(one.cost)
        assert one.text in body.text and ("button", {}) in body.tags


@pytest.mark.parametrize(("lowest", "is_said"), [(0.89, True), (0.05, False)])
def test_ap_from_a_file_that_was_cut_off_high_says_so(lowest, is_said):
    result = evaluate(Truth.from_arrays([BOX]), DetectionSet.from_arrays([BOX], [lowest]))
    assert (f"no score below {lowest}" in report.as_text(result)) == is_said


def test_a_page_can_carry_a_notice(result):
    assert "A <b>sample" in Page(report.html_page(result, notice="A <b>sample")).text
    page = report.html_page(result, "th", notice=later("not defined"))
    assert THAI.search(re.search('role="note">(.*?)<', page)[1])


@pytest.mark.parametrize("picture_url", [None, lambda name: "data:,"])
def test_worst_pictures_that_cannot_be_drawn_on_are_listed(picture_url):
    body = report.html_body(named("bus"), picture_url)
    assert "fig-picture" not in body and "<td>bus/bus</td>" in body


def test_a_printed_threshold_gives_the_advised_counts(result):
    for score in result.sweep.min_scores.tolist():
        printed = float(threshold(result, score))
        assert replace(result.sweep.at(printed), min_score=score) == result.sweep.at(score)
    long = evaluate(Truth.from_arrays([BOX]), DetectionSet.from_arrays([BOX], [0.4002090398163772]))
    assert threshold(long, long.min_score) == "0.4002"


def test_an_unreachable_goal_is_said_to_be(result):
    strict = result.at(None, Goals(recall=1))
    assert report.as_data(strict)["advice"]["most_precision"] is None
    assert "no threshold reaches that" in Page(report.html_page(strict)).text


def test_the_page_is_self_contained_and_draws_the_worst_pictures(result):
    sizes = np.tile([640.0, 480.0], (40, 1))
    truth = replace(result.truth, pictures=replace(result.truth.pictures, sizes=sizes))
    sized = evaluate(truth, result.detections)
    page = report.html_page(sized, "en", lambda name: f"data:,{name}")
    links = [one[key] for _, one in Page(page).tags for key in ("href", "src") if key in one]
    assert links == [f"data:,{name}" for name in report.pictures_shown(sized)]
    assert len(links) == 6 and "url(" not in page


@pytest.mark.parametrize("name", ['"><script>x</script>', "a & b <i>", "x' y=\"z", "{0}%s"])
def test_names_stay_text_in_html(name):
    page, plain = (Page(report.html_page(named(one))) for one in (name, "bus"))
    assert [(tag, list(keys)) for tag, keys in page.tags] == [
        (tag, list(keys)) for tag, keys in plain.tags
    ]
    assert name in page.text


def test_names_cannot_drive_the_terminal():
    text = report.as_text(named("a\x1b[2J\nb\u202e"))
    assert "\x1b" not in text and "\u202e" not in text
    assert r"a\x1b[2J\nb\u202e" in text


@pytest.mark.parametrize("name", ["=1+1", "+1", "-1", "@A1", " =1", "\t=1", "a;=1", "a\n=1"])
def test_names_cannot_become_formulas(name):
    written = report.as_csv(named(name))
    for delimiter in ",;\t":
        rows = csv.reader(io.StringIO(written), delimiter=delimiter)
        assert not any(cell.lstrip().startswith(tuple("=+-@")) for row in rows for cell in row)
    assert list(csv.reader(io.StringIO(written)))[1][0].replace("'", "") == name
