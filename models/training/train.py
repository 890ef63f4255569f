"""Train a street detector. Run the same command again to resume after an interruption."""

import argparse
import time
from collections.abc import Callable, Sequence
from dataclasses import asdict
from functools import cache
from pathlib import Path

import numpy as np
import torch
from torch import Tensor

from detcore.detections import Candidates, Detections
from detcore.evaluation import DetectionSet, Truth, evaluate
from detcore.scenes import CLASS_NAMES
from detcore.suppression import nms

from .backbone import fold_batch_norms, load_imagenet, normalise
from .loss import Loss
from .network import Network
from .rcnn import FasterRCNN
from .recipes import VALIDATION_SEEDS, Recipe, add_options, chosen_recipe
from .scenes import store_scenes, stored_scene
from .ssd import SSDLite
from .views import View, cropped, random_view
from .yolo import Yolo

ARCHITECTURES: dict[str, Callable[[Recipe], Network]] = {
    "street": SSDLite,
    "street-yolo": Yolo,
    "street-rcnn": FasterRCNN,
}
LEARNING_RATE = 1.5e-3
WEIGHT_DECAY = 0.02
WARM_UP_STEPS = 60
COOL_DOWN_SHARE = 0.4
LARGEST_GRADIENT = 10.0
STEPS_PER_CHECKPOINT = 250
MIN_SCORE = 0.05
CHECKPOINT = "checkpoint.pt"

Curve = list[dict[str, float | None]]
Scenes = Callable[[int], View]


def train(recipe: Recipe, folder: Path, scenes_folder: Path, device: torch.device) -> None:
    """Follow the recipe to its last step, keeping the latest checkpoint in `folder`."""
    folder.mkdir(parents=True, exist_ok=True)
    torch.manual_seed(recipe.seed)
    network = new_network(recipe).to(device, memory_format=torch.channels_last)
    optimiser = torch.optim.AdamW(
        [weight for weight in network.parameters() if weight.requires_grad],
        weight_decay=WEIGHT_DECAY,
        fused=True,
    )
    curve = resume(folder, network, optimiser)
    seeds = [*VALIDATION_SEEDS, *recipe.training_seeds]
    store_scenes(seeds, scenes_folder, processes=torch.get_num_threads())
    scenes = scene_reader(scenes_folder, device)
    validation = [cropped(scenes(seed), recipe) for seed in VALIDATION_SEEDS]

    losses, start = [], time.monotonic()
    for step in range(int(curve[-1]["step"] or 0) + 1 if curve else 1, recipe.steps + 1):
        optimiser.param_groups[0]["lr"] = learning_rate(step, recipe.steps)
        loss = learn(network, optimiser, batch(recipe, step, scenes))
        losses.append(torch.stack(loss).detach())
        if step % STEPS_PER_CHECKPOINT == 0 or step == recipe.steps:
            box_loss, score_loss = torch.stack(losses).mean(dim=0).tolist()
            losses.clear()
            curve.append(
                {
                    "step": step,
                    "pictures": step * recipe.batch,
                    "box_loss": box_loss,
                    "score_loss": score_loss,
                    "validation_ap50": validation_ap50(network, validation),
                }
            )
            save(folder, network, optimiser, curve)
            print(f"{(time.monotonic() - start) / 60:.1f} minutes:", curve[-1], flush=True)


def new_network(recipe: Recipe, *, pretrained: bool = True) -> Network:
    """A backbone that has learnt ImageNet, under layers that know nothing."""
    network = ARCHITECTURES[recipe.model](recipe)
    if pretrained:
        load_imagenet(network.backbone())
    frozen = network.backbone()[: recipe.frozen_layers]
    fold_batch_norms(frozen)
    for layer in frozen:
        layer.requires_grad_(False)
    return network


def scene_reader(folder: Path, device: torch.device) -> Scenes:
    """A function from a seed to its scene. On a GPU, each scene is sent once and stays there."""

    def read(seed: int) -> View:
        scene = stored_scene(seed, folder)
        return View(torch.from_numpy(scene.picture).to(device).permute(2, 0, 1), scene.key)

    return read if device.type == "cpu" else cache(read)


