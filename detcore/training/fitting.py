"""The training loop."""

from collections.abc import Iterator

import numpy as np

from detcore.training.cells import Cells
from detcore.training.head import Adam, Head, backward, forward, loss, wanted_scores

ON_OBJECTS, EASY, HARD = 96, 128, 64  # the cells in one step
LEARNING_RATE, WARM_UP_STEPS = 0.0012, 20
DROPOUT = 0.5  # a few pictures are soon learnt by heart, unless features keep going missing
STEPS_PER_SEARCH, SEARCHED, HARDEST = 50, 8000, 1000


def fit(head: Head, cells: Cells, steps: int, random: np.random.Generator) -> Iterator[float]:
    """Changes `head` in place, and yields each step's loss."""
    # A rare class is drawn more often than its share, but not as often as a common one.
    chances = cells.shares / np.sqrt(np.bincount(cells.labels, cells.shares)[cells.labels])
    batches = random.choice(len(chances), (steps, ON_OBJECTS), p=chances / chances.sum())
    optimiser, hard = Adam(head), random.integers(len(cells.background), size=HARDEST)

    for step, chosen in enumerate(batches, start=1):
        if step % STEPS_PER_SEARCH == 0:  # for the background that now fools it most
            suspects = np.union1d(hard, random.integers(len(cells.background), size=SEARCHED))
            logits = forward(head, cells.background[suspects])[1][:, 4:]
            hard = suspects[np.argsort(-logits.max(axis=1), kind="stable")[:HARDEST]]
        others = np.r_[random.integers(len(cells.background), size=EASY), random.choice(hard, HARD)]
        features = np.vstack([cells.on_objects[chosen], cells.background[others]])
        features *= (random.random(features.shape, np.float32) >= DROPOUT) / np.float32(1 - DROPOUT)

        hidden, answers = forward(head, features)
        scores = wanted_scores(answers, cells.boxes[chosen], cells.labels[chosen])
        value, slopes = loss(answers, cells.boxes[chosen], scores)
        rate = LEARNING_RATE * min(1, step / WARM_UP_STEPS, 2 * (steps + 1 - step) / steps)
        optimiser.step(backward(head, features, hidden, slopes), rate)
        yield value
