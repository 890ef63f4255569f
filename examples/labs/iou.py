"""Lab `iou`: drag and resize two boxes, and watch their overlap."""

from math import copysign

import numpy as np
import settings
from sketches import shared_part, text

from detcore import iou
from detcore.boxes import Floats, area, as_boxes
from detcore.figures import Canvas, Layer, Style, decimal, note, outputs, picture, table
from detcore.live.actions import drag, set_button
from detcore.live.controls import Form, Hidden
from detcore.wording import t

TITLE = t("Lab: overlap two boxes")
WIDTH, HEIGHT = 200, 130
MARGIN = 12  # room for a handle at the very edge
GRIP = 16  # a handle's radius: at least 44 CSS pixels across on a phone
CORNERS = ("x1", "y1", "x2", "y2")
BOXES: tuple[Style, Style] = ("a", "b")

STARTS = {
    t("Equal"): ([74, 39, 126, 91], [74, 39, 126, 91]),
    t("Half way off"): ([60, 39, 112, 91], [86, 39, 138, 91]),
    t("One inside"): ([50, 25, 150, 105], [75, 45, 125, 85]),
    t("Both tiny"): ([95, 60, 105, 70], [95, 60, 105, 70]),
    t("Apart"): ([20, 39, 72, 91], [120, 39, 172, 91]),
}


class Controls(Form):
    ax1 = Hidden(40, 0, WIDTH)
    ay1 = Hidden(20, 0, HEIGHT)
    ax2 = Hidden(120, 0, WIDTH)
    ay2 = Hidden(80, 0, HEIGHT)
    bx1 = Hidden(80, 0, WIDTH)
    by1 = Hidden(40, 0, HEIGHT)
    bx2 = Hidden(160, 0, WIDTH)
    by2 = Hidden(100, 0, HEIGHT)


def view(controls: Controls, data: None) -> str:
    a, b = (box_of(controls, name) for name in BOXES)
    shared = shared_part(a, b)
    both = int(area(shared).sum())
    either = int(area([a, b]).sum()) - both
    overlap = iou(a, b).item()
    written = decimal(overlap, limits=(0, settings.MATCH_IOU, 1))
    handles = [_mover("a", a), _mover("b", b, a), *(_resizer(controls, name) for name in BOXES)]
    drawing = picture(
        Canvas(WIDTH, HEIGHT, t("Two boxes to move and resize")),
        Layer(shared, "c", name=t("Intersection"), filled=True, thin=True),
        Layer(a, "a", name=_title("a"), filled=True),
        Layer(b, "b", name=_title("b"), filled=True),
        crop=[-MARGIN, -MARGIN, WIDTH + MARGIN, HEIGHT + MARGIN],
        content="".join(handles),
        interactive=True,
    )
    return (
        f"<p>{''.join(_start_button(label, *boxes) for label, boxes in STARTS.items())}</p>"
        + drawing
        + outputs(
            ("intersection", t("Intersection"), both),
            ("union", t("Union"), either),
            ("iou", "IoU", written),
        )
        + note(_story(both, either, overlap, written), announce=True)
        + _corners({_title("a"): a, _title("b"): b} | ({t("Intersection"): shared} if both else {}))
    )


def box_of(controls: Controls, name: str) -> Floats:
    """The box, upright even where one corner has been dragged past the other."""
    x1, y1, x2, y2 = (getattr(controls, name + corner) for corner in CORNERS)
    box: Floats = as_boxes([min(x1, x2), min(y1, y2), max(x1, x2), max(y1, y2)])[0]
    return box


def _title(name: str) -> str:
    return t("Box {name}", name=name.upper())


def _mover(name: Style, box: Floats, beneath: Floats | None = None) -> str:
    """The box's letter, and the area that moves it. A smaller box `beneath` stays within reach."""
    held = _reach(box)
    parts = [held]
    if beneath is not None and area(beneath) < area(box):
        parts += list(shared_part(held, _reach(beneath)))
    outline = "".join(f"M{x1:g} {y1:g}H{x2:g}V{y2:g}H{x1:g}z" for x1, y1, x2, y2 in parts)
    x1, y1, x2, y2 = (name + corner for corner in CORNERS)
    move = drag(t("Move: {name}", name=_title(name)), x=[x1, x2], y=[y1, y2])
    letter = text(box[0] + 3 if name == "a" else box[2] - 3, box[1] - 6, name.upper(), 9)
    return (
        f'<g class="is-{name}">{letter}'
        f'<path{move} d="{outline}" fill="transparent" fill-rule="evenodd"/></g>'
    )


def _reach(box: Floats) -> Floats:
    """A box too thin to catch is held by a larger area round it."""
    pad = np.maximum(GRIP - (box[2:] - box[:2]) / 2, 0)
    return np.hstack([box[:2] - pad, box[2:] + pad])


def _resizer(controls: Controls, name: Style) -> str:
    """A dot on the second corner. Its grip lies mostly outside, clear of even a tiny box."""
    x1, y1, x2, y2 = (getattr(controls, name + corner) for corner in CORNERS)
    label = t("Resize: {name}", name=_title(name))
    grip_x, grip_y = x2 + copysign(GRIP * 0.6, x2 - x1), y2 + copysign(GRIP * 0.6, y2 - y1)
    return (
        f'<g class="is-{name}"{drag(label, x=[name + "x2"], y=[name + "y2"])}>'
        f'<circle cx="{grip_x:g}" cy="{grip_y:g}" r="{GRIP}" fill="transparent"/>'
        f'<circle class="fig-solid" cx="{x2}" cy="{y2}" r="3"/></g>'
    )


def _start_button(label: str, a: list[int], b: list[int]) -> str:
    names = [name + corner for name in BOXES for corner in CORNERS]
    return set_button(label, **dict(zip(names, a + b, strict=True)))


def _corners(boxes: dict[str, Floats]) -> str:
    rows = [
        (name, *box.ravel().astype(int).tolist(), int(area(box).sum()))
        for name, box in boxes.items()
    ]
    return table([t("Box"), *CORNERS, t("Area")], rows)


def _story(both: int, either: int, overlap: float, written: str) -> str:
    if not both:
        return t("The boxes share no area, so IoU is 0, however near or far they are.")
    needed = settings.MATCH_IOU
    verdict = (
        t("That reaches {needed}: a match.", needed=needed)
        if overlap >= needed
        else t("That is under {needed}: no match.", needed=needed)
    )
    working = f"IoU = {both:,} ÷ {either:,} = {written}"
    return t("{working}. {verdict}", working=working, verdict=verdict)
