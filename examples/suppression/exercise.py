"""Exercise for chapter 6: make NMS run per class."""
# mypy: disable-error-code="no-redef"

# %% starter
import settings

from detcore import iou


def suppresses(winner: list[float], other: list[float], same_class: bool) -> bool:
    """Does `winner` remove `other`, when NMS runs per class?"""
    overlap = float(iou(winner, other)[0, 0])
    return overlap < settings.IOU_LIMIT  # mend this line


# %% solution
import settings

from detcore import iou


def suppresses(winner: list[float], other: list[float], same_class: bool) -> bool:
    overlap = float(iou(winner, other)[0, 0])
    return same_class and overlap > settings.IOU_LIMIT


# %% check
import settings

from detcore.wording import t

box: list[float] = [0, 0, 1, 1]
assert not suppresses(box, [5, 5, 6, 6], True), t(
    "You removed a box that does not even touch the winner. Which way should the sign point?"
)
assert suppresses(box, box, True), t("An exact copy of the same class must go.")
assert not suppresses(box, box, False), t("You removed a box of another class. Use `same_class`.")
assert not suppresses(box, [0, 0, 1, settings.IOU_LIMIT - 0.001], True), t(
    "An overlap below the limit must survive. Compare with `settings.IOU_LIMIT`."
)
assert not suppresses(box, [0, 0, 1, settings.IOU_LIMIT], True), t(
    "Nearly. An overlap exactly on the limit survives: use `>` and not `>=`."
)
assert suppresses(box, [0, 0, 1, settings.IOU_LIMIT + 0.001], True), t(
    "An overlap just above the limit must go. Compare with `settings.IOU_LIMIT`."
)
