"""Exercise for chapter 2: read a YOLO box."""
# mypy: disable-error-code="no-redef"


# %% starter
def corners(yolo: list[float], width: int, height: int) -> list[float]:
    """x1, y1, x2, y2 in pixels, on a picture of width × height."""
    cx, cy, w, h = yolo
    return [cx, cy, cx + w, cy + h]  # mend this


# %% solution
def corners(yolo: list[float], width: int, height: int) -> list[float]:
    cx, cy, w, h = yolo
    cx, w = cx * width, w * width
    cy, h = cy * height, h * height
    return [cx - w / 2, cy - h / 2, cx + w / 2, cy + h / 2]


# %% check
import numpy as np

from detcore.wording import t

answer = corners([0.5, 0.25, 0.25, 0.125], 800, 400)
assert np.shape(answer) == (4,), t("Return four numbers.")
assert max(answer) > 1, t("These are still fractions. Multiply by the picture's width and height.")
assert not np.allclose(answer[:2], [400, 100]), t(
    "Your box starts at the centre. Go back half the size to reach the corner."
)
assert not np.allclose(answer[2:], [200, 50]), t(
    "The last two numbers are a size. They should be the bottom right corner."
)
assert np.allclose(answer[::2], [300, 500]), t(
    "Check x1 and x2. Each lies half of w from cx, and x goes with the picture's width."
)
assert np.allclose(answer[1::2], [75, 125]), t(
    "Check y1 and y2. Each lies half of h from cy, and y goes with the picture's height."
)
assert np.allclose(corners([0.5, 0.5, 1, 1], 64, 48), [0, 0, 64, 48]), t(
    "It must work on a picture of any size."
)
assert np.allclose(corners([0.5, 0.5, 0.25, 0.75], 10, 6), [3.75, 0.75, 6.25, 5.25]), t(
    "Nearly. A corner can lie between two pixels, so do not round: divide with `/`, not `//`."
)
