import math

import pytest

pytest.importorskip("torch", reason="needs the training set-up: docs/reference/training.md")

import torch

from models.training.loss import focal_loss, hard_negatives, ssd_loss
from models.training.rcnn import stage_loss
from models.training.targets import BACKGROUND, IGNORED
from models.training.yolo import yolo_loss

SQUARE, ITS_TOP_HALF = [0.0, 0, 10, 10], [0.0, 0, 10, 5]


def test_the_three_worst_background_anchors_are_mined_for_one_positive():
    errors = torch.tensor([[9.0, 8, 1, 5, 2, 4, 3]])
    labels = torch.tensor([[0, IGNORED, *[BACKGROUND] * 5]])
    assert hard_negatives(errors, labels)[0].nonzero().flatten().tolist() == [3, 5, 6]


def test_ssds_loss_worked_by_hand():
    labels = torch.tensor([[1, *[BACKGROUND] * 9]])
    wanted = torch.zeros(1, 10, 4)
    wanted[0, 0] = torch.tensor([0.5, 3, 0, 0])
    loss = ssd_loss(torch.zeros(1, 10, 4), torch.zeros(1, 10, 2), wanted, labels)
    assert loss.box.item() == pytest.approx(0.5**2 / 2 + (3 - 0.5))
    assert loss.score.item() == pytest.approx((1 + 3) * 2 * math.log(2))


@pytest.mark.parametrize(
    ("score", "wanted", "gamma", "loss"),
    [
        (0.1, 0, 0, -math.log(0.9)),  # plain cross-entropy
        (0.1, 0, 2, -math.log(0.9) / 100),  # easy background fades
        (0.1, 1, 2, -math.log(0.1) * 0.81),  # a missed object hardly does
        (0.5, 0.5, 2, 0),  # the wanted score costs nothing
        (0.5, 0.5, 0.5, 0),  # nor is its slope infinite there
    ],
)
def test_focal_loss_worked_by_hand(score, wanted, gamma, loss):
    logit = torch.tensor(score).logit().requires_grad_()
    found = focal_loss(logit, torch.tensor(float(wanted)), gamma)
    found.backward()
    assert found.item() == pytest.approx(loss, abs=3e-5)
    assert logit.grad.isfinite()


def test_yolos_loss_worked_by_hand():
    boxes, wanted = torch.tensor([[ITS_TOP_HALF] * 3]), torch.tensor([[SQUARE] * 3])
    labels = torch.tensor([[1, BACKGROUND, IGNORED]])
    loss = yolo_loss(boxes, torch.zeros(1, 3, 2), wanted, labels, gamma=2)
    assert loss.box.item() == pytest.approx(2 * (1 - 0.5))
    # Every score is a half. That is the positive's IoU; the other three that count should be 0.
    assert loss.score.item() == pytest.approx(3 * 0.5**2 * math.log(2))


def test_a_stages_loss_worked_by_hand():
    boxes, wanted = torch.tensor([[ITS_TOP_HALF] * 3]), torch.tensor([[SQUARE] * 3])
    labels = torch.tensor([[1, BACKGROUND, IGNORED]])
    loss = stage_loss(boxes, torch.tensor([[1.0, 3, 50]]), wanted, labels)
    assert [loss.box.item(), loss.score.item()] == pytest.approx([2 * (1 - 0.5), 2])
