"""A session whose code markdown-exec executes.

Left to itself it only logs a failure, swaps `print` for one that ignores `sep` and misses what
modules print, and names frames after its blocks. This puts those right.
"""

import itertools
import re
import sys
from typing import Any, ClassVar

import markdown_exec
from markdown import Markdown

from detcore.press.live.cells import FRAME, Cell, Scope, remember_source

_OPENING = f"__import__({__name__!r}, fromlist=['']).ExecScope.begin(globals())"
_FUTURE_IMPORT = re.compile(r"(?m)^from __future__ import [\w, ]+")
_BLOCK = re.compile(r"<code block: id (?P<file>.*):(?P<line>\d+)>")


class NotExecutedError(RuntimeError):
    """markdown-exec came back without having run the code."""


class _Listener:
    """Stands in for markdown-exec's logger, which hears of a failure while it is being handled."""

    error: BaseException | None = None

    def debug(self, *_: object) -> None:
        pass

    def warning(self, message: str) -> None:
        handled = sys.exception()
        self.error = (handled and handled.__cause__) or RuntimeError(message)


class ExecScope(Scope):
    _names = (f"session-{number}" for number in itertools.count())
    _begun: ClassVar[list[dict[str, Any]]] = []

    def __init__(self) -> None:
        super().__init__()
        self._session = next(self._names)
        self._markdown = Markdown()

    def execute(self, cell: Cell) -> None:
        # One line goes before the cell's own. A `__future__` import must stand first in it.
        opening = "; ".join([*_FUTURE_IMPORT.findall(cell.code), _OPENING])
        code = f"{opening}\n{_FUTURE_IMPORT.sub('', cell.code)}"
        block = f"{cell.file}:{cell.line}"
        remember_source(f"<code block: id {block}>", code)
        fence = {"exec": "on", "html": "on", "updatetoc": "no", "id": block}
        fence |= {"session": self._session, "workdir": cell.workdir}
        options: dict[str, Any] = {}
        markdown_exec.validator("python", fence, options, {}, self._markdown)

        listener = _Listener()
        markdown_exec.patch_loggers(lambda _name: listener)
        self._begun.clear()
        try:
            markdown_exec.formatter(code, "python", "", options, self._markdown)
        finally:
            self.namespace = self._begun[0] if self._begun else self.namespace
        if listener.error:
            raise listener.error
        if not self._begun:
            raise NotExecutedError("markdown-exec did not run this code")

    @classmethod
    def begin(cls, namespace: dict[str, Any]) -> None:
        """Called by the code itself, so that it goes on as a script that is run alone would."""
        namespace.pop("print", None)
        namespace["__name__"] = "__main__"
        cls._begun.append(namespace)

    @staticmethod
    def with_true_places(stack: str) -> str:
        def moved(frame: re.Match[str]) -> str:
            if not (block := _BLOCK.fullmatch(frame["file"])):
                return frame[0]
            line = int(block["line"]) + int(frame["line"]) - 2
            return f'{frame[1]}"{block["file"]}", line {line}'

        return FRAME.sub(moved, stack)
