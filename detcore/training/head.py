"""The head: one hidden layer that turns a cell's features into a box and a score for each class.

Boxes here are x1, y1, x2, y2 in cells, measured from the cell's own centre.
"""

from dataclasses import dataclass
from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from detcore.boxes import Indices, paired_iou

Numbers = NDArray[np.floating[Any]]

HIDDEN = 64
FIRST_LOGIT = -2.0  # most cells are background
LARGEST_STRETCH = 5.0  # e⁵ cells is wider than any input
SHIFT_WEIGHT = 2.0  # a slip of the centre costs more overlap than one of the size


class Head(NamedTuple):
    """The weights or, laid out in the same way, the loss's gradient."""

    first: Numbers
    first_bias: Numbers
    second: Numbers
    second_bias: Numbers

    @classmethod
    def untrained(
        cls, width: int, classes: int, size: Numbers, random: np.random.Generator
    ) -> Self:
        """Every cell starts with a box of that `size` on its centre, and with low scores."""
        first = random.uniform(-1, 1, (width, HIDDEN)) / np.sqrt(width)
        second = random.uniform(-0.1, 0.1, (HIDDEN, 4 + classes)) / np.sqrt(HIDDEN)
        bias = np.r_[0, 0, np.log(size), [FIRST_LOGIT] * classes]
        return cls(*(part.astype(np.float32) for part in (first, np.zeros(HIDDEN), second, bias)))


def forward(head: Head, features: Numbers) -> tuple[Numbers, Numbers]:
    """The hidden layer, and for each cell: x, y, log width, log height, then the logits."""
    hidden = np.maximum(features @ head.first + head.first_bias, 0)  # ReLU
    return hidden, hidden @ head.second + head.second_bias


def boxes_of(answers: Numbers) -> Numbers:
    half = np.exp(np.minimum(answers[:, 2:4], LARGEST_STRETCH)) / 2
    return np.hstack([answers[:, :2] - half, answers[:, :2] + half])


def sigmoid(logits: Numbers) -> Numbers:
    return np.asarray(np.exp(-np.logaddexp(0, -logits)))


def wanted_scores(answers: Numbers, boxes: Numbers, labels: Indices) -> Numbers:
    """The first rows are on objects. Each aims at its own box's IoU, so NMS keeps the best."""
    wanted = np.zeros_like(answers[:, 4:])
    wanted[np.arange(len(labels)), labels] = paired_iou(boxes_of(answers[: len(labels)]), boxes)
    return wanted


def loss(answers: Numbers, boxes: Numbers, scores: Numbers) -> tuple[float, Numbers]:
    """Cross-entropy on every score plus L1 on the first rows' boxes, and its slope by `answers`."""
    count, logits = len(boxes), answers[:, 4:]
    centres, sizes = (boxes[:, :2] + boxes[:, 2:]) / 2, boxes[:, 2:] - boxes[:, :2]
    errors = answers[:count, :4] - np.hstack([centres, np.log(sizes)])
    weights = np.hstack([SHIFT_WEIGHT / sizes, np.ones_like(sizes)])
    total = (np.logaddexp(0, logits) - scores * logits).sum() + (weights * np.abs(errors)).sum()

    slopes = np.zeros_like(answers)
    slopes[:count, :4] = weights * np.sign(errors)
    slopes[:, 4:] = sigmoid(logits) - scores
    return float(total) / count, slopes / count


def backward(head: Head, features: Numbers, hidden: Numbers, slopes: Numbers) -> Head:
    """Backpropagation: the chain rule, from the answers back to every weight."""
    at_hidden = (slopes @ head.second.T) * (hidden > 0)
    return Head(
        features.T @ at_hidden, at_hidden.sum(axis=0), hidden.T @ slopes, slopes.sum(axis=0)
    )


@dataclass
class Adam:
    """Moves each weight by its recent mean gradient, divided by that gradient's usual size."""

    head: Head
    steps: int = 0

    def __post_init__(self) -> None:
        self._means = [np.zeros_like(part) for part in self.head]
        self._squares = [np.zeros_like(part) for part in self.head]

    def step(self, gradient: Head, rate: float) -> None:
        self.steps += 1
        parts = zip(self.head, gradient, self._means, self._squares, strict=True)
        for weights, slope, mean, square in parts:
            mean += 0.1 * (slope - mean)
            square += 0.001 * (slope**2 - square)
            # Both averages start from zero, so the early ones are scaled up.
            usual = np.sqrt(square / (1 - 0.999**self.steps)) + 1e-8
            weights -= rate * mean / (1 - 0.9**self.steps) / usual
