"""What each colour and line style means. It means the same on every page."""

from collections.abc import Iterable
from typing import Literal

from detcore.figures import words
from detcore.wording import escape

# a, b, c and d carry no verdict: they only tell series or boxes apart.
Style = Literal[
    "truth", "kept", "correct", "suppressed", "below", "false-alarm", "missed", "ignored",
    "focus", "a", "b", "c", "d",
]  # fmt: skip


def style_name(style: Style) -> str:
    """What a legend calls the style; nothing for one that carries no verdict."""
    names = {
        "truth": words.truth,
        "kept": words.kept,
        "correct": words.correct,
        "suppressed": words.suppressed,
        "below": words.below,
        "false-alarm": words.false_alarms,
        "missed": words.missed,
        "ignored": words.ignored,
    }
    return names.get(style, "")


def legend(entries: Iterable[tuple[Style, str]], swatch: Literal["box", "line"] = "box") -> str:
    """A key to the styles in a figure."""
    shape = "M2 2h20v10h-20z" if swatch == "box" else "M0 7h24"
    items = "".join(
        f'<li class="is-{style}"><svg viewBox="0 0 24 14" aria-hidden="true">'
        f'<path class="fig-line" d="{shape}"/></svg>{escape(name)}</li>'
        for style, name in entries
    )
    return f'<ul class="fig-legend">{items}</ul>' if items else ""
