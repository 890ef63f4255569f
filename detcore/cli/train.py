"""`detcore train`: teach a detector your own objects, from a few labelled pictures."""

import argparse
import asyncio
import sys
from collections.abc import Sequence
from functools import partial
from pathlib import Path

import numpy as np
from PIL import Image
from tqdm import tqdm

from detcore.figures import decimal
from detcore.figures.terminal import plain
from detcore.formats import parse_only, parse_renames
from detcore.formats.to_learn import read_to_learn
from detcore.inference import taught_files
from detcore.inference.teachable import Backbone, taught_graph
from detcore.pixels import Pixels, read_picture
from detcore.training import Labelled, Taught, teach
from detcore.wording import later, own_languages, t

_LONGEST_SIDE = 1600  # more than any input needs
_STAGES = {
    "reading": later("Reading the pictures"),
    "looking": later("Finding their features"),
    "learning": later("Learning"),
}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add(
        "labels",
        type=Path,
        metavar="LABELS",
        help="a file or folder, in any form that evaluate reads",
    )
    add("--out", type=Path, metavar="DIR", required=True, help="gets model.onnx and model.toml")
    add(
        "--images", type=Path, metavar="DIR", help="the pictures, if they are not beside the labels"
    )
    add(
        "--names",
        type=Path,
        metavar="FILE",
        help="the class list, for labels that only have numbers",
    )
    add("--split", metavar="NAME", help="the part to learn from (default: train, if there is one)")
    add("--only", action="append", default=[], metavar="CLASS,...", help="learn only these classes")
    add("--rename", action="append", default=[], metavar="OLD=NEW", help="car,bus=vehicle merges")
    add("--encoding", default="utf-8", metavar="E", help="of the text files (default: utf-8)")
    add("--seed", type=int, default=0, metavar="S", help="for everything random (default: 0)")
    add("--lang", choices=own_languages(), default="en", help="the language of messages")


def run(arguments: argparse.Namespace) -> int:
    only, folder = parse_only(arguments.only), arguments.out
    labels = read_to_learn(
        arguments.labels,
        images=arguments.images,
        names=arguments.names,
        split=arguments.split,
        encoding=arguments.encoding,
        rename=parse_renames(arguments.rename),
        only=only,
    )
    folder.mkdir(parents=True, exist_ok=True)
    taught_files.check_place(folder)
    for note in labels.notes:
        print(plain(note), file=sys.stderr)
    pictures = [Labelled(partial(_read, path), key) for path, key in labels.keys.items()]
    taught = asyncio.run(_with_progress(pictures, abs(arguments.seed)))
    taught_files.save(taught, taught_graph(taught).SerializeToString(), folder)
    print(*map(plain, _outcome(taught, folder / taught_files.CARD)), sep="\n")
    return 0


async def _read(path: Path) -> Pixels:
    image = Image.fromarray(read_picture(path))
    image.thumbnail((_LONGEST_SIDE, _LONGEST_SIDE))
    return np.asarray(image)


async def _with_progress(pictures: Sequence[Labelled], seed: int) -> Taught:
    with tqdm(disable=None, leave=False) as bar:
        async for step in teach(pictures, Backbone(), seed):
            await asyncio.sleep(0)  # lets Ctrl-C in
            if isinstance(step, Taught):
                taught = step
                continue
            if step.done == 1:
                bar.reset(step.total)
                bar.set_description(t(_STAGES[step.stage]))
                if bar.disable:
                    print(f"{t(_STAGES[step.stage])}…", file=sys.stderr)
            bar.update()
    return taught


def _outcome(taught: Taught, card: Path) -> list[str]:
    width, height = taught.size
    said = [
        t(
            "Pictures: {count:,}. Input: {width} × {height}. Classes: {names}.",
            count=len(taught.held),
            width=width,
            height=height,
            names=", ".join(taught.class_names),
        )
    ]
    if taught.copies:
        said.append(
            t(
                "Near-copies, which were kept on one side of the split: {count:,}.",
                count=taught.copies,
            )
        )
    if taught.score and taught.can_tell:
        said.append(
            t(
                "AP50 is {ap} on {count} held-back pictures, which it then learnt from too. Other "
                "days and other cameras will score lower: check with detcore evaluate.",
                ap=decimal(taught.score.summary["AP50"]),
                count=int(taught.held.sum()),
            )
        )
    else:
        said.append(
            t(
                "There are too few different pictures to tell how good it is, so its minimum score "
                "is a guess. Label more."
            )
        )
    said.append(t("Minimum score: {score}.", score=taught.min_score))
    return [*said, t("Use it with: detcore detect PICTURES --model {card}", card=card)]
