"""Boxes in PyTorch, a batch at a time, so that they stay on the GPU and carry gradients."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor

from detcore.detections import AnswerKey

LARGEST_STRETCH = 5.0  # e⁵ is 148 times; an untrained network could otherwise overflow
TINY = 1e-9


class Objects(NamedTuple):
    """A batch's ground truth: boxes (B, M, 4) in pixels, and the rest (B, M).

    Pictures with fewer than M objects are padded with rows that are neither required nor crowd.
    """

    boxes: Tensor
    labels: Tensor
    required: Tensor
    crowd: Tensor


def padded(keys: Sequence[AnswerKey], frame: Sequence[int], device: torch.device) -> Objects:
    """Ground truth in fractions, as tensors in the pixels of `frame`."""
    table = np.zeros((len(keys), max(1, *map(len, keys)), 7), np.float32)
    for lines, key in zip(table, keys, strict=True):
        lines[: len(key)] = np.column_stack([key.boxes * frame, key.labels, ~key.crowd, key.crowd])
    values = torch.from_numpy(table).to(device)
    return Objects(values[..., :4], values[..., 4].long(), values[..., 5] > 0, values[..., 6] > 0)


def pick(values: Tensor, which: Tensor) -> Tensor:
    """From each picture's `values` (B, N, ...), the rows numbered in `which` (B, K)."""
    return values[torch.arange(len(values), device=values.device)[:, None], which]


def rows(answers: Tensor, size: int) -> Tensor:
    """A map (B, A × size, H, W) as a list (B, H × W × A, size): by row, column, then anchor."""
    return answers.float().permute(0, 2, 3, 1).reshape(len(answers), -1, size)


def grid_size(width: int, height: int, stride: int) -> tuple[int, int]:
    """The rows and columns of the feature map that has this stride."""
    return math.ceil(height / stride), math.ceil(width / stride)


def tiled(width: int, height: int, stride: int, sizes: Sequence[tuple[float, float]]) -> Tensor:
    """A box of each size on the centre of every cell, in the order of `rows`."""
    down, across = (torch.arange(count) + 0.5 for count in grid_size(width, height, stride))
    centres = torch.cartesian_prod(down, across).flip(1)[:, None] * stride
    half = torch.tensor(sizes) / 2
    return torch.cat([centres - half, centres + half], dim=-1).reshape(-1, 4)


def centres_and_sizes(boxes: Tensor) -> tuple[Tensor, Tensor]:
    return (boxes[..., :2] + boxes[..., 2:]) / 2, boxes[..., 2:] - boxes[..., :2]


def moved(boxes: Tensor, offsets: Tensor) -> Tensor:
    """Boxes shifted by (x, y) times their size, and stretched by e to the power of (w, h)."""
    centres, sizes = centres_and_sizes(boxes)
    centres = centres + offsets[..., :2] * sizes
    half = sizes * offsets[..., 2:].clamp(max=LARGEST_STRETCH).exp() / 2
    return torch.cat([centres - half, centres + half], dim=-1)


def iou(first: Tensor, second: Tensor) -> Tensor:
    """The IoU of boxes in the same row. Shapes broadcast."""
    shared = _intersection(first, second)
    return shared / (_area(first) + _area(second) - shared + TINY)


def iou_table(first: Tensor, second: Tensor) -> Tensor:
    """The IoU of every pair: (B, N, 4) and (B, M, 4) give (B, N, M)."""
    return iou(first[..., :, None, :], second[..., None, :, :])


def generalised_iou(first: Tensor, second: Tensor) -> Tensor:
    """IoU, less the empty share of the box round both: it still changes when they do not touch."""
    shared = _intersection(first, second)
    union = _area(first) + _area(second) - shared + TINY
    start = torch.minimum(first[..., :2], second[..., :2])
    end = torch.maximum(first[..., 2:], second[..., 2:])
    around = _area(torch.cat([start, end], dim=-1)) + TINY
    return shared / union - (around - union) / around


def nms_survivors(boxes: Tensor, iou_limit: float) -> Tensor:
    """Greedy NMS on boxes (B, N, 4) that are sorted best first, as a mask (B, N).

    A box survives if no better survivor overlaps it. Applying that rule to all boxes at once, until
    nothing changes, takes a few rounds where taking the boxes in turn would take N.
    """
    suppresses = (iou_table(boxes, boxes) > iou_limit).triu(diagonal=1).float()
    alive = torch.ones_like(boxes[..., 0], dtype=torch.bool)
    while True:
        survivors = (alive[:, None].float() @ suppresses)[:, 0] == 0
        if torch.equal(survivors, alive):
            return alive
        alive = survivors


def _area(boxes: Tensor) -> Tensor:
    return (boxes[..., 2] - boxes[..., 0]) * (boxes[..., 3] - boxes[..., 1])


def _intersection(first: Tensor, second: Tensor) -> Tensor:
    (a1, b1, a2, b2), (x1, y1, x2, y2) = first.unbind(-1), second.unbind(-1)
    width = torch.minimum(a2, x2) - torch.maximum(a1, x1)
    height = torch.minimum(b2, y2) - torch.maximum(b1, y1)
    return width.clamp(min=0) * height.clamp(min=0)
