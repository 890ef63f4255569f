"""Find imports that work in the build but would fail in a reader's browser."""

import ast
import os
import sys
from collections.abc import Iterator
from pathlib import Path

from detcore.book import Book
from detcore.press.live.cells import Cell, Failure
from detcore.press.runtime.contents import is_in_browser

BUILD_ONLY_VARIABLE = "DETCORE_BUILD_ONLY"


class Portability:
    """For one job. Each script of the book is looked at once, after the cell that loaded it."""

    def __init__(self, book: Book) -> None:
        self._book = book
        self._seen: set[str] = set()

    def failures(self, cell: Cell | None = None) -> Iterator[Failure]:
        """Those of the cell, and of the scripts that were imported since the last call."""
        for code in [*filter(None, [cell]), *self._new_scripts()]:
            for module, line in _imports(code):
                if not self._is_there(module):
                    place = "" if code is cell else f" (in {code.file}:{line})"
                    own_line = line if code is cell else cell.line if cell else 1
                    yield Failure("NotInBrowser", f"`{module}`{place}", own_line, "")

    def _new_scripts(self) -> Iterator[Cell]:
        files = {getattr(module, "__file__", None) or "" for module in list(sys.modules.values())}
        for file in map(Path, sorted(files - self._seen)):
            if file.is_relative_to(self._book.examples):
                name = file.relative_to(self._book.root).as_posix()
                yield Cell(file.read_text(encoding="utf-8-sig"), name)
        self._seen |= files

    def _is_there(self, module: str) -> bool:
        own = self._book.examples / module.partition(".")[0]
        if own.is_dir() or own.with_suffix(".py").is_file():
            return True
        return is_in_browser(module, os.environ.get(BUILD_ONLY_VARIABLE, "").split())


def _imports(cell: Cell) -> Iterator[tuple[str, int]]:
    try:
        waiting: list[ast.AST] = [ast.parse(cell.code)]
    except SyntaxError:
        return
    for node in waiting:
        line = cell.line - 1 + getattr(node, "lineno", 0)
        if isinstance(node, ast.Import):
            yield from ((alias.name, line) for alias in node.names)
        elif isinstance(node, ast.ImportFrom) and node.module == "detcore":
            yield from ((f"detcore.{alias.name}", line) for alias in node.names)
        elif isinstance(node, ast.ImportFrom) and node.module and not node.level:
            yield node.module, line
        elif not (isinstance(node, ast.If) and "TYPE_CHECKING" in ast.unparse(node.test)):
            waiting += ast.iter_child_nodes(node)
