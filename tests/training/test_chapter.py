"""Chapter 11 retells the recipe in NumPy. These hold it to the code that really trains."""

import ast
import runpy
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

from models.training.targets import BACKGROUND, anchor_targets

REPOSITORY = Path(__file__).parents[2]


@pytest.fixture
def chapter(monkeypatch):
    monkeypatch.syspath_prepend(REPOSITORY / "examples")
    return runpy.run_path(str(REPOSITORY / "examples/teaching/lesson.py"))


def real_targets(chapter):
    return anchor_targets(replace(chapter["key"], boxes=chapter["boxes"]), chapter["anchors"])


def test_the_chapter_gives_each_anchor_the_real_target(chapter):
    targets, positive = real_targets(chapter), chapter["positive"]
    one_hot = targets.labels[:, None] == np.arange(len(chapter["key"].class_names))
    np.testing.assert_array_equal(chapter["wanted_scores"], one_hot)
    np.testing.assert_array_equal(chapter["negative"], targets.labels == BACKGROUND)
    np.testing.assert_allclose(chapter["wanted_offsets"], targets.encodings[positive])


def test_the_chapter_mines_as_many_negatives_as_training(chapter):
    # Read, not imported, because the module needs PyTorch.
    source = (REPOSITORY / "models/training/loss.py").read_text(encoding="utf-8")
    statements = [ast.unparse(statement) for statement in ast.parse(source).body]
    assert f"NEGATIVES_PER_POSITIVE = {chapter['NEGATIVES_PER_POSITIVE']}" in statements


def test_the_chapters_loss_is_the_real_loss(chapter):
    torch = pytest.importorskip("torch", reason="needs the set-up in docs/reference/training.md")
    from detcore import samples
    from models.training.loss import ssd_loss

    outputs = samples.outputs("street-day")
    arrays = outputs["encodings"], outputs["logits"], *real_targets(chapter)
    loss = ssd_loss(*(torch.tensor(array)[None] for array in arrays))
    assert loss.box.item() == pytest.approx(chapter["box_loss"], rel=1e-5)
    assert loss.score.item() == pytest.approx(chapter["score_loss"], rel=1e-5)
