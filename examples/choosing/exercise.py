"""Exercise for chapter 17: take a letterbox off a box."""

# mypy: disable-error-code="no-redef"


# %% starter
def unpad(x: float, y: float, width: int, height: int, side: int) -> tuple[float, float]:
    """A point in the network's square, as a point in the picture.

    The picture was scaled to fit the square, and put in its middle.
    """
    return x * width / side, y * height / side  # right only for a stretched picture


# %% solution
def unpad(x: float, y: float, width: int, height: int, side: int) -> tuple[float, float]:
    scale = side / max(width, height)
    left = (side - width * scale) / 2
    top = (side - height * scale) / 2
    return (x - left) / scale, (y - top) / scale


# %% check
import numpy as np

from detcore.wording import t

assert np.allclose(unpad(100, 200, 1280, 1280, 640), (200, 400)), t(
    "A square picture has no padding. Just undo the scale."
)
assert np.allclose(unpad(0, 140, 1280, 720, 640), (0, 0)), t(
    "A wide picture has half of its padding above it. Take that off y first."
)
assert np.allclose(unpad(640, 500, 1280, 720, 640), (1280, 720)), t(
    "x and y share one scale, which the longer side decides."
)
assert np.allclose(unpad(80, 30, 500, 1000, 200), (150, 150)), t(
    "A tall picture has its padding on the left and the right."
)
odd = unpad(5, 5, 3, 10, 10), unpad(5, 5, 10, 3, 10)
assert np.allclose(odd, [(1.5, 5), (5, 1.5)]), t("Half of the padding need not be a whole number.")
