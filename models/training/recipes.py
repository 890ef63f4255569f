"""The choices that make one training run, and the command-line options that change them."""

import argparse
from dataclasses import asdict, dataclass, fields, replace

from detcore.scenes import FIRST_TRAINING_SEED

VALIDATION_SEEDS = range(FIRST_TRAINING_SEED, FIRST_TRAINING_SEED + 100)
STRIDES = (8, 16, 32)


@dataclass(frozen=True)
class Recipe:
    model: str
    width: int = 640
    height: int = 360
    steps: int = 2500
    batch: int = 8
    scenes: int = 1600
    # Edges and textures carry over from ImageNet, and the layers that find them cost the most.
    frozen_layers: int = 21
    degrade: bool = True
    bfloat16: bool = True
    seed: int = 0
    pyramid: bool = True
    finest_stride: int = STRIDES[0]
    gamma: float = 2.0

    @property
    def training_seeds(self) -> range:
        return range(VALIDATION_SEEDS.stop, VALIDATION_SEEDS.stop + self.scenes)

    def command(self) -> str:
        """The model, and the options that differ from its usual recipe."""
        usual, words = asdict(RECIPES[self.model]), [self.model]
        for name, value in asdict(self).items():
            if value != usual[name]:
                option = ("--no-" if value is False else "--") + name.replace("_", "-")
                words.append(option if isinstance(value, bool) else f"{option} {value:.12g}")
        return " ".join(words)


# The book's own, each small enough for one core.
RECIPES = {
    "street": Recipe("street", 300, 300, steps=4000, degrade=False, bfloat16=False),
    "street-yolo": Recipe("street-yolo"),
    "street-rcnn": Recipe("street-rcnn", steps=1000, batch=4),
}
ONLY_FOR_YOLO = ("pyramid", "finest_stride", "gamma")


def add_options(parser: argparse.ArgumentParser) -> None:
    """An option for each field of `Recipe`."""
    switch = argparse.BooleanOptionalAction
    parser.add_argument("model", choices=RECIPES)
    parser.add_argument("--width", type=int, help="of the picture that the network sees")
    parser.add_argument("--height", type=int)
    parser.add_argument("--steps", type=int)
    parser.add_argument("--batch", type=int, help="pictures in a step")
    parser.add_argument("--scenes", type=int, help="how many to learn from; each takes 1.6 MB")
    parser.add_argument("--frozen-layers", type=int, help="backbone layers that do not learn")
    parser.add_argument("--degrade", action=switch, help="also show tinted, dim and coarse views")
    parser.add_argument("--bfloat16", action=switch, help="fast on recent chips, slow on old ones")
    parser.add_argument("--seed", type=int, help="of the first weights and the batches")
    yolo = parser.add_argument_group("street-yolo only")
    yolo.add_argument("--pyramid", action=switch, help="add each coarse map to the next finer one")
    yolo.add_argument("--finest-stride", type=int, choices=STRIDES, help="of the maps that answer")
    yolo.add_argument("--gamma", type=float, help="the focal loss's power; 0 is cross-entropy")


def chosen_recipe(parser: argparse.ArgumentParser, arguments: argparse.Namespace) -> Recipe:
    """The model's usual recipe, changed by the options that were given."""
    values = {field.name: getattr(arguments, field.name) for field in fields(Recipe)}
    given = {name: value for name, value in values.items() if value is not None}
    recipe = replace(RECIPES[arguments.model], **given)
    if recipe.model != "street-yolo" and given.keys() & ONLY_FOR_YOLO:
        parser.error("--pyramid, --finest-stride and --gamma are for street-yolo only")
    if min(recipe.width, recipe.height) < 64:
        parser.error("--width and --height must be at least 64")
    if recipe.steps < 1 or not 2 <= recipe.batch <= recipe.scenes:
        parser.error("--steps must be at least 1, and --batch from 2 to --scenes")
    if min(recipe.frozen_layers, recipe.seed, recipe.gamma) < 0:
        parser.error("--frozen-layers, --seed and --gamma cannot be negative")
    return recipe