def batch(recipe: Recipe, step: int, scenes: Scenes) -> list[View]:
    """A step's views. All its chances depend on the step alone, so resuming changes nothing."""
    random = np.random.default_rng([recipe.seed, step])
    torch.manual_seed(int(random.integers(2**32)))
    seeds = random.choice(recipe.training_seeds, recipe.batch, replace=False).tolist()
    return [random_view(scenes(seed), recipe, random) for seed in seeds]


def learn(network: Network, optimiser: torch.optim.Optimizer, views: Sequence[View]) -> Loss:
    """One step: predict, measure the loss, and nudge every weight so as to lower it."""
    pictures = _pictures(views)
    with torch.autocast(pictures.device.type, torch.bfloat16, enabled=network.recipe.bfloat16):
        loss = network.loss(pictures, [view.key for view in views])
    optimiser.zero_grad()
    (loss.box + loss.score).backward()
    torch.nn.utils.clip_grad_norm_(network.parameters(), LARGEST_GRADIENT)
    optimiser.step()
    return loss


def learning_rate(step: int, steps: int) -> float:
    """Rises, holds, then falls to nearly nothing at the last step."""
    remaining = (steps + 1 - step) / (COOL_DOWN_SHARE * steps)
    return LEARNING_RATE * min(step / WARM_UP_STEPS, 1, remaining)


def validation_ap50(network: Network, views: Sequence[View]) -> float | None:
    """COCO's AP50 over objects of every size, on scenes that the network never learns from."""
    network.eval()
    found: list[Detections] = []
    for first in range(0, len(views), network.recipe.batch):
        with torch.no_grad():
            answers = network.candidates(_pictures(views[first : first + network.recipe.batch]))
        for boxes, scores in zip(*(part.double().cpu().numpy() for part in answers), strict=True):
            likely = Candidates(boxes.clip(0, 1), scores, CLASS_NAMES).best_class().above(MIN_SCORE)
            found.append(likely.take(nms(likely.boxes, likely.scores, labels=likely.labels)))
    network.train()
    truth = Truth.from_keys([view.key for view in views])
    return evaluate(truth, DetectionSet.from_detections(found, truth)).summary["AP50"]


def _pictures(views: Sequence[View]) -> Tensor:
    return normalise(torch.stack([view.picture for view in views]))


def save(folder: Path, network: Network, optimiser: torch.optim.Optimizer, curve: Curve) -> None:
    """Replace the checkpoint in one move, so that an interruption cannot damage it."""
    unfinished = folder / f"{CHECKPOINT}.part"
    state = {"network": network.state_dict(), "optimiser": optimiser.state_dict()}
    torch.save({"recipe": asdict(network.recipe), "curve": curve, **state}, unfinished)
    unfinished.replace(folder / CHECKPOINT)


def resume(folder: Path, network: Network, optimiser: torch.optim.Optimizer) -> Curve:
    """Load the checkpoint, if there is one, and return the training curve so far."""
    if not (folder / CHECKPOINT).exists():
        return []
    state = torch.load(folder / CHECKPOINT, map_location="cpu")
    if (earlier := Recipe(**state["recipe"])) != network.recipe:
        raise FileExistsError(
            f"{folder} holds a run of `{earlier.command()}`. Repeat that, or name another folder."
        )
    network.load_state_dict(state["network"])
    optimiser.load_state_dict(state["optimiser"])
    return list(state["curve"])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    add_options(parser)
    parser.add_argument("folder", type=Path, help="where the checkpoint is kept")
    parser.add_argument("--scenes-in", type=Path, help="by default, `scenes` beside the folder")
    parser.add_argument("--device", default="cuda" if torch.cuda.is_available() else "cpu")
    parser.add_argument("--threads", type=int, default=1, help="for drawing and for learning")
    arguments = parser.parse_args()
    recipe, folder = chosen_recipe(parser, arguments), arguments.folder.resolve()
    scenes_folder = arguments.scenes_in or folder.parent / "scenes"
    torch.set_num_threads(arguments.threads)
    try:
        train(recipe, folder, scenes_folder, torch.device(arguments.device))
    except FileExistsError as error:
        parser.error(str(error))


if __name__ == "__main__":
    main()
