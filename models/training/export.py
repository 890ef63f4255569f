"""Write a run's checkpoint as an ONNX file, with its card and its training curve."""

import argparse
import copy
import csv
import re
from pathlib import Path

import numpy as np
import onnx
import torch

from detcore.book import current_book
from detcore.downloads import file_sha256

from .backbone import IMAGENET_MEAN, IMAGENET_STD, fold_batch_norms, layers
from .graph import Graph
from .network import Network
from .recipes import Recipe
from .train import CHECKPOINT, Curve, new_network


def export(folder: Path, out: Path) -> Path:
    """Write NAME.onnx, NAME-curve.csv and NAME.toml in `out`, and return the card's path.

    The card is the book's own card for that model, made to fit the new file.
    """
    state = torch.load(folder / CHECKPOINT, map_location="cpu")
    recipe = Recipe(**state["recipe"])
    network = new_network(recipe, pretrained=False)
    network.load_state_dict(state["network"])
    text = (current_book().models / f"{recipe.model}.toml").read_text(encoding="utf-8")

    out.mkdir(parents=True, exist_ok=True)
    card, weights = out / f"{recipe.model}.toml", out / f"{recipe.model}.onnx"
    onnx.save(onnx_model(network), weights)
    card.write_text(_refitted(text, recipe, weights), encoding="utf-8", newline="\n")
    _write_curve(state["curve"], out / f"{recipe.model}-curve.csv")
    return card


def onnx_model(network: Network) -> onnx.ModelProto:
    """The network behind a resize, so that it takes RGB bytes of any size."""
    network, graph = copy.deepcopy(network), Graph()
    recipe = network.recipe
    fold_batch_norms(layers(network))
    mean, std = np.multiply([IMAGENET_MEAN, IMAGENET_STD], 255).tolist()
    outputs = network.write(graph, graph.squeeze_picture(recipe.width, recipe.height, mean, std))
    model = graph.model(recipe.model, outputs)
    model.doc_string = recipe.command()  # `measure` reports it beside the figures
    return model


def _refitted(card: str, recipe: Recipe, weights: Path) -> str:
    values = {"sha256": f'"{file_sha256(weights)}"', "size": f"[{recipe.width}, {recipe.height}]"}
    if (recipe.width, recipe.height) != (300, 300):  # `detcore` has anchors for that size only
        values |= {"boxes": '"boxes"', "box_format": '"xyxy"'}
    for key, value in values.items():
        card = re.sub(rf"(?m)^{key} = .*", f"{key} = {value}", card)
    return card


def _write_curve(curve: Curve, path: Path) -> None:
    with path.open("w", encoding="utf-8", newline="") as file:
        writer = csv.DictWriter(file, curve[0], lineterminator="\n")
        writer.writeheader()
        for point in curve:
            writer.writerow({name: value and round(value, 4) for name, value in point.items()})


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="the folder that was given to train")
    parser.add_argument("--out", type=Path, help="by default, that folder; `models` for the book")
    arguments = parser.parse_args()
    if not (arguments.folder / CHECKPOINT).is_file():
        parser.error(f"{arguments.folder} has no {CHECKPOINT}. Name a folder that train wrote.")
    print(export(arguments.folder, arguments.out or arguments.folder))
