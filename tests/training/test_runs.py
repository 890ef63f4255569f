"""Whole runs, made tiny: training, resuming, exporting and measuring."""

import csv
from dataclasses import replace

import numpy as np
import onnxruntime
import pytest

pytest.importorskip("torch", reason="needs the training set-up: docs/reference/training.md")

import torch

from detcore.inference import load_detector
from detcore.scenes import draw_scene
from detcore.scenes.folder import save_scenes
from models.training import train
from models.training.backbone import fold_batch_norms, layers, normalise
from models.training.export import export, onnx_model
from models.training.measure import measure, record
from models.training.recipes import RECIPES, VALIDATION_SEEDS
from models.training.scenes import store_scenes
from models.training.views import cropped

CPU = torch.device("cpu")


def tiny(model, **changes):
    sizes = {"width": 100, "height": 72, "steps": 4, "batch": 2, "scenes": 2, "bfloat16": False}
    return replace(RECIPES[model], **sizes | changes)


@pytest.fixture(scope="module")
def scenes(tmp_path_factory):
    folder = tmp_path_factory.mktemp("scenes")
    store_scenes(tiny("street").training_seeds, folder)
    return folder


@pytest.fixture(autouse=True)
def short_runs(monkeypatch):
    monkeypatch.setattr(train, "VALIDATION_SEEDS", VALIDATION_SEEDS[:1])
    monkeypatch.setattr(train, "STEPS_PER_CHECKPOINT", 2)
    torch.set_num_threads(1)


@pytest.mark.parametrize(
    "recipe",
    [*map(tiny, RECIPES), tiny("street-yolo", pyramid=False, finest_stride=16)],
    ids=[*RECIPES, "ablated"],
)
def test_onnx_gives_what_pytorch_gives(recipe, scenes):
    torch.manual_seed(0)
    network, read = train.new_network(recipe), train.scene_reader(scenes, CPU)
    views = [cropped(read(seed), recipe) for seed in recipe.training_seeds]
    pictures = torch.stack([view.picture for view in views]).round()
    with torch.no_grad():
        for _ in range(20):  # so that the new batch norms have something to fold
            network.candidates(normalise(pictures))
        model = onnx_model(network)
        before = network.eval().candidates(normalise(pictures[:1]))[1]
        # Rounded as in the file; otherwise proposals with nearly equal scores would change places.
        fold_batch_norms(layers(network))
        for weight in network.parameters():
            weight.copy_(weight.half() if weight.ndim > 1 else weight)
        boxes, scores = network.candidates(normalise(pictures[:1]))
    assert scores.max().item() == pytest.approx(before.max().item(), rel=0.02)

    session = onnxruntime.InferenceSession(model.SerializeToString())
    picture = pictures[:1].permute(0, 2, 3, 1).byte().numpy()
    found = np.dstack(session.run(["boxes", "scores"], {"picture": picture}))[0]
    wanted = torch.cat([boxes, scores], dim=2)[scores.any(dim=2)].numpy()
    assert found.shape == wanted.shape
    assert np.abs(found[:, None] - wanted).max(axis=2).min(axis=0).max() < 1e-4


@pytest.mark.parametrize("model", RECIPES)
def test_an_interrupted_run_ends_with_the_same_weights(model, scenes, tmp_path, monkeypatch):
    train.train(tiny(model), tmp_path / "whole", scenes, CPU)
    batch = train.batch

    def interrupt_at_step_4(recipe, step, read):
        if step == 4:
            raise KeyboardInterrupt
        return batch(recipe, step, read)

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(train, "batch", interrupt_at_step_4)
        train.train(tiny(model), tmp_path / "resumed", scenes, CPU)
    train.train(tiny(model), tmp_path / "resumed", scenes, CPU)

    whole, resumed = (torch.load(tmp_path / run / train.CHECKPOINT) for run in ("whole", "resumed"))
    assert whole["curve"] == resumed["curve"]
    torch.testing.assert_close(whole["network"], resumed["network"], rtol=0, atol=0)
    with pytest.raises(FileExistsError, match="--steps 4"):
        train.train(tiny(model, steps=8), tmp_path / "resumed", scenes, CPU)


@pytest.mark.parametrize(
    "recipe",
    [*map(tiny, RECIPES), tiny("street", width=300, height=300)],
    ids=[*RECIPES, "the library's anchors"],
)
def test_a_run_becomes_a_detector_and_a_row_of_figures(recipe, scenes, tmp_path):
    recipe = replace(recipe, steps=1)
    train.train(recipe, tmp_path, scenes, CPU)
    card = export(tmp_path, tmp_path / "out")
    assert load_detector(card).card.input.size == (recipe.width, recipe.height)

    save_scenes([draw_scene(0)], tmp_path / "unseen")
    measured, table = measure(str(card), tmp_path / "unseen", threads=1), tmp_path / "table.csv"
    record("street", measured, table)
    record(str(card), measured, table)
    record(str(card), measured | {"AP50 all": 0.25, "AP50 small": None}, table)
    _, row = csv.DictReader(table.read_text(encoding="utf-8").splitlines())
    assert f"{row['model']} {row['options']}" == recipe.command()
    assert (row["ap50_all"], row["ap50_small"]) == ("0.250", "")
