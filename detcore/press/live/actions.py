"""What a view can ask of the shell: buttons, drag handles, timers, downloads, a slider's end."""

import json
import re
from collections.abc import Sequence

from detcore.press.live.form import FieldValue, as_json, attributes
from detcore.wording import escape

_BOUND = re.compile(r'<template data-bound="(\w+)" data-high="([^"]+)"></template>')


def sets(**changes: FieldValue) -> str:
    """Attributes that make an HTML or SVG element set fields when it is pressed."""
    return attributes(data_set=as_json(changes), role="button", tabindex=0)


def set_button(label: str, /, **changes: FieldValue) -> str:
    """A button that sets fields."""
    return f'<button type="button"{attributes(data_set=as_json(changes))}>{escape(label)}</button>'


def drag(label: str, *, x: Sequence[str] = (), y: Sequence[str] = (), jump: bool = False) -> str:
    """Attributes that let an SVG element be dragged, by pointer, touch or arrow keys.

    The fields in `x` and `y` move together, in the SVG's own units and within their limits. With
    `jump`, a press first moves them to the pointer, which suits "choose a place on the picture".
    """
    fields = json.dumps({"x": list(x), "y": list(y), "jump": jump})
    return attributes(data_drag=fields, role="application", tabindex=0, aria_label=label)


def after(seconds: float, /, **changes: FieldValue) -> str:
    """A timer that sets fields once. It runs for as long as successive views hold this very one."""
    return f"<template{attributes(data_after=seconds, data_set=as_json(changes))}></template>"


def download_button(label: str, kind: str = "") -> str:
    """A button that saves what the lab's `download(controls, data, kind)` returns."""
    return f'<button type="button"{attributes(data_download=kind)}>{escape(label)}</button>'


def bound(slider: str, high: float) -> str:
    """Ends a slider's track at `high` for this view.

    A slider left at its end stays there as the bound moves, so its value can exceed `high`.
    """
    return f"<template{attributes(data_bound=slider, data_high=float(high))}></template>"


def take_bounds(view: str) -> tuple[str, dict[str, float]]:
    """The view without its `bound` marks, and what they said.

    >>> take_bounds("<p>Five steps</p>" + bound("step", 5))
    ('<p>Five steps</p>', {'step': 5.0})
    """
    return _BOUND.sub("", view), {name: float(high) for name, high in _BOUND.findall(view)}
