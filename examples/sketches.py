"""Small pieces that the figures and labs of several chapters share."""

import numpy as np
from numpy.typing import ArrayLike

from detcore import figures as fig
from detcore.boxes import Floats, area, as_boxes, clip
from detcore.detections import AnswerKey
from detcore.samples import Picture
from detcore.wording import t


def largest(key: AnswerKey, class_name: str) -> Floats:
    """The box of the biggest object of that class, which is usually the nearest."""
    boxes = key.boxes[(key.labels == key.class_names.index(class_name)) & ~key.crowd]
    box: Floats = boxes[area(boxes).argmax()]
    return box


def shared_part(a: ArrayLike, b: ArrayLike) -> Floats:
    """The box that lies in both boxes: shape (1, 4), or (0, 4) where they share no area."""
    both = as_boxes(np.vstack([a, b]))
    start, end = both[:, :2].max(axis=0), both[:, 2:].min(axis=0)
    return as_boxes([*start, *end] if (end > start).all() else [])


def around(box: Floats, picture: Picture, margin: float = 0.3) -> Floats:
    """A crop that shows a box and a little of what surrounds it."""
    room = (box[2:] - box[:2]).max() * margin
    close_up: Floats = clip(box + np.array([-1, -1, 1, 1]) * room, picture.width, picture.height)[0]
    return close_up


def share_inside(grid: Floats, box: Floats, width: float, height: float) -> float:
    """Of a grid's sum, the share in the cells that a box touches. The grid covers the picture."""
    rows, columns = grid.shape
    x1, y1, x2, y2 = (box * [columns / width, rows / height, columns / width, rows / height]).clip(
        0
    )
    return float(grid[int(y1) : int(y2) + 1, int(x1) : int(x2) + 1].sum() / grid.sum())


def written(numbers: ArrayLike, form: str = "g") -> str:
    """Numbers with commas between them."""
    return ", ".join(format(number, form) for number in np.ravel(numbers).tolist())


def squeezed(picture: Picture, side: int) -> fig.Canvas:
    """The picture as a network sees it, pressed into a square."""
    how = t("Squeezed into a square.")
    return fig.Canvas(side, side, f"{picture.description} {how}", picture.url)


def grid(width: float, height: float, columns: int, rows: int) -> fig.Layer:
    """Faint lines that cut a picture into cells."""
    upright = [[x, 0, x, height] for x in np.linspace(0, width, columns + 1).tolist()]
    level = [[0, y, width, y] for y in np.linspace(0, height, rows + 1).tolist()]
    return fig.Layer(upright + level, "below", name="")


def dots(points: ArrayLike, radius: float, style: fig.Style = "focus") -> str:
    """SVG for a dot at each (x, y)."""
    circles = "".join(
        f'<circle class="fig-solid" cx="{x:g}" cy="{y:g}" r="{radius:g}"/>'
        for x, y in np.reshape(points, (-1, 2)).tolist()
    )
    return f'<g class="is-{style}">{circles}</g>'


def text(x: float, y: float, words: object, size: float) -> str:
    """SVG for a short number, centred on (x, y)."""
    return (
        f'<text class="fig-text" x="{x:g}" y="{y + size * 0.35:g}" font-size="{size:g}" '
        f'text-anchor="middle">{words}</text>'
    )


def squared_paper(columns: int, rows: int, *layers: fig.Layer, alt: str) -> str:
    """Boxes on numbered squares, few enough to count."""
    across = "".join(text(x, -0.45, x, 0.45) for x in range(columns + 1))
    down = "".join(text(-0.45, y, y, 0.45) for y in range(rows + 1))
    return fig.picture(
        fig.Canvas(columns, rows, alt),
        grid(columns, rows, columns, rows),
        *layers,
        crop=[-1, -1, columns + 0.5, rows + 0.5],
        content=across + down,
    )
