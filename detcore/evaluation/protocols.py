"""What differs between COCO's and PASCAL VOC's rules for matching."""

from dataclasses import replace
from typing import Literal, TypeVar, get_args

import numpy as np

from detcore.boxes import area
from detcore.evaluation.dataset import DetectionSet, Flags, Truth
from detcore.wording import InputError, t

Protocol = Literal["coco", "voc", "voc07"]
PROTOCOLS: tuple[Protocol, ...] = get_args(Protocol)

SIZES = ("small", "medium", "large")
SIZE_LIMITS = (32**2, 96**2)  # square pixels

_Rows = TypeVar("_Rows", Truth, DetectionSet)


def check_rules(truth: Truth, protocol: str, match_iou: float) -> None:
    """Refuse rules that are unknown, or that would give a wrong figure on this truth."""
    if protocol not in PROTOCOLS:
        choices = ", ".join(PROTOCOLS)
        raise InputError(
            t(
                "protocol is {protocol!r}; choose one of {choices}",
                protocol=protocol,
                choices=choices,
            )
        )
    if not 0 < match_iou <= 1:
        raise InputError(
            t(
                "match_iou is {match_iou:g}; give a fraction above 0 and at most 1, such as 0.5",
                match_iou=match_iou,
            )
        )
    if protocol != "coco" and not truth.in_pixels:
        raise InputError(
            t(
                "{protocol} adds one pixel to every box, but these boxes are fractions of "
                "pictures of unknown size; put the pictures beside their labels, or use coco",
                protocol=protocol,
            )
        )


def counted_objects(truth: Truth, protocol: Protocol) -> Flags:
    """The objects that must be found. A box on any other is neither right nor wrong."""
    return ~truth.crowd if protocol == "coco" else ~(truth.crowd | truth.difficult)


def as_measured(
    truth: Truth, detections: DetectionSet, protocol: Protocol
) -> tuple[Truth, DetectionSet]:
    """The boxes as the protocol measures overlap.

    VOC counts both end pixels of each side, and has no special overlap for crowds.
    """
    if protocol == "coco":
        return truth, detections
    without_crowds = replace(truth, crowd=np.zeros_like(truth.crowd))
    return _one_pixel_larger(without_crowds), _one_pixel_larger(detections)


def reachable(match_iou: float) -> float:
    """`match_iou`, eased at 1 so that rounding cannot part two equal boxes."""
    return min(match_iou, 1 - 1e-10)


def _one_pixel_larger(rows: _Rows) -> _Rows:
    boxes = rows.boxes + np.array([0.0, 0.0, 1.0, 1.0])
    return replace(rows, boxes=boxes, box_areas=area(boxes))
