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
    """A fraction as a percentage.

    >>> percent(0.256)
    '26%'
    """
    return format_number(fraction, f".{places}%")


def decimal(value: float | None, places: int = 2) -> str:
    """A number with a fixed count of decimal places.

    >>> decimal(1234.5), decimal(-0.001)
    ('1,234.50', '0.00')
    """
    return format_number(value, f",.{places}f")
