"""Figures and tables as HTML and SVG strings.

Arguments that hold words are text, and are escaped here. Arguments named `content` are HTML.
`figures.css` gives every figure its colours, so the same string suits light, dark and print.
"""

from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING

from detcore.figures import words
from detcore.figures.charts import Axis, Bar, Marker, Series, bar_chart, dot_rows, line_chart
from detcore.figures.class_names import class_name
from detcore.figures.heat import heat
from detcore.figures.layout import figure, flow, note, outputs, side_by_side, table
from detcore.figures.numbers import decimal, format_number, percent
from detcore.figures.output import plain_text, show
from detcore.figures.palette import Style, legend

if TYPE_CHECKING:
    from detcore.figures.pictures import Canvas, Layer, detections_layer, own_picture, picture

STYLESHEET = Path(__file__).with_name("figures.css")

__all__ = [
    "STYLESHEET", "Axis", "Bar", "Canvas", "Layer", "Marker", "Series", "Style", "bar_chart",
    "class_name", "decimal", "detections_layer", "dot_rows", "figure", "flow", "format_number",
    "heat", "legend", "line_chart", "note", "outputs", "own_picture", "percent", "picture",
    "plain_text", "show", "side_by_side", "table", "words",
]  # fmt: skip


def __getattr__(name: str) -> object:
    # Drawing on pictures needs the library's boxes, which the book engine itself must not load.
    if name in __all__:
        return getattr(import_module("detcore.figures.pictures"), name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
