"""Losses: how wrong the boxes are, plus how wrong the scores are."""

from typing import NamedTuple

import torch
from torch import Tensor
from torch.nn import functional

from .geometry import TINY
from .targets import BACKGROUND

NEGATIVES_PER_POSITIVE = 3


class Loss(NamedTuple):
    """The two parts. Training lowers their sum."""

    box: Tensor
    score: Tensor


def ssd_loss(
    encodings: Tensor, logits: Tensor, wanted_encodings: Tensor, wanted_labels: Tensor
) -> Loss:
    """SSD's loss for each anchor that was matched to an object.

    (B, A, 4) and (B, A, C) are predicted; (B, A, 4) and (B, A) are wanted.
    """
    positive = wanted_labels >= 0
    box_errors = functional.smooth_l1_loss(
        encodings[positive], wanted_encodings[positive], reduction="sum"
    )

    wanted_scores = one_hot(wanted_labels, logits.shape[-1])
    score_errors = functional.binary_cross_entropy_with_logits(
        logits, wanted_scores, reduction="none"
    ).sum(dim=-1)
    counted = positive | hard_negatives(score_errors.detach(), wanted_labels)

    matched = positive.sum().clamp(min=1)
    return Loss(box_errors / matched, score_errors[counted].sum() / matched)


def hard_negatives(score_errors: Tensor, wanted_labels: Tensor) -> Tensor:
    """A mask of each picture's most mistaken background anchors, three for each matched anchor.

    Background outnumbers the rest many times over; counted in full, it would drown them.
    """
    background = wanted_labels == BACKGROUND
    worst_first = score_errors.masked_fill(~background, -1).argsort(dim=1, descending=True)
    rank = worst_first.argsort(dim=1)
    # An empty street has false alarms to unlearn too.
    positives = (wanted_labels >= 0).sum(dim=1, keepdim=True).clamp(min=1)
    return background & (rank < NEGATIVES_PER_POSITIVE * positives)


def focal_loss(logits: Tensor, wanted_scores: Tensor, gamma: float) -> Tensor:
    """Each score's cross-entropy, times |wanted − score| to the power of `gamma`.

    Easy background is nearly right already, so it fades away and nothing has to be mined. Where
    the wanted score is 0 or 1, this is RetinaNet's focal loss without its class weight.
    """
    errors = functional.binary_cross_entropy_with_logits(logits, wanted_scores, reduction="none")
    return errors * (wanted_scores - logits.sigmoid()).abs().clamp(min=TINY) ** gamma


def one_hot(labels: Tensor, class_count: int) -> Tensor:
    """A 1 in each label's column. `BACKGROUND` and `IGNORED` give a row of zeros."""
    return (labels[..., None] == torch.arange(class_count, device=labels.device)).float()
