"""Exercise for chapter 15: turn likenesses into shares of attention."""

# mypy: disable-error-code="no-redef"

# %% starter
import math


def attended(likenesses: list[float], values: list[float]) -> float:
    """The mix of `values` that the softmax of `likenesses` gives."""
    weights = likenesses  # some are negative, and they do not add up to one
    return sum(a * b for a, b in zip(weights, values, strict=True))


# %% solution
import math


def attended(likenesses: list[float], values: list[float]) -> float:
    powers = [math.exp(likeness) for likeness in likenesses]
    weights = [power / sum(powers) for power in powers]
    return sum(a * b for a, b in zip(weights, values, strict=True))


# %% check
from math import isclose, log

from detcore.wording import t

assert isclose(attended([1, 1, 1], [10, 20, 60]), 30), t(
    "Equal likenesses must give the plain mean. Divide each weight by the sum of the weights."
)
assert isclose(attended([log(3), 0], [10, 50]), 20), t(
    "Take `math.exp` of each likeness first. A likeness of zero still gets a share."
)
assert isclose(attended([-log(4), -log(2), -log(4)], [8, 2, 20]), 8), t(
    "It must work for negative likenesses too."
)
