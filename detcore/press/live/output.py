"""What a cell prints and shows, gathered as HTML within limits that a page can bear."""

import io

from detcore.wording import escape, t

MAX_PRINTED_CHARACTERS = 20_000
MAX_FIGURE_CHARACTERS = 4_000_000


class Output(io.TextIOBase):
    """Printed text and shown figures in their order. With `is_html`, print is a figure too."""

    def __init__(self, *, is_html: bool = False) -> None:
        self.is_cut = False
        self._is_html = is_html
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
        self.is_cut |= len(fitting) < len(text)
        return len(text)

    def show(self, html: str) -> None:
        if len(html) > self._figure_room:
            self.is_cut = True
        elif html:
            self._end_printed_block()
            self._blocks.append(html)
            self._figure_room -= len(html)

    def html(self) -> str:
        self._end_printed_block()
        cut = f'<p class="output-cut">{escape(t("The rest of the output is not shown."))}</p>'
        return "".join(self._blocks) + (cut if self.is_cut else "")

    def _end_printed_block(self) -> None:
        if text := "".join(self._printed).rstrip("\n"):
            self._blocks.append(f'<pre class="printed">{escape(text)}</pre>')
        self._printed.clear()
