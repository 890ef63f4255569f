import subprocess
import sys

import pytest

from detcore import samples
from detcore.wording import InputError


@pytest.mark.parametrize("name", samples.picture_names())
def test_every_picture_has_its_words_and_all_candidates(name):
    picture = samples.picture(name)
    assert picture.description and picture.credit
    rows = {"photo": 1917, "street": 1917, "street-yolo": 4760, "street-rcnn": 300, "detr": 100}
    for model in picture.models:
        if classes := len(samples.card(model).classes):
            assert samples.candidates(name, model).class_scores.shape == (rows[model], classes)
        else:
            assert samples.regions(name, model).embeddings.shape == (576, 512)


@pytest.mark.parametrize(
    ("name", "best"), [("astronaut", "Person"), ("chelsea", "Cat"), ("coffee", "Coffee cup")]
)
def test_the_photographs_subjects_are_found(name, best):
    assert samples.detections(name).names[0] == best


def test_the_photo_graph_is_an_ssd_mobilenet():
    graph = samples.graph("photo")
    assert (round(graph.weights, -4), round(graph.multiply_adds, -7)) == (4_930_000, 670_000_000)
    first, second = graph.layers[:2]
    assert (first.weights, first.multiply_adds) == (3 * 3 * 3 * 32, 3 * 3 * 3 * 32 * 150 * 150)
    assert (second.kind, second.weights) == ("depthwise", 3 * 3 * 32)
    heads = [layer for layer in graph.layers if layer.predicts]
    assert sum(head.width * head.height * head.out_channels for head in heads) == 1917 * (4 + 24)


def test_changing_a_sample_does_not_change_the_next():
    samples.answer_key("street-day").boxes[:] = 0
    samples.encodings("astronaut")[:] = 0
    assert samples.answer_key("street-day").boxes.any() and samples.encodings("astronaut").any()


@pytest.mark.parametrize(
    ("ask", "choice"),
    [
        (lambda: samples.picture("moon"), "astronaut"),
        (lambda: samples.answer_key("astronaut"), "street-day"),
        (lambda: samples.candidates("chelsea", "detr"), "photo"),
    ],
)
def test_a_wrong_name_lists_the_right_ones(ask, choice):
    with pytest.raises(InputError, match=f"Choose from: .*{choice}"):
        ask()


def test_samples_need_nothing_that_the_browser_lacks():
    script = (
        "import sys; sys.modules |= dict.fromkeys(['PIL', 'onnx', 'onnxruntime', 'filelock'])\n"
        "from detcore import samples; print(samples.detections('chelsea').names)"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "['Cat']\n"


@pytest.mark.parametrize("name", samples.survey_names())
def test_every_survey_has_whole_columns_and_respects_its_floor(name):
    survey = samples.survey(name)
    assert len(survey.seeds) == len(survey.light) == len(survey.truth.pictures)
    assert len(survey.visible) == len(survey.truth)
    assert survey.detections.scores.min() >= survey.min_score


def test_the_smaller_surveys_repeat_the_first_scenes_of_the_large_one():
    tiled = samples.survey("street-tiles")
    whole = samples.survey("street", count=len(tiled.seeds))
    assert whole.truth.boxes.tolist() == tiled.truth.boxes.tolist()
    assert whole.detections.picture.max() == len(tiled.seeds) - 1


def test_the_training_curve_runs_forward():
    curve = samples.training_curve()
    assert curve.step.tolist() == sorted(set(curve.step.tolist()))
    assert 0 < curve.validation_ap50[-1] <= 1
