"""Turn a key such as `result.recall:.0%` into the text that a sentence prints."""

import importlib
import re
from collections import Counter
from collections.abc import Mapping
from typing import Any

from detcore.figures.numbers import format_number
from detcore.press.live.cells import Namespace
from detcore.wording import InputError


def root_name(key: str) -> str:
    """The variable that a key starts from.

    >>> root_name("result.recall:.0%")
    'result'
    """
    return key.partition(":")[0].partition(".")[0]


def number_text(key: str, namespace: Namespace) -> str:
    """The unescaped text for `key`: a dotted name, then an optional format.

    Each step after a dot is an attribute, a dictionary's key or a position in a sequence.

    >>> number_text("counts.car.0:.0%", {"counts": {"car": [0.25]}})
    '25%'
    """
    path, _, spec = key.partition(":")
    root, *steps = path.split(".")
    if root == "settings":
        value: Any = importlib.import_module("settings")
    elif root in namespace:
        value = namespace[root]
    else:
        raise InputError(f"no example on this page sets `{root}`")
    for step in steps:
        try:
            value = _step(value, step)
        except (AttributeError, LookupError, TypeError):
            raise InputError(f"`{path}` does not exist: nothing is called `{step}` there") from None
    return format_number(value, spec)


def numbers_in(text: str) -> Counter[str]:
    """The numbers in a text, whichever digits and decimal mark its language writes them with.

    >>> numbers_in("0,5 of ๑๒") == numbers_in("12 at 0.5")
    True
    """
    in_arabic = re.sub(r"\d", lambda digit: str(int(digit[0])), text)
    return Counter(one.replace(",", ".") for one in re.findall(r"\d+(?:[.,]\d+)*", in_arabic))


def _step(value: Any, step: str) -> Any:
    if isinstance(value, Mapping):
        return value[int(step) if step.isdecimal() and step not in value else step]
    return value[int(step)] if step.isdecimal() else getattr(value, step)
