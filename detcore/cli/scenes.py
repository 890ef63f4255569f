"""`detcore scenes`: draw street scenes and save them with their answer key."""

import argparse
import sys
from collections.abc import Iterator
from pathlib import Path

from tqdm import tqdm

from detcore.figures.terminal import plain
from detcore.scenes import FIRST_TRAINING_SEED, LIGHTS, TRAFFIC, Scene, draw_scene
from detcore.scenes.folder import PICTURES, TRUTH, save_scenes
from detcore.wording import InputError, own_languages, plural, t

MOST_SCENES = 10_000
LARGEST_SEED = 2_000_000_000


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "folder",
        metavar="DIR",
        type=Path,
        help=f"gets the pictures in {PICTURES}/ and COCO labels in {TRUTH}; nothing is replaced",
    )
    parser.add_argument(
        "--count",
        metavar="N",
        type=int,
        default=20,
        help=f"how many scenes, at most {MOST_SCENES:,} (default: %(default)s)",
    )
    parser.add_argument(
        "--seed",
        metavar="S",
        type=int,
        default=0,
        help="the first scene's seed; the next is S + 1 (default: %(default)s). "
        f"The street detector was trained on seeds from {FIRST_TRAINING_SEED:,} up",
    )
    parser.add_argument("--light", choices=LIGHTS, help="default: each seed chooses")
    parser.add_argument("--traffic", choices=TRAFFIC, help="default: each seed chooses")
    parser.add_argument(
        "--lang", choices=own_languages(), default="en", help="language of messages"
    )


def run(arguments: argparse.Namespace) -> int:
    _require_within("--count", arguments.count, 1, MOST_SCENES)
    _require_within("--seed", arguments.seed, 0, LARGEST_SEED)
    pictures, truth = arguments.folder / PICTURES, arguments.folder / TRUTH
    save_scenes(_drawn(arguments), arguments.folder)
    done = plural(
        "Drew {count:,} scene in {pictures}. The answer key is {truth}.",
        "Drew {count:,} scenes in {pictures}. The answer key is {truth}.",
        arguments.count,
        pictures=pictures,
        truth=truth,
    )
    print(plain(done), file=sys.stderr)
    return 0


def _drawn(arguments: argparse.Namespace) -> Iterator[Scene]:
    seeds = range(arguments.seed, arguments.seed + arguments.count)
    for seed in tqdm(seeds, t("Drawing"), leave=False, disable=None):
        yield draw_scene(seed, light=arguments.light, traffic=arguments.traffic)


def _require_within(option: str, value: int, lowest: int, highest: int) -> None:
    if not lowest <= value <= highest:
        raise InputError(
            t(
                "{option} is {value}; it must be from {lowest} to {highest:,}.",
                option=option,
                value=value,
                lowest=lowest,
                highest=highest,
            )
        )
