"""The batched box arithmetic, held to the library's and to plain versions."""

import math

import numpy as np
import pytest

pytest.importorskip("torch", reason="needs the training set-up: docs/reference/training.md")

import torch

from detcore import iou, nms, ssd_anchors
from detcore.anchors import decode
from models.training import geometry
from models.training.rcnn import BINS, SAMPLES, roi_align
from models.training.recipes import RECIPES
from models.training.ssd import SSDLite, anchors_for


def random_boxes(*shape):
    random = np.random.default_rng(0)
    start = random.uniform(0, 10, (*shape, 2))
    return torch.tensor(np.concatenate([start, start + random.uniform(1, 9, (*shape, 2))], axis=-1))


def plain_roi_align(features, region):
    def value_at(x, y):
        height, width = features.shape[1:]
        x, y = np.clip(x - 0.5, 0, width - 1), np.clip(y - 0.5, 0, height - 1)
        return sum(
            features[:, row, column] * (1 - abs(x - column)) * (1 - abs(y - row))
            for row in {math.floor(y), math.ceil(y)}
            for column in {math.floor(x), math.ceil(x)}
        )

    x1, y1, x2, y2 = region
    points = BINS * SAMPLES
    bins = np.zeros((len(features), BINS, BINS))
    for down, across in np.ndindex(points, points):
        x, y = x1 + (x2 - x1) * (across + 0.5) / points, y1 + (y2 - y1) * (down + 0.5) / points
        bins[:, down // SAMPLES, across // SAMPLES] += value_at(x, y) / SAMPLES**2
    return bins


def test_roi_align_equals_a_plain_version():
    features = torch.randn(2, 3, 19, 24, generator=torch.Generator().manual_seed(0))
    regions = random_boxes(2, 4).float()
    regions[0, 0] = torch.tensor([0, 0, 24, 19])  # the whole map
    regions[0, 1] = torch.tensor([23.4, 0, 24, 0.5])  # less than a cell, in a corner
    found = roi_align(features, regions)
    for picture, region in np.ndindex(2, 4):
        wanted = plain_roi_align(features[picture].numpy(), regions[picture, region].tolist())
        np.testing.assert_allclose(found[picture, region], wanted, atol=1e-4)


def test_iou_equals_the_librarys():
    first, second = random_boxes(2, 30)
    np.testing.assert_allclose(geometry.iou_table(first, second), iou(first, second), atol=1e-8)


def test_generalised_iou_falls_as_boxes_part():
    others = torch.tensor([[0.0, 0, 1, 1], [1, 0, 2, 1], [3, 0, 4, 1]])
    assert geometry.generalised_iou(others[0], others).tolist() == pytest.approx([1, 0, -0.5])


@pytest.mark.parametrize("limit", [0.1, 0.4, 0.7])
def test_nms_equals_the_librarys(limit):
    batch = random_boxes(3, 200)
    for boxes, survives in zip(batch, geometry.nms_survivors(batch, limit), strict=True):
        kept = nms(boxes.numpy(), np.linspace(1, 0.5, 200), iou_limit=limit)
        assert survives.nonzero().flatten().tolist() == kept.tolist()


def test_a_map_is_listed_in_the_order_of_its_anchors():
    answers = torch.zeros(1, 2 * 5, 3, 4)
    answers[0, 5:, 2, 1] = 1  # the second anchor, in row 2 and column 1
    anchors = geometry.tiled(width=30, height=20, stride=8, sizes=[(2, 2), (4, 6)])
    assert anchors[geometry.rows(answers, 5)[0].any(dim=1)].tolist() == [[10, 17, 14, 23]]


def test_ssds_anchors_are_the_librarys_and_keep_their_pixels_on_a_larger_input():
    np.testing.assert_allclose(anchors_for(300, 300), ssd_anchors(), atol=1e-12)
    x1, y1, x2, y2 = anchors_for(640, 360)[0] * [640, 360, 640, 360]
    assert [x2 - x1, y2 - y1] == pytest.approx([30, 30])


def test_ssd_decodes_as_the_library_does():
    network, pictures = SSDLite(RECIPES["street"]), torch.randn(2, 3, 300, 300)
    with torch.no_grad():
        (encodings, _), (boxes, _) = network(pictures), network.candidates(pictures)
    np.testing.assert_allclose(boxes[0], decode(encodings[0], ssd_anchors()), atol=1e-5)
