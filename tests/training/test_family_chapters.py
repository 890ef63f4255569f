"""Chapters 13 and 14 retell parts of the networks in NumPy. These hold them to the real parts."""

import runpy

import numpy as np
import pytest

from detcore import evaluate, samples
from detcore.book import packaged_book
from detcore.inference import load_detector
from detcore.scenes import draw_scene

EXAMPLES = packaged_book().examples


@pytest.fixture
def lesson(monkeypatch):
    monkeypatch.syspath_prepend(EXAMPLES)
    return lambda name: runpy.run_path(str(EXAMPLES / name / "lesson.py"))


def test_the_chapters_roi_align_is_the_graphs(lesson):
    said = load_detector("street-rcnn").outputs(
        draw_scene(5).picture, also=["features", "proposals", "regions"]
    )
    roi_align, sheet = lesson("two_stages")["roi_align"], said["features"][0, 3]
    for box, region in zip(said["proposals"][0] * [80, 45, 80, 45], said["regions"], strict=True):
        np.testing.assert_allclose(roi_align(sheet, box), region[3], atol=1e-3)


def test_the_chapter_chooses_the_cells_that_training_chooses(lesson):
    torch = pytest.importorskip("torch", reason="needs the set-up in docs/reference/training.md")
    from models.training.geometry import Objects
    from models.training.loss import focal_loss
    from models.training.yolo import assign

    chapter = lesson("one_stage")
    centres, halves = chapter["cells"][:, :2], chapter["cells"][:, 2:] / 2
    cells = torch.tensor(np.hstack([centres - halves, centres + halves]))
    boxes, logits = torch.tensor(chapter["boxes"]), torch.tensor(chapter["numbers"][:, 4:])
    objects, yes = chapter["objects"], torch.ones(1, 1, dtype=torch.bool)
    for box, label in zip(objects.boxes / chapter["zoom"], objects.labels, strict=True):
        one = Objects(torch.tensor(box)[None, None], torch.tensor([[label]]), yes, ~yes)
        labels, _ = assign(cells, boxes[None], logits[None], one)
        assert sorted(chapter["chosen"](box, label)) == np.flatnonzero(labels[0] >= 0).tolist()

    real = focal_loss(logits, torch.tensor(chapter["targets"]), 2)
    np.testing.assert_allclose(
        chapter["loss"](chapter["scores"], chapter["targets"], 2), real, atol=1e-6
    )


@pytest.mark.parametrize(("model", "least"), [("street-yolo", 0.75), ("street-rcnn", 0.65)])
def test_each_is_good_on_unseen_scenes_and_counts_near_the_truth(model, least):
    survey = samples.survey(model)
    assert evaluate(survey.truth, survey.detections).summary["AP50"] >= least
    counted = (survey.detections.scores >= samples.card(model).selection.min_score).sum()
    assert counted == pytest.approx((~survey.truth.crowd).sum(), rel=0.05)
    assert survey.cost.megabytes <= 8
