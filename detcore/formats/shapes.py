"""The upright box round a shape, as x1, y1, x2, y2."""

from collections.abc import Sequence
from math import cos, hypot, isnan, sin


def hull(xs: Sequence[float], ys: Sequence[float]) -> list[float]:
    """Round some points; NaN if any point is."""
    if isnan(total := sum(xs) + sum(ys)):
        return [total] * 4
    return [min(xs), min(ys), max(xs), max(ys)]


def round_rectangle(x: float, y: float, width: float, height: float, angle: float) -> list[float]:
    """Round a rectangle that is turned by `angle` radians about its centre (x, y)."""
    along, across = abs(cos(angle)), abs(sin(angle))
    reach_x, reach_y = (width * along + height * across) / 2, (width * across + height * along) / 2
    return [x - reach_x, y - reach_y, x + reach_x, y + reach_y]


def round_ellipse(x: float, y: float, rx: float, ry: float, angle: float) -> list[float]:
    """Round an ellipse that is turned by `angle` radians about its centre (x, y)."""
    along, across = cos(angle), sin(angle)
    reach_x, reach_y = hypot(rx * along, ry * across), hypot(rx * across, ry * along)
    return [x - reach_x, y - reach_y, x + reach_x, y + reach_y]
