"""`detcore.training`: the head, its cells, and the pictures that are held back."""

import numpy as np
import pytest
from PIL import Image

from detcore.scenes import draw_scene
from detcore.training.cells import BACKGROUND, Cells, assign, centres
from detcore.training.head import Adam, Head, backward, forward, loss, wanted_scores
from detcore.training.holding_back import groups, held_back, sketch
from detcore.training.views import input_size

NO_BOXES = np.empty((0, 4))


def test_the_gradient_equals_the_numerical_one():
    random = np.random.default_rng(0)
    shapes = (part.shape for part in Head.untrained(5, 2, np.ones(2), random))
    head = Head(*(random.normal(scale=0.3, size=shape) for shape in shapes))
    features, boxes = random.normal(size=(7, 5)), np.array([[-1, -2, 3, 1], [-4, -1, 1, 1.5]])
    hidden, answers = forward(head, features)
    scores = wanted_scores(answers, boxes, np.array([1, 0]))
    gradient = backward(head, features, hidden, loss(answers, boxes, scores)[1])

    for weights, slopes in zip(head, gradient, strict=True):
        for place in np.ndindex(weights.shape):
            sides = []
            for nudge in (1e-6, -2e-6):
                weights[place] += nudge
                sides.append(loss(forward(head, features)[1], boxes, scores)[0])
            weights[place] += 1e-6
            assert slopes[place] == pytest.approx((sides[0] - sides[1]) / 2e-6, abs=1e-6)


def test_adam_steps_as_pytorchs_does():
    torch = pytest.importorskip("torch", reason="needs the set-up in docs/reference/training.md")
    random = np.random.default_rng(1)
    ours = Adam(Head(*random.normal(size=(4, 3))))
    weights = torch.tensor(np.array(ours.head), requires_grad=True)
    theirs = torch.optim.Adam([weights], lr=0.1)
    for gradient in random.normal(size=(5, 4, 3)):
        ours.step(Head(*gradient), rate=0.1)
        weights.grad = torch.tensor(gradient)
        theirs.step()
    np.testing.assert_allclose(np.array(ours.head), weights.detach())


@pytest.mark.parametrize("corner", np.linspace(0, 3.9, 14))
def test_a_box_smaller_than_a_cell_has_one(corner):
    box = np.array([[corner, corner, corner + 0.1, corner + 0.1]])
    assert (assign(centres(4, 4), box) != BACKGROUND).any()


def test_cells_in_a_crowd_are_not_background():
    features = centres(4, 4).reshape(4, 4, 2)
    crowd, random = np.array([[0, 0, 4, 3]]), np.random.default_rng(0)
    cells = Cells.sampled(features, NO_BOXES, np.empty(0, int), crowd, 100, random)
    assert cells.background[:, 1].tolist() == [3.5] * 4


def test_smaller_objects_get_a_larger_input_within_limits():
    def size(side):
        return input_size(np.array([[0, 0, side, side]]), np.array([0]), [(500, 500)])

    assert [size(side) for side in (0.9, 0.125, 0.001)] == [(224, 224), (320, 320), (640, 640)]


def test_near_copies_share_a_group_and_other_pictures_do_not():
    one, other = draw_scene(1).picture, draw_scene(2).picture
    with_a_car = one.copy()
    with_a_car[400:560, 500:760] = 255 - with_a_car[400:560, 500:760]
    smaller = np.asarray(Image.fromarray(one).resize((640, 360)))
    pictures = [one, other, smaller, (one * 0.6).astype(np.uint8), one[:, ::-1], with_a_car]
    numbers = groups([sketch(picture) for picture in pictures])
    assert (numbers == numbers[0]).tolist() == [True, False, True, True, True, False]


@pytest.mark.parametrize("seed", range(20))
def test_no_group_is_split_and_no_class_is_held_back_whole(seed):
    numbers, labels = np.arange(20) // 2, [np.array([0])] * 19 + [np.array([1])]
    held = held_back(numbers, labels, np.random.default_rng(seed))
    assert held.sum() == 4 and (held[::2] == held[1::2]).all() and not held[19]


def test_one_group_cannot_be_split():
    assert not held_back(np.zeros(20, int), [np.array([0])] * 20, np.random.default_rng(0)).any()
