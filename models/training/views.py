"""What a network is shown: scenes, cropped, flipped and resized, with ground truth to match.

The pixels are handled by PyTorch, on the device that trains.
"""

from dataclasses import dataclass, replace

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from detcore.boxes import Floats, area, clip
from detcore.detections import AnswerKey

from .recipes import Recipe

WHOLE = np.array([0.0, 0.0, 1.0, 1.0])
# A crop's side, as a share of the scene's. Most views are nearly whole; the rest are like the
# tiles of `detcore detect --tiles 2`.
NEARLY_WHOLE, TILE = (0.85, 1.0), (0.5, 0.85)
TILE_CHANCE = 0.35
LEAST_VISIBLE = 0.25  # an object that a crop leaves with less than this is not required

TINT = 0.15
COARSE_CHANCE, COARSEST = 0.12, 6.0  # one pixel may stand for this many, across and down
DIM_CHANCE, DIMMEST = 0.12, 0.08
NOISE_CHANCE, LOUDEST_NOISE = 0.12, 8.0


@dataclass(frozen=True, eq=False)
class View:
    """RGB from 0 to 255, (3, H, W), and the ground truth in fractions of the sides."""

    picture: Tensor
    key: AnswerKey


def random_view(scene: View, recipe: Recipe, random: np.random.Generator) -> View:
    """Augmentation: a new look at the same scene each time, so that it cannot be memorised."""
    size = random.uniform(*(TILE if random.random() < TILE_CHANCE else NEARLY_WHOLE))
    corner = random.uniform(0, 1 - size, 2)
    view = cropped(scene, recipe, np.hstack([corner, corner + size]))
    view = flipped(view) if random.random() < 0.5 else view
    return View(degraded(view.picture, random), view.key) if recipe.degrade else view


def cropped(scene: View, recipe: Recipe, window: Floats = WHOLE) -> View:
    """The part of a scene inside `window` (in fractions), at the network's size."""
    _, height, width = scene.picture.shape
    frame = np.array([width, height, width, height])
    left, top, right, bottom = edges = np.rint(window * frame).astype(int).tolist()
    picture = _resized(scene.picture[:, top:bottom, left:right], recipe.width, recipe.height)

    start, end = np.split(edges / frame, 2)
    key = scene.key.take(area(scene.key.boxes) > 0)
    moved = (key.boxes - np.tile(start, 2)) / np.tile(end - start, 2)
    boxes = clip(moved, 1, 1)
    inside = area(boxes) / area(moved)
    visible = key.visible * inside
    cut_away = (inside < 1) & (visible < LEAST_VISIBLE)
    key = replace(key, boxes=boxes, visible=visible, crowd=key.crowd | cut_away)
    return View(picture, key.take(inside > 0))


def flipped(view: View) -> View:
    """The mirror image."""
    x1, y1, x2, y2 = view.key.boxes.T
    boxes = np.column_stack([1 - x2, y1, 1 - x1, y2])
    return View(view.picture.flip(2), replace(view.key, boxes=boxes))


def degraded(picture: Tensor, random: np.random.Generator) -> Tensor:
    """As a poorer camera would see it: always tinted, and sometimes coarse, noisy or dim."""
    _, height, width = picture.shape
    if random.random() < COARSE_CHANCE:
        factor = COARSEST ** random.random()
        few = _resized(picture, round(width / factor), round(height / factor))
        picture = _resized(few, width, height)
    if random.random() < NOISE_CHANCE:
        picture = picture + torch.randn_like(picture) * random.uniform(0, LOUDEST_NOISE)
    brightness = DIMMEST ** random.random() if random.random() < DIM_CHANCE else 1
    gains = brightness * random.uniform(1 - TINT, 1 + TINT, 3)
    tinted = [plane * gain for plane, gain in zip(picture, gains.tolist(), strict=True)]
    return torch.stack(tinted).round().clamp(0, 255)


def _resized(picture: Tensor, width: int, height: int) -> Tensor:
    """With the same filter as the exported graph."""
    batch = picture[None].float()
    return functional.interpolate(batch, (height, width), mode="bilinear", antialias=True)[0]
