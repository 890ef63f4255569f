"""How a number is written, in a sentence, a table or a terminal."""

import math
import re
from collections.abc import Collection

import numpy as np

from detcore.wording import InputError, not_defined

_FIXED_PLACES = re.compile(r"(?P<layout>.*)\.(?P<places>\d+)(?P<kind>[f%])")
_FINEST = 12  # places; a smaller difference is the rounding error of a sum


def format_number(value: object, spec: str = "", *, limits: Collection[float] = ()) -> str:
    """With no format, whole numbers get thousands commas and others six significant digits.

    `None` is "not defined", and a zero never has a minus sign.

    >>> format_number(1917), format_number(0.1 + 0.2), format_number(np.float32(0.5), ".0%")
    ('1,917', '0.3', '50%')

    `limits` are the values that a verdict beside the figure turns on. Where rounding would take
    the figure to a limit or past it, it gets more places.

    >>> format_number(0.4998, ".2f", limits=[0.5]), format_number(0.42, ".2f", limits=[0.5])
    ('0.4998', '0.42')

    Only none reads as 0%, and only all as 100%. A share that would round to either gets up to
    two more places, and after that a < or >.

    >>> format_number(0.004, ".0%"), format_number(0.9996, ".0%"), format_number(1e-9, ".0%")
    ('0.4%', '99.96%', '<0.01%')
    """
    if isinstance(value, np.generic | np.ndarray) and value.ndim == 0:
        value = value.item()
    if value is None:
        return not_defined()
    if isinstance(value, bool) or not isinstance(value, int | float | str):
        raise InputError(f"the value is a {type(value).__name__}, not a number or a string")
    if isinstance(value, float) and not math.isfinite(value):
        raise InputError(f"the value is {value}; use None for a result that is not defined")
    if isinstance(value, float) and not spec:
        return format(float(f"{value:.6g}"), "z,").removesuffix(".0")
    try:
        if isinstance(value, float) and (fixed := _FIXED_PLACES.fullmatch(spec)):
            return _rounded(value, fixed["layout"], int(fixed["places"]), fixed["kind"], limits)
        return _written(value, spec or ("," if isinstance(value, int) else ""))
    except ValueError:
        raise InputError(f"`{spec}` is not a format for a {type(value).__name__}") from None


def percent(fraction: float | None, places: int = 0, *, limits: Collection[float] = ()) -> str:
    """A fraction as a percentage, by the rules of `format_number`.

    >>> percent(0.256), percent(0.004), percent(0.8996, limits=[0.9])
    ('26%', '0.4%', '89.96%')
    """
    return format_number(fraction, f".{places}%", limits=limits)


def decimal(value: float | None, places: int = 2, *, limits: Collection[float] = ()) -> str:
    """A number with that many decimal places, or more to keep it clear of `limits`.

    >>> decimal(1234.5), decimal(-0.001), decimal(0.003, limits=[0, 1])
    ('1,234.50', '0.00', '0.003')
    """
    return format_number(value, f",.{places}f", limits=limits)


def _rounded(value: float, layout: str, places: int, kind: str, limits: Collection[float]) -> str:
    ends, scale = ((0, 1), 100) if kind == "%" else ((), 1)

    def blurs(lines: Collection[float], count: int) -> bool:
        return any(
            _side(round(value * scale, count) / scale, line) != _side(value, line) for line in lines
        )

    most = places + 2
    if blurs(ends, most):
        end = round(value)
        side = _side(value, end)
        nearest = end + side * 10.0**-most / scale
        return ("<" if side > 0 else ">") + _written(nearest, f"{layout}.{most}%")
    while blurs([*ends, *limits], places) and places < _FINEST:
        places += 1
    return _written(value, f"{layout}.{places}{kind}")


def _side(number: float, line: float) -> int:
    gap = round(number - line, _FINEST)
    return int(gap > 0) - int(gap < 0)


def _written(value: float | str, spec: str) -> str:
    text = format(value, spec)
    is_negative_zero = isinstance(value, float) and text[0] == "-" and not text.strip("-0.%")
    return format(0.0, spec) if is_negative_zero else text
