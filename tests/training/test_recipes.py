"""The parts of a run that need no PyTorch: its options, and its stored scenes."""

import argparse
from dataclasses import replace

import numpy as np
import pytest

from detcore.scenes import FIRST_TRAINING_SEED, draw_scene
from models.training import scenes
from models.training.recipes import RECIPES, VALIDATION_SEEDS, add_options, chosen_recipe


def parsed(command):
    parser = argparse.ArgumentParser()
    add_options(parser)
    return chosen_recipe(parser, parser.parse_args(command.split()))


@pytest.mark.parametrize("recipe", RECIPES.values(), ids=RECIPES)
def test_test_validation_and_training_seeds_are_apart(recipe):
    assert FIRST_TRAINING_SEED <= VALIDATION_SEEDS[0] <= VALIDATION_SEEDS[-1]
    assert VALIDATION_SEEDS[-1] < recipe.training_seeds[0]


@pytest.mark.parametrize(
    "command",
    [
        "street-rcnn",
        "street --width 640 --height 360 --frozen-layers 0 --degrade",
        "street-yolo --steps 2000000 --no-pyramid --finest-stride 16 --gamma 0.5",
    ],
)
def test_a_recipe_gives_back_the_command_that_made_it(command):
    assert parsed(command).command() == command


def test_an_option_changes_only_its_own_field():
    assert parsed("street-yolo --gamma 0") == replace(RECIPES["street-yolo"], gamma=0)


@pytest.mark.parametrize(
    ("command", "message"),
    [
        ("street --no-pyramid", "street-yolo only"),
        ("street-yolo --width 10", "at least 64"),
        ("street-yolo --scenes 7", "--batch from 2 to --scenes"),
        ("street-yolo --gamma -1", "negative"),
    ],
)
def test_a_recipe_that_cannot_work_is_refused(command, message, capsys):
    with pytest.raises(SystemExit, match="2"):
        parsed(command)
    assert message in capsys.readouterr().err


def test_a_scene_is_drawn_once(tmp_path, monkeypatch):
    scenes.store_scenes([FIRST_TRAINING_SEED], tmp_path)
    monkeypatch.delattr(scenes, "draw_scene")
    scenes.store_scenes([FIRST_TRAINING_SEED], tmp_path)
    stored = scenes.stored_scene(FIRST_TRAINING_SEED, tmp_path)
    assert stored.picture.shape == (540, 960, 3)
    boxes = draw_scene(FIRST_TRAINING_SEED).key.boxes
    np.testing.assert_allclose(stored.key.boxes * [1280, 720, 1280, 720], boxes)
