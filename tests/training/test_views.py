from dataclasses import replace

import numpy as np
import pytest

pytest.importorskip("torch", reason="needs the training set-up: docs/reference/training.md")

import torch

from detcore.detections import AnswerKey
from models.training import views
from models.training.recipes import RECIPES

STREET, YOLO = RECIPES["street"], RECIPES["street-yolo"]


@pytest.fixture
def white_box():
    picture = torch.zeros(3, 540, 960, dtype=torch.uint8)
    picture[:, 216:297, 288:576] = 255
    boxes = np.array([[0.3, 0.4, 0.6, 0.55]])
    key = AnswerKey(boxes, np.array([0]), ("car",), np.array([False]), np.array([1.0]))
    return views.View(picture, key)


@pytest.mark.parametrize("recipe", [STREET, YOLO], ids=["plain", "degraded"])
def test_the_key_follows_the_pixels(white_box, recipe):
    for seed in range(40):
        view = views.random_view(white_box, recipe, np.random.default_rng(seed))
        grey = view.picture.mean(dim=0).numpy()
        rows, columns = np.nonzero(grey > grey.max() / 2)
        seen = [columns.min(), rows.min(), columns.max() + 1, rows.max() + 1]
        assert view.picture.shape == (3, recipe.height, recipe.width)
        frame = (recipe.width, recipe.height) * 2
        assert view.key.boxes[0] * frame == pytest.approx(seen, abs=2 if recipe.degrade else 1)


@pytest.mark.parametrize(("left", "crowd"), [(0.45, [False]), (0.57, [True]), (0.65, [])])
def test_an_object_cut_by_the_crop_is_required_then_ignored_then_gone(white_box, left, crowd):
    assert views.cropped(white_box, STREET, np.array([left, 0, 1, 1])).key.crowd.tolist() == crowd


@pytest.mark.parametrize("degrade", [False, True])
def test_only_a_degrading_recipe_has_dim_views(white_box, degrade):
    recipe, random = replace(STREET, degrade=degrade), np.random.default_rng(0)
    brightest = [views.random_view(white_box, recipe, random).picture.max() for _ in range(60)]
    assert (min(brightest) < 100) == degrade
    assert max(brightest) == pytest.approx(255)
