"""What the backbone is shown: the size of its input, and altered copies of each picture."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from detcore.boxes import Floats, Indices, area
from detcore.training.cells import STRIDE

Pixels = NDArray[np.uint8]
Size = tuple[int, int]  # width, height

CELLS_ACROSS = 5  # that a small object should span
FEWEST_PIXELS, MOST_PIXELS = 224 * 224, 640 * 640
COARSEST_STRIDE = 32
ZOOM, LIGHT, TINT = 0.15, 0.3, 0.1  # each the log of the largest change


class View(NamedTuple):
    picture: Pixels
    size: Size
    is_mirrored: bool


def input_size(boxes: Floats, labels: Indices, sizes: Sequence[Size]) -> Size:
    """Large enough for the smaller objects of the smallest class. `boxes` are in fractions.

    >>> input_size(np.array([[0, 0, 0.1, 0.1]]), np.array([0]), [(4000, 3000)])
    (448, 352)
    """
    sides = np.sqrt(area(boxes))
    small = min(np.percentile(sides[labels == label], 25) for label in np.unique(labels))
    pixels = np.clip((CELLS_ACROSS * STRIDE / small) ** 2, FEWEST_PIXELS, MOST_PIXELS)
    ratio = np.median([width / height for width, height in sizes])
    return _on_grid(np.sqrt(pixels * ratio), np.sqrt(pixels / ratio))


def view(picture: Pixels, size: Size, number: int, random: np.random.Generator) -> View:
    """Augmentation. The first view is plain; the others have another size and another light."""
    if number == 0:
        return View(picture, size, is_mirrored=False)
    zoom, contrast, gain = np.exp(random.uniform(-1, 1, 3) * [ZOOM, LIGHT, LIGHT])
    tints = np.exp(random.uniform(-TINT, TINT, (3, 1)))
    tables = (255 * np.linspace(0, 1, 256) ** contrast * gain * tints).clip(0, 255).astype(np.uint8)
    is_mirrored = number % 2 == 1
    source = picture[:, ::-1] if is_mirrored else picture
    lit = np.stack([table[source[..., channel]] for channel, table in enumerate(tables)], axis=2)
    return View(lit, _on_grid(size[0] * zoom, size[1] * zoom), is_mirrored)


def _on_grid(width: float, height: float) -> Size:
    across, down = (max(2, round(side / COARSEST_STRIDE)) for side in (width, height))
    return across * COARSEST_STRIDE, down * COARSEST_STRIDE
