"""TeX to MathML, which browsers draw themselves, with the page's numbers set inside it."""

import functools
import re
from collections.abc import Callable

from latex2mathml.converter import convert

from detcore.press.pages.reading import SPACED_NUMBER, Page
from detcore.wording import InputError, escape

# Digits that no author would type hold each number's place while the converter runs.
_STAND_IN = "70915283640"
_PLACED = re.compile(rf"<mn>{_STAND_IN}(\d{{3}})</mn>|{_STAND_IN}(\d{{3}})")


def mathml(formula: str, text_of: Callable[[str], str]) -> str:
    """`$…$` or `$$…$$` as MathML. `text_of` gives the text for a number's key.

    >>> '<mn data-number="n" tabindex="0">7</mn>' in mathml("$x > {{ n }}$", lambda key: "7")
    True
    """
    keys: list[str] = []

    def stand_in(number: re.Match[str]) -> str:
        keys.append(number["key"])
        is_in_text = re.search(r"\\text\w*\{[^{}]*$", SPACED_NUMBER.sub("", tex[: number.start()]))
        digits = f"{_STAND_IN}{len(keys) - 1:03}"
        return digits if is_in_text else f"{{{digits}}}"

    def place(found: re.Match[str]) -> str:
        key, tag = keys[int(found[1] or found[2])], "mn" if found[1] else "span"
        return f'<{tag} data-number="{escape(key)}" tabindex="0">{escape(text_of(key))}</{tag}>'

    tex, is_display = formula.strip("$").strip(), formula.startswith("$$")
    bare = re.sub(r"\\.", "", tex)
    if bare.count("{") != bare.count("}"):
        raise InputError("its braces do not pair up")
    return _PLACED.sub(place, _converted(SPACED_NUMBER.sub(stand_in, tex), is_display))


def refuse_bad_formulas(page: Page) -> None:
    for part in page.of_kind("formula"):
        try:
            mathml(part.text, str)
        except InputError as error:
            mend = "Mend its TeX. Write a dollar sign that starts no formula as `\\$`."
            page.refuse(part.line, f"This formula cannot be drawn: {error}.", mend)
            page.refused_parts += (part,)


@functools.lru_cache(maxsize=1024)
def _converted(tex: str, is_display: bool) -> str:
    try:
        html: str = convert(tex, display="block" if is_display else "inline")
    except Exception as error:  # the converter's errors share no base class
        raise InputError(f"the converter stopped with {type(error).__name__}") from None
    if unknown := re.search(r"<mi>(\\\w+)</mi>", html):
        raise InputError(f"`{unknown[1]}` is not a known command")
    return html
