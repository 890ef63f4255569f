"""`show`: how an example puts a figure on the page, or describes it in a terminal."""

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from html.parser import HTMLParser

_sink: ContextVar[Callable[[str], object] | None] = ContextVar("sink", default=None)


def show(content: str) -> None:
    """Put HTML on the page. A script that runs alone prints its text instead."""
    sink = _sink.get()
    if sink is None:
        print(plain_text(content), end="\n\n")
    else:
        sink(content)


@contextmanager
def collecting(sink: Callable[[str], object]) -> Iterator[None]:
    """Send all that `show` is given to `sink`."""
    token = _sink.set(sink)
    try:
        yield
    finally:
        _sink.reset(token)


def plain_text(content: str) -> str:
    """The words and numbers in HTML, a line for each row. A drawing becomes its description.

    >>> plain_text("<table><tr><td>car</td><td>0.9</td></tr></table>")
    'car | 0.9'
    >>> plain_text("<style>p { margin: 0 }</style><p>Kept</p>")
    'Kept'
    """
    reader = _TextReader()
    reader.feed(content)
    lines = (re.sub(r"[ \t]+", " ", line).strip(" |") for line in "".join(reader.parts).split("\n"))
    return "\n".join(line for line in lines if line)


class _TextReader(HTMLParser):
    LINE_TAGS = frozenset({"caption", "div", "figcaption", "li", "p", "pre", "tr"})
    UNREAD_TAGS = frozenset({"script", "style", "svg"})

    def __init__(self) -> None:
        super().__init__()
        self.parts: list[str] = []
        self.unread_depth = 0

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        if tag in self.UNREAD_TAGS:
            self.unread_depth += 1
            if description := dict(attrs).get("aria-label"):
                self.parts.append(f"\n[{description}]\n")
        elif tag in self.LINE_TAGS:
            self.parts.append("\n")
        elif tag in ("td", "th", "dd", "span"):
            self.parts.append(" | ")

    def handle_endtag(self, tag: str) -> None:
        self.unread_depth -= tag in self.UNREAD_TAGS

    def handle_data(self, data: str) -> None:
        if not self.unread_depth:
            self.parts.append(data)
