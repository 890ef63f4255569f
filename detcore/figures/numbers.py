"""How a number is written, in a sentence, a table or a terminal."""

import math

import numpy as np

from detcore.wording import InputError, not_defined


def format_number(value: object, spec: str = "") -> str:
    """With no format, whole numbers get thousands commas and others six significant digits.

    `None` is "not defined", and a zero never has a minus sign.

    >>> format_number(1917), format_number(0.1 + 0.2), format_number(np.float32(0.5), ".0%")
    ('1,917', '0.3', '50%')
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
        text = format(value, spec or ("," if isinstance(value, int) else ""))
    except ValueError:
        raise InputError(f"`{spec}` is not a format for a {type(value).__name__}") from None
    is_negative_zero = isinstance(value, float) and text[0] == "-" and not text.strip("-0.%")
    return format(0.0, spec) if is_negative_zero else text


def percent(fraction: float | None, places: int = 0) -> str:
    """A fraction as a percentage. Only none reads as 0%, and only all as 100%.

    A share that would round to either gets up to two more places, and after that a < or >.

    >>> percent(0.256), percent(0.004), percent(0.9996), percent(1e-9), percent(1.0)
    ('26%', '0.4%', '99.96%', '<0.01%', '100%')
    """
    # Twelve places, so that the rounding error of a sum is not taken for a share.
    if fraction is None or not 0 < round(fraction, 12) < 1:
        return format_number(fraction, f".{places}%")
    for finer in range(places, places + 3):
        text = format_number(fraction, f".{finer}%")
        if 0 < float(text.removesuffix("%")) < 100:
            return text
    step = 10.0**-finer
    return f"<{step:.{finer}f}%" if fraction < 0.5 else f">{100 - step:.{finer}f}%"


def decimal(value: float | None, places: int = 2) -> str:
    """A number with a fixed count of decimal places.

    >>> decimal(1234.5), decimal(-0.001)
    ('1,234.50', '0.00')
    """
    return format_number(value, f",.{places}f")
