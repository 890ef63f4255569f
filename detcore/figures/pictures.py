"""Boxes drawn over a picture."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Protocol
from urllib.parse import quote

import numpy as np
from numpy.typing import ArrayLike

from detcore.boxes import Floats, as_boxes, convert
from detcore.detections import Detections
from detcore.figures.class_names import class_name
from detcore.figures.palette import Style, legend, style_name
from detcore.figures.terminal import width_of
from detcore.picture_files import docs_picture, picture_size
from detcore.wording import InputError, escape, t

TALLEST = 440  # CSS pixels
# A label's size as a share of the figure's width. figures.css scales its text to match.
LABEL_HEIGHT, LETTER_WIDTH = 0.034, 0.0125
# Hundreds of these are drawn at once, so they go without a dark outline.
THIN_STYLES = ("below", "suppressed")
# Past this many, suppressed boxes lose their dashes: a browser draws each dash as its own shape.
CROWD = 24
# Past this many, thin boxes fade, or their lines would run together and paint the picture out.
FULL_STRENGTH, FAINTEST = 120, 0.1


class Backdrop(Protocol):
    """What boxes are drawn on: one of `samples`' pictures, or a `Canvas`."""

    @property
    def width(self) -> float: ...
    @property
    def height(self) -> float: ...
    @property
    def description(self) -> str: ...
    @property
    def url(self) -> str: ...


@dataclass(frozen=True)
class Canvas:
    """A blank backdrop or, with a `url`, any picture."""

    width: float
    height: float
    description: str
    url: str = ""


def own_picture(name: str, description: str = "") -> Canvas:
    """A picture of the author's as a backdrop. `name` is its path below `docs/`."""
    size = picture_size(docs_picture(name))
    if size is None:
        raise InputError(t("{name} is damaged. Save it again as JPEG or PNG.", name=name))
    return Canvas(*size, description or name, f"@site/{quote(name)}")


@dataclass(frozen=True, eq=False)
class Layer:
    """Boxes in one style. `name` replaces the style's name in the legend; "" leaves it out.

    `thin` suits a layer of hundreds of boxes.
    """

    boxes: ArrayLike
    style: Style
    labels: Sequence[str] = ()
    name: str | None = None
    filled: bool = False
    thin: bool = False


def detections_layer(
    detections: Detections, style: Style = "kept", name: str | None = None
) -> Layer:
    """A layer whose labels give each box's class and score."""
    labels = [
        f"{class_name(label)} {score:.2f}"
        for label, score in zip(detections.names, detections.scores.tolist(), strict=True)
    ]
    return Layer(detections.boxes, style, labels, name)


def picture(
    backdrop: Backdrop,
    *layers: Layer,
    alt: str = "",
    crop: ArrayLike | None = None,
    content: str = "",
    under: str = "",
    show_legend: bool = True,
    pixelated: bool = False,
    interactive: bool = False,
) -> str:
    """`layers` drawn over `backdrop`, the last on top.

    `crop` is the box to zoom in on. `content` and `under` are more SVG, in the picture's pixels,
    above and below the boxes. A label that has no free place is left out; its box never is. An
    `interactive` picture keeps its content within reach of screen readers.
    """
    view = as_boxes([0, 0, backdrop.width, backdrop.height] if crop is None else crop)[0]
    left, top, width, height = convert(view, "xyxy", "xywh")[0].tolist()
    image = (
        f'<image href="{escape(backdrop.url)}" width="{backdrop.width:g}" '
        f'height="{backdrop.height:g}" preserveAspectRatio="none"/>'
        if backdrop.url
        else ""
    )
    paths = "".join(_paths(layer, width) for layer in layers)
    kind = (" fig-photo" if backdrop.url else "") + (" fig-pixelated" if pixelated else "")
    named = ((layer.style, _legend_name(layer)) for layer in layers)
    return (
        f'<div class="fig-picture{kind}" style="max-width:{TALLEST * width / height:.0f}px">'
        f'<svg viewBox="{left:g} {top:g} {width:g} {height:g}" '
        f'role="{"group" if interactive else "img"}" '
        f'aria-label="{escape(alt or backdrop.description)}">{image}{under}{paths}{content}</svg>'
        f"{''.join(_labels(layers, view))}</div>"
        + (legend(dict.fromkeys(entry for entry in named if entry[1])) if show_legend else "")
    )


def _legend_name(layer: Layer) -> str:
    return style_name(layer.style) if layer.name is None else layer.name


def _paths(layer: Layer, view_width: float) -> str:
    """A few paths for the whole layer: browsers draw them far faster than 1,000 rectangles."""
    boxes = as_boxes(layer.boxes)
    if not len(boxes):
        return ""
    # Whole numbers keep the path short, so a close-up counts in tenths of a pixel, or finer.
    scale = 10 ** max(0, int(np.ceil(np.log10(400 / view_width))))
    corners = np.rint(boxes * scale).astype(np.int64)[:, [0, 1, 2, 3, 0]]
    shrink = f' transform="scale({1 / scale:g})"' if scale > 1 else ""
    is_thin = layer.thin or layer.style in THIN_STYLES
    fades = is_thin and layer.style != "below" and len(boxes) > FULL_STRENGTH
    fade = f' stroke-opacity="{max(FAINTEST, FULL_STRENGTH / len(boxes)):.2f}"' if fades else ""
    # Faint lines add up only between paths, and that shows where the boxes lie thickest.
    sheets = np.array_split(corners, len(boxes) // FULL_STRENGTH if fades else 1)
    outlines = ["M%d %dH%dV%dH%dz" * len(one) % tuple(one.ravel().tolist()) for one in sheets]
    halo = "" if is_thin else f'<path class="fig-halo" d="{outlines[0]}"/>'
    look = (" fig-filled" if layer.filled else "") + (" fig-thin" if layer.thin else "")
    look += " fig-crowd" if layer.style == "suppressed" and len(boxes) > CROWD else ""
    lines = "".join(f'<path class="fig-line{look}" d="{outline}"/>' for outline in outlines)
    return f'<g class="is-{layer.style}"{shrink}{fade}>{halo}{lines}</g>'


def _labels(layers: Sequence[Layer], view: Floats) -> Iterator[str]:
    """Each label at the first free corner of its box. The top layer chooses first."""
    width, height = (view[2:] - view[:2]).tolist()
    bottom = height / width
    taken: list[tuple[float, float, float]] = []
    for layer in reversed(layers):
        if not len(layer.labels):
            continue
        boxes = (as_boxes(layer.boxes) - np.tile(view[:2], 2)) / width
        for (x1, y1, x2, y2), label in zip(boxes.round(6).tolist(), layer.labels, strict=True):
            if not label or x2 <= 0 or y2 <= 0 or x1 >= 1 or y1 >= bottom:
                continue
            length = LETTER_WIDTH * (width_of(label) + 2)
            x = max(0, min(x1, 1 - length))
            for y in (y1 - LABEL_HEIGHT, max(y1, 0), y2, min(y2, bottom) - LABEL_HEIGHT):
                if 0 <= y <= bottom - LABEL_HEIGHT and not any(
                    abs(y - row) < LABEL_HEIGHT * 0.99 and x < end and start < x + length
                    for start, end, row in taken
                ):
                    taken.append((x, x + length, y))
                    side = (
                        f"left:{x:.1%}" if x1 < 1 - length * 1.3 else f"right:{max(0, 1 - x2):.1%}"
                    )
                    yield (
                        f'<span class="fig-label is-{layer.style}" '
                        f'style="{side};top:{y / bottom:.1%}">{escape(label)}</span>'
                    )
                    break
