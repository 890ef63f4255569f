"""Which pictures are held back to score a model. Near-copies stay on one side."""

from collections.abc import Sequence
from itertools import compress

import numpy as np

from detcore.boxes import Flags, Floats, Indices
from detcore.training.views import Pixels

HELD_SHARE, MOST_HELD = 0.2, 100
SIDE, POINTS = 32, 4  # a sketch has 32 × 32 squares, each the mean of 4 × 4 points
# Frames of a fixed camera are nearly all background, so it is changed squares that are counted.
CHANGE, MOST_CHANGED = 0.5, 4


def sketch(picture: Pixels) -> Floats:
    """A small grey copy, with the picture's size, brightness and contrast taken out."""
    steps = (np.arange(SIDE * POINTS) + 0.5) / (SIDE * POINTS)
    down, across = ((steps * side).astype(int) for side in picture.shape[:2])
    points = picture[down[:, None], across].reshape(SIDE, POINTS, SIDE, POINTS * 3)
    grey = points.mean(axis=(1, 3))
    return np.asarray((grey - grey.mean()) / (grey.std() + 1))


def groups(sketches: Sequence[Floats]) -> Indices:
    """A number for each picture, which it shares with its near-copies, mirrored or not."""
    stack, numbers = np.array(sketches, np.float32), np.arange(len(sketches))
    for at, one in enumerate(stack):
        changed = [
            (np.abs(stack[:at] - way) > CHANGE).sum(axis=(1, 2)) for way in (one, one[:, ::-1])
        ]
        copies = numbers[:at][np.minimum(*changed) <= MOST_CHANGED]
        numbers[np.isin(numbers, copies)] = at
    return numbers


def held_back(numbers: Indices, labels: Sequence[Indices], random: np.random.Generator) -> Flags:
    """About a fifth of the pictures, in whole groups. Every class keeps a picture to learn from."""
    wanted = min(round(HELD_SHARE * len(numbers)), MOST_HELD)
    held = np.zeros(len(numbers), dtype=bool)

    def classes_outside(mask: Flags) -> set[int]:
        return {label for some in compress(labels, ~mask) for label in some.tolist()}

    every_class = classes_outside(held)
    for number in random.permutation(np.unique(numbers)):
        if held.sum() >= wanted:
            break
        more = held | (numbers == number)
        if more.sum() <= 2 * wanted and classes_outside(more) == every_class:
            held = more
    return held
