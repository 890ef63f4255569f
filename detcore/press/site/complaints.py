"""MkDocs and its plugins only warn, and under `-q` not even `--strict` hears them."""

import logging
import re
from collections.abc import Iterable, Iterator

from mkdocs.structure import StructureItem
from mkdocs.structure.nav import Link, Section

from detcore.book import Book
from detcore.press.faults import Fault


class Warnings(logging.Handler):
    """While it listens, each warning becomes a fault of the `file` that is being worked on."""

    def __init__(self, file: str) -> None:
        super().__init__(logging.WARNING)
        self.file = file
        self.faults: list[Fault] = []
        self._logger = logging.getLogger("mkdocs")
        self._level_before = self._logger.level

    def listen(self) -> None:
        self._logger.setLevel(min(self._logger.getEffectiveLevel(), logging.WARNING))
        self._logger.addHandler(self)

    def pause(self) -> None:
        self._logger.removeHandler(self)
        self._logger.setLevel(self._level_before)

    def emit(self, record: logging.LogRecord) -> None:
        if record.levelno == logging.WARNING:  # an error is followed by an exception
            mend = "Mend what the warning names."
            self.faults.append(Fault(self.file, 1, record.getMessage(), mend))


def missing_pages(items: Iterable[StructureItem], book: Book) -> Iterator[Fault]:
    """MkDocs turns a `nav` entry that has no page into a link."""
    for item in items:
        if isinstance(item, Section):
            yield from missing_pages(item.children, book)
        elif isinstance(item, Link) and not re.match(r"\w+:|/", item.url):
            lines = book.config.read_text(encoding="utf-8-sig").split("\n")
            line = next((at for at, text in enumerate(lines, 1) if item.url in text), 1)
            mend = f"Write {book.docs_folder}/{item.url}, or take it out of `nav`."
            yield Fault(
                book.config.name, line, f"`nav` lists {item.url}, which is not there.", mend
            )
