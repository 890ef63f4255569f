"""The drawn scenes that a run learns from. Drawing is slow, so each is drawn once and kept."""

from collections.abc import Iterable
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from functools import partial
from multiprocessing import get_context
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from detcore.boxes import to_fractions
from detcore.detections import AnswerKey
from detcore.scenes import CLASS_NAMES, HEIGHT, WIDTH, draw_scene

STORED_SIZE = (960, 540)  # larger than a network's input, so that crops stay sharp


@dataclass(frozen=True, eq=False)
class StoredScene:
    """RGB bytes (H, W, 3), and the ground truth in fractions of the sides."""

    picture: NDArray[np.uint8]
    key: AnswerKey


def store_scenes(seeds: Iterable[int], folder: Path, processes: int = 1) -> None:
    """Draw the scenes that `folder` does not have yet."""
    folder.mkdir(parents=True, exist_ok=True)
    missing = [seed for seed in seeds if not (folder / f"{seed}.npz").exists()]
    if processes == 1:
        for seed in missing:
            _store(folder, seed)
    else:
        with ProcessPoolExecutor(processes, get_context("spawn")) as pool:
            list(pool.map(partial(_store, folder), missing, chunksize=10))


def stored_scene(seed: int, folder: Path) -> StoredScene:
    with np.load(folder / f"{seed}.npz") as kept:
        key = AnswerKey(kept["boxes"], kept["labels"], CLASS_NAMES, kept["crowd"], kept["visible"])
        return StoredScene(kept["picture"], key)


def _store(folder: Path, seed: int) -> None:
    scene = draw_scene(seed)
    picture = Image.fromarray(scene.picture).resize(STORED_SIZE, Image.Resampling.LANCZOS)
    unfinished = folder / f"{seed}.part.npz"
    np.savez(
        unfinished,
        picture=np.asarray(picture),
        boxes=to_fractions(scene.key.boxes, WIDTH, HEIGHT),
        labels=scene.key.labels,
        crowd=scene.key.crowd,
        visible=scene.key.visible,
    )
    unfinished.replace(folder / f"{seed}.npz")
