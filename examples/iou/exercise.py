"""Exercise for chapter 3: find the bug in an IoU."""
# mypy: disable-error-code="no-redef"


# %% starter
def overlap(a: list[float], b: list[float]) -> float:
    width = min(a[2], b[2]) - max(a[0], b[0])
    height = min(a[3], b[3]) - max(a[1], b[1])
    both = width * height
    area_a = (a[2] - a[0]) * (a[3] - a[1])
    area_b = (b[2] - b[0]) * (b[3] - b[1])
    return both / (area_a + area_b)


# %% solution
def overlap(a: list[float], b: list[float]) -> float:
    width = min(a[2], b[2]) - max(a[0], b[0])
    height = min(a[3], b[3]) - max(a[1], b[1])
    both = max(width, 0) * max(height, 0)
    area_a = (a[2] - a[0]) * (a[3] - a[1])
    area_b = (b[2] - b[0]) * (b[3] - b[1])
    return both / (area_a + area_b - both)


# %% check
from math import isclose

from detcore.wording import t

box: list[float] = [0, 0, 4, 4]
assert isclose(overlap(box, box), 1), t(
    "A box should have IoU 1 with itself. Is the shared part counted twice in the union?"
)
assert overlap(box, [6, 0, 9, 4]) == overlap(box, [0, 6, 4, 9]) == 0, t(
    "Boxes with a gap between them should have IoU 0. What sign has `width` or `height` then?"
)
assert overlap(box, [6, 6, 9, 9]) == 0, t(
    "Nearly. Two negative sides multiply to a positive area. Stop each side at 0 first."
)
assert isclose(overlap(box, [2, 1, 8, 3]), 4 / 24), t(
    "Divide by the union: both areas, less the part they share."
)
