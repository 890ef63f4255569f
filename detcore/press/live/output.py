"""What a cell prints and shows, gathered as HTML within limits that a page can bear."""

import io
from collections.abc import Callable
from typing import Literal

from detcore.wording import escape, t

MAX_PRINTED_CHARACTERS = 20_000
MAX_FIGURE_CHARACTERS = 4_000_000
MAX_TOLD_PIECES = 20_000

Listener = Callable[[Literal["text", "html"], str], None]


class Output(io.TextIOBase):
    """Printed text and shown figures in their order. With `is_html`, print is a figure too.

    `listener` hears of each piece at once, so that a run which is stopped has shown something.
    """

    def __init__(self, *, is_html: bool = False, listener: Listener | None = None) -> None:
        self.is_cut = False
        self._is_html = is_html
        self._listener = listener
        self._told = 0
        self._blocks: list[str] = []
        self._printed: list[str] = []
        self._printed_room = MAX_PRINTED_CHARACTERS
        self._figure_room = MAX_FIGURE_CHARACTERS

    def write(self, text: str) -> int:
        if self._is_html:
            self.show(text)
            return len(text)
        if fitting := text[: self._printed_room]:
            self._printed.append(fitting)
            self._printed_room -= len(fitting)
            self._tell("text", fitting)
        if len(fitting) < len(text):
            self._cut()
        return len(text)

    def show(self, html: str) -> None:
        if len(html) > self._figure_room:
            self._cut()
        elif html:
            self._end_printed_block()
            self._blocks.append(html)
            self._figure_room -= len(html)
            self._tell("html", html)

    def html(self) -> str:
        self._end_printed_block()
        return "".join(self._blocks) + (_cut_note() if self.is_cut else "")

    def _cut(self) -> None:
        self.is_cut = True
        self._stop_telling()

    def _tell(self, kind: Literal["text", "html"], piece: str) -> None:
        self._told += 1
        if self._told > MAX_TOLD_PIECES:
            self._stop_telling()
        if self._listener:
            self._listener(kind, piece)

    def _stop_telling(self) -> None:
        if self._listener:
            self._listener("html", _cut_note())
        self._listener = None

    def _end_printed_block(self) -> None:
        if text := "".join(self._printed).rstrip("\n"):
            self._blocks.append(f'<pre class="printed">{escape(text)}</pre>')
        self._printed.clear()


def _cut_note() -> str:
    return f'<p class="output-cut">{escape(t("The rest of the output is not shown."))}</p>'
