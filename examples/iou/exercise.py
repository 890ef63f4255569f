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
outer: list[float] = [1, 3, 12, 20]
inner: list[float] = [5, 7, 8, 9]
assert isclose(overlap(outer, inner), 6 / 187) and isclose(overlap(inner, outer), 6 / 187), t(
    "It must work for any two boxes, in either order. Check which corners each line uses."
)
tall: list[float] = [9, 2, 14, 30]
wide: list[float] = [4, 1, 21, 6]
assert isclose(overlap(tall, wide), 20 / 205) and isclose(overlap(wide, tall), 20 / 205), t(
    "It must work for any two boxes, in either order. Check which corners each line uses."
)
