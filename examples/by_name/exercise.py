"""Exercise for chapter 16: the likeness of two embeddings."""

# mypy: disable-error-code="no-redef"

# %% starter
import math


def likeness(a: list[float], b: list[float]) -> float:
    """1 for the same direction, 0 at right angles, and −1 for opposites."""
    return sum(x * y for x, y in zip(a, b, strict=True))  # favours long ones


# %% solution
import math


def likeness(a: list[float], b: list[float]) -> float:
    product = sum(x * y for x, y in zip(a, b, strict=True))
    return product / (math.hypot(*a) * math.hypot(*b))


# %% check
from math import isclose

from detcore.wording import t

assert isclose(likeness([3, 4], [1, 0]), 0.6), t(
    "Divide by the length of `a`: the square root of the sum of its squares."
)
assert isclose(likeness([3, 4], [6, 8]), 1), t("Divide by the length of `b` too.")
assert isclose(likeness([1, 2, 2], [-4, 0, -3]), -2 / 3), t(
    "It must work for any number of numbers, and keep the sign."
)
