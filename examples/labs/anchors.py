"""Lab `anchors`: choose a place and a grid, and see how that cell's anchors fit an object."""

from collections.abc import AsyncIterator
from dataclasses import dataclass

import numpy as np
from sketches import dots, grid, squeezed

from detcore import iou, samples, ssd_anchors
from detcore.anchors import GRIDS, anchor_shapes, anchor_size, grid_anchors
from detcore.boxes import Floats, convert, to_fractions
from detcore.figures import (
    Bar,
    Canvas,
    Layer,
    bar_chart,
    class_name,
    note,
    outputs,
    picture,
    side_by_side,
)
from detcore.live.actions import drag
from detcore.live.controls import Choice, Form, Hidden, Slider, Toggle
from detcore.live.host import Host
from detcore.wording import t

TITLE = t("Lab: find an anchor that fits")
SIDE = 300
MARGIN = 20  # shows that anchors are not clipped
LEVELS = {level: f"{cells} × {cells}" for level, cells in enumerate(GRIDS)}
YOURS = t("Your anchor")


class Controls(Form):
    level = Choice(t("Grid"), LEVELS, style="buttons")
    whole = Toggle(t("Show the whole grid's anchors"))
    own = Toggle(t("Design your own"))
    scale = Slider(t("Scale"), 0.01, 1.0, step=0.01, default=0.3, shown_when=lambda c: c.own)
    ratio = Slider(t("Ratio"), 0.1, 4.0, step=0.05, default=1.0, shown_when=lambda c: c.own)
    x = Hidden(144, 0, SIDE, step=2)
    y = Hidden(190, 0, SIDE, step=2)


@dataclass(frozen=True)
class Street:
    """The squeezed picture, and its objects in fractions."""

    backdrop: Canvas
    boxes: Floats
    names: list[str]
    best_of_all: Floats  # each object's IoU with its best anchor on any grid


async def load(host: Host[Controls]) -> AsyncIterator[Street]:
    scene, key = samples.picture("street-day"), samples.answer_key("street-day")
    boxes = to_fractions(key.boxes[~key.crowd], scene.width, scene.height)
    names = [key.class_names[label] for label in key.labels[~key.crowd]]
    yield Street(squeezed(scene, SIDE), boxes, names, iou(boxes, ssd_anchors()).max(axis=1))


def view(controls: Controls, data: Street) -> str:
    cells = GRIDS[controls.level]
    point = np.array([controls.x, controls.y]) / SIDE
    column, row = np.minimum((point * cells).astype(int), cells - 1).tolist()
    in_grid = grid_anchors(controls.level)
    in_cell = in_grid.reshape(cells, cells, -1, 4)[row, column]

    centres = convert(data.boxes, "xyxy", "cxcywh")[:, :2]
    nearest = int(np.square(centres - point).sum(axis=1).round(12).argmin())
    target, name = data.boxes[nearest], class_name(data.names[nearest])
    # Rounding settles ties between anchors alike on every processor.
    fits = iou(target, in_cell)[0].round(9)
    best = int(fits.argmax())

    layers = [
        Layer(in_grid * SIDE, "below", name="")
        if controls.whole
        else grid(SIDE, SIDE, cells, cells),
        Layer(in_cell * SIDE, "b", name=t("This cell's anchors")),
        Layer(in_cell[best] * SIDE, "focus", name=t("The best of them")),
        Layer(target * SIDE, "truth", name=t("Nearest object: {name}", name=name)),
    ]
    bars = [
        Bar(
            f"s {scale:.2f}, r {ratio:.2g}",
            fit,
            f"{fit:.2f}",
            "focus" if fit == fits[best] else "b",
        )
        for (scale, ratio), fit in zip(anchor_shapes(controls.level), fits.tolist(), strict=True)
    ]
    if controls.own:
        centre = (column + 0.5) / cells, (row + 0.5) / cells
        own = convert([*centre, *anchor_size(controls.scale, controls.ratio)], "cxcywh", "xyxy")
        own_fit = iou(target, own).item()
        layers.append(Layer(own * SIDE, "d", name=YOURS))
        bars.append(Bar(YOURS, own_fit, f"{own_fit:.2f}", "d"))

    story = t(
        "Column {column}, row {row}. Nearest object: {name}. The best IoU in this cell is "
        "{fits:.2f}.",
        column=column + 1,
        row=row + 1,
        name=name,
        fits=fits[best],
    )
    results = outputs(
        ("anchors", t("Anchors in this grid"), len(in_grid)),
        ("best_here", t("Best IoU in this cell"), fits[best]),
        ("best_of_all", t("Best IoU on any grid"), data.best_of_all[nearest]),
    )
    return _drawing(controls, data.backdrop, layers) + side_by_side(
        bar_chart(bars, high=1), results + note(story, announce=True)
    )


def _drawing(controls: Controls, backdrop: Canvas, layers: list[Layer]) -> str:
    choose = drag(t("Choose a place"), x=["x"], y=["y"], jump=True)
    return picture(
        backdrop,
        *layers,
        crop=[-MARGIN, -MARGIN, SIDE + MARGIN, SIDE + MARGIN],
        content=dots([controls.x, controls.y], 3.5, "c")
        + f'<rect id="anchors-place"{choose} width="{SIDE}" height="{SIDE}" fill="transparent"/>',
        interactive=True,
    )
