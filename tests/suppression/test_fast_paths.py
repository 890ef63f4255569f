"""The fast paths give the plain answer, and no odd box makes them slow."""

import numpy as np
import pytest

from detcore import iou
from detcore.suppression.neighbours import Neighbours
from detcore.suppression.overlap import iou_of_columns
from tests.box_crowds import STRAYS, aerial, clustered


def test_the_fast_iou_equals_the_plain_one_to_the_last_bit():
    boxes = np.vstack([clustered(np.random.default_rng(0), 300)[0], *STRAYS.values(), [5, 5, 5, 5]])
    fast = iou_of_columns(boxes.T[:, :, None], boxes.T[:, None, :])
    assert np.array_equal(fast, iou(boxes, boxes))


def pairs_tried(boxes, iou_limit):
    neighbours = Neighbours(np.ascontiguousarray(boxes.T), None, iou_limit)
    return neighbours.among(neighbours.everything()).pair_count


# Gaussian Soft-NMS looks for every overlap: a limit of 0.
@pytest.mark.parametrize("iou_limit", [0, 0.05, 0.5, 0.9])
@pytest.mark.parametrize("stray", [*STRAYS, "half of the boxes far away"])
def test_odd_boxes_add_little_work(stray, iou_limit):
    boxes, _ = aerial(np.random.default_rng(0), 10_000)
    usual = pairs_tried(boxes, iou_limit)
    if stray in STRAYS:
        boxes[0] = STRAYS[stray]
    else:
        boxes[::2] += 1e9
    assert pairs_tried(boxes, iou_limit) < 2 * usual + len(boxes)
