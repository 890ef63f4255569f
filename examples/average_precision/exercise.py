"""Exercise for chapter 9: all-point average precision."""

# mypy: disable-error-code="no-redef"


# %% starter
def average_precision(hits: list[bool], objects: int) -> float:
    """All-point AP. `hits` says which boxes are correct, best first."""
    precisions = [sum(hits[:n]) / n for n in range(1, len(hits) + 1)]
    total = 0.0
    for row in range(len(hits)):
        total += precisions[row]  # which rows count, and how high?
    return total / max(len(hits), 1)  # is this the right width?


# %% solution
def average_precision(hits: list[bool], objects: int) -> float:
    precisions = [sum(hits[:n]) / n for n in range(1, len(hits) + 1)]
    total = 0.0
    for row in range(len(hits)):
        if hits[row]:
            total += max(precisions[row:])
    return total / objects


# %% check
from math import isclose

from detcore.wording import t

assert isclose(average_precision([True, True], 4), 0.5), t(
    "Two perfect boxes on four objects fill half the chart. Divide by `objects`."
)
assert isclose(average_precision([True, False, False], 1), 1), t(
    "A false alarm does not move recall, so it adds no strip. Count only the correct rows."
)
late = average_precision([False, True, True], 2)
assert not isclose(late, 7 / 12), t(
    "That is the raw area. For the envelope, take the best precision from this row down."
)
assert isclose(late, 2 / 3) and isclose(average_precision([True, False, True], 2), 5 / 6), t(
    "The envelope looks at this row and the later ones, never at earlier ones."
)
assert average_precision([], 3) == 0, t("With no boxes, AP is 0.")
