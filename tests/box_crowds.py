"""Seeded boxes and scores of the kinds that NMS meets, for tests and benchmarks."""

import numpy as np

STRAYS = {
    "wide": [0, 100, 1e9, 120],
    "wide, again": [0, 101, 1e9, 121],
    "tall": [100, 0, 120, 1e9],
    "vast": [-1e30, -1e30, 1e30, 1e30],
    "far right": [1e9, 100, 1e9 + 20, 120],
    "far right, again": [1e9 + 1, 100, 1e9 + 21, 120],
    "far up": [100, -1e15, 120, -1e15 + 20],
    "speck": [0, 0, 1e-30, 1e-30],
}


def _corners(centres, sizes):
    return np.hstack([centres - sizes / 2, centres + sizes / 2])


def _round_objects(rng, count, per_object, side, smallest, largest):
    objects = max(1, count // per_object)
    owner = rng.integers(objects, size=count)
    sizes = _sizes(rng, objects, smallest, largest)[owner]
    centres = rng.uniform(0, side, (objects, 2))[owner] + rng.normal(0, 0.07, (count, 2)) * sizes
    return _corners(centres, sizes * np.exp(rng.normal(0, 0.1, (count, 2))))


def _sizes(rng, count, smallest, largest):
    side = np.exp(rng.uniform(np.log(smallest), np.log(largest), (count, 1)))
    return side * np.exp(rng.normal(0, 0.25, (count, 2)))


def background(rng, count):
    """Raw output: a quarter on objects, the rest scattered. 8,400 boxes fill 640 × 640 pixels."""
    side, on_objects = 640 * (count / 8400) ** 0.5, count // 4
    scattered = count - on_objects
    boxes = [
        _round_objects(rng, on_objects, 40, side, 24, 200),
        _corners(rng.uniform(0, side, (scattered, 2)), _sizes(rng, scattered, 8, 100)),
    ]
    scores = np.r_[rng.uniform(0.1, 1, on_objects), rng.uniform(0, 0.1, scattered)]
    order = rng.permutation(count)
    return np.vstack(boxes)[order], scores[order]


def clustered(rng, count):
    """Every box lies on an object, with a hundred to each."""
    return _round_objects(rng, count, 100, 1280, 24, 300), rng.random(count)


def aerial(rng, count):
    """Many small objects on a large picture, with a few boxes to each."""
    return _round_objects(rng, count, 5, 40 * count**0.5, 10, 40), rng.random(count)
