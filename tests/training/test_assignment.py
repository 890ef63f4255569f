"""Which cells, anchors and proposals are taught which object."""

import numpy as np
import pytest

pytest.importorskip("torch", reason="needs the training set-up: docs/reference/training.md")

import torch

from detcore.detections import AnswerKey
from models.training.geometry import padded, tiled
from models.training.rcnn import ANCHOR_RULE, match, sample
from models.training.targets import BACKGROUND, IGNORED
from models.training.yolo import MOST_CELLS, assign, near_centre

CELLS = tiled(64, 64, 8, [(8, 8)])


def objects(*rows):
    """One picture's objects, each given as x1, y1, x2, y2, label, crowd."""
    table = np.array(rows, dtype=float).reshape(-1, 6)
    labels, crowd = table[:, 4].astype(int), table[:, 5] > 0
    key = AnswerKey(table[:, :4], labels, ("car", "bus"), crowd, np.ones(len(table)))
    return padded([key], (1, 1, 1, 1), torch.device("cpu"))


def assigned(truth, boxes=CELLS):
    labels, wanted = assign(CELLS, boxes[None], torch.zeros(1, len(CELLS), 2), truth)
    return labels[0], wanted[0]


@pytest.mark.parametrize(
    ("box", "count"),
    [
        ([15, 15, 17, 17], 4),  # holds no cell's centre, so the four round it
        ([16, 16, 48, 32], 8),  # those inside
        ([0, 0, 64, 62], 20),  # only those near the centre
    ],
)
def test_the_cells_that_may_answer(box, count):
    assert near_centre(CELLS, torch.tensor([[box]]).float()).sum() == count


def test_an_object_gets_a_cell_even_if_no_box_touches_it():
    labels, wanted = assigned(objects([15, 15, 17, 17, 1, False]), boxes=CELLS + 100)
    assert wanted[labels == 1].tolist() == [[15, 15, 17, 17]]
    assert (labels == BACKGROUND).sum() == len(CELLS) - 1


@pytest.mark.parametrize("good", [3, 16])
def test_an_object_takes_the_cells_whose_boxes_are_good_up_to_a_limit(good):
    truth = objects([16, 16, 48, 48, 1, False])
    near = near_centre(CELLS, truth.boxes)[0, 0].nonzero().flatten()
    boxes = CELLS.clone()
    boxes[near[-good:]] = truth.boxes[0, 0]
    chosen = (assigned(truth, boxes)[0] == 1).nonzero().flatten().tolist()
    assert len(chosen) == min(good, MOST_CELLS)
    assert set(chosen) <= set(near[-good:].tolist())


def test_a_cell_that_two_objects_want_goes_to_the_better_fit():
    labels, wanted = assigned(objects([9, 9, 15, 15, 0, False], [8, 8, 16, 15, 1, False]))
    assert (labels[9], wanted[9].tolist()) == (1, [8, 8, 16, 15])


def test_a_cell_on_a_barely_visible_object_is_ignored():
    labels, _ = assigned(objects([8, 8, 16, 16, 1, True]))
    assert labels.tolist() == [BACKGROUND] * 9 + [IGNORED] + [BACKGROUND] * 54


def test_an_empty_street_is_all_background():
    assert (assigned(objects())[0] == BACKGROUND).all()
    assert (match(CELLS[None], objects(), ANCHOR_RULE)[0] == BACKGROUND).all()


def test_anchors_are_matched_by_iou_and_a_small_object_gets_its_best():
    truth = objects([0, 0, 10, 10, 1, False], [51, 1, 53, 3, 0, False], [80, 0, 90, 10, 0, True])
    cases = [
        ([0, 0, 10, 9], 1),
        ([0, 0, 10, 7], 1),
        ([0, 0, 10, 4], IGNORED),  # between the two thresholds
        ([0, 0, 10, 2], BACKGROUND),
        ([50, 0, 60, 10], 0),  # a poor fit, but the best
        ([50, 0, 70, 10], BACKGROUND),
        ([80, 0, 90, 10], IGNORED),  # barely visible
    ]
    labels, wanted = match(torch.tensor([[box for box, _ in cases]]).float(), truth, ANCHOR_RULE)
    assert labels[0].tolist() == [label for _, label in cases]
    assert wanted[0, 4].tolist() == [51, 1, 53, 3]


@pytest.mark.parametrize(("positives", "kept"), [(0, 0), (3, 3), (40, 10)])
def test_a_sample_is_at_most_half_objects_and_background_fills_it(positives, kept):
    labels = torch.tensor([[1] * positives + [IGNORED] * 30 + [BACKGROUND] * 100])
    sampled = sample(labels, 20)
    assert [(sampled == 1).sum(), (sampled == BACKGROUND).sum()] == [kept, 20 - kept]
    assert ((sampled == labels) | (sampled == IGNORED)).all()
