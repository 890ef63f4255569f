"""Split a lesson script into cells, and run cells with their output and errors captured."""

import ast
import contextlib
import linecache
import re
import traceback
from collections import ChainMap
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from typing import Any

from detcore.figures.output import collecting
from detcore.press.live.output import Listener, Output
from detcore.wording import InputError, escape, t

Namespace = Mapping[str, Any]

MAX_ERROR_CHARACTERS = 4_000
FRAME = re.compile(r'(?m)^([ |]*File )"(?P<file>.*)", line (?P<line>\d+)')
_MARKER = re.compile(r"# %% *(\S*) *")


@dataclass(frozen=True)
class Cell:
    """Some code, the place in `file` where its first line stands, and its fence's options."""

    code: str
    file: str = "example"
    line: int = 1
    session: str = ""
    workdir: str = ""
    prints_html: bool = False


@dataclass(frozen=True)
class Failure:
    """Why a cell stopped. `line` is the line of the cell's own file that was running.

    `summary` is the traceback's last word, with any "Did you mean" that Python adds to it.
    """

    kind: str
    message: str
    line: int
    traceback: str
    summary: str = ""

    @property
    def is_claim(self) -> bool:
        return self.kind == "AssertionError"

    def html(self, file: str) -> str:
        """What went wrong, then the last line of `file` that it passed. The rest is folded away."""
        lines = [int(at["line"]) for at in FRAME.finditer(self.traceback) if at["file"] == file]
        said = f"<strong>{escape(self.summary)}</strong>"
        if lines:
            code = linecache.getline(file, lines[-1]).strip()
            said += escape("\n" + t("On line {line}: {code}", line=lines[-1], code=code))
        return (
            f'<pre class="error">{said}</pre><details class="traceback">'
            f"<summary>{escape(t('Details'))}</summary><pre>{escape(self.traceback)}</pre></details>"
        )


@dataclass(frozen=True)
class Outcome:
    """What a cell showed, as HTML, and how it failed."""

    shown: str
    file: str
    failure: Failure | None = None
    is_cut: bool = False

    @property
    def html(self) -> str:
        """What it showed, ending with the error if it failed."""
        return self.shown + (self.failure.html(self.file) if self.failure else "")


class Scope:
    """The names that one session's cells share. This one runs code itself, as the browser must."""

    def __init__(self) -> None:
        self.namespace: dict[str, Any] = {"__name__": "__main__"}

    def parse(self, cell: Cell) -> ast.Module:
        return ast.parse("\n" * (cell.line - 1) + cell.code, cell.file)

    def execute(self, cell: Cell) -> None:
        """Run the code, and let out whatever it raises."""
        code = compile(self.parse(cell), cell.file, "exec", optimize=0)
        with contextlib.chdir(cell.workdir or "."):
            exec(code, self.namespace)

    @staticmethod
    def with_true_places(stack: str) -> str:
        """A traceback in which each frame names the author's file and line."""
        return stack


class Notebook:
    """Cells run one after another. Those with the same `session` share their names."""

    def __init__(self, new_scope: Callable[[], Scope] = Scope) -> None:
        self._new_scope = new_scope
        self._scopes: dict[str, Scope] = {}

    @property
    def namespace(self) -> Namespace:
        """Every session's names. Of two that are the same, the one that ran last is seen."""
        return ChainMap(*(scope.namespace for scope in reversed(self._scopes.values())))

    def run(
        self,
        cell: Cell,
        *,
        on_false_claim: Callable[[Failure], None] | None = None,
        on_output: Listener | None = None,
    ) -> Outcome:
        """Whatever the cell raises, `sys.exit` included, becomes the failure.

        Given `on_false_claim`, a failed `assert` goes to it instead, and the next statement runs.

        >>> Notebook().run(Cell("print(1 < 2)")).html
        '<pre class="printed">True</pre>'
        """
        is_known = cell.session in self._scopes
        scope = self._scopes.pop(cell.session) if is_known else self._new_scope()
        self._scopes[cell.session] = scope
        output, rest = Output(is_html=cell.prints_html, listener=on_output), cell
        with contextlib.redirect_stdout(output), collecting(output.show):
            while True:
                failure = _attempt(rest, scope)
                if not (failure and failure.is_claim and on_false_claim):
                    return Outcome(output.html(), cell.file, failure, output.is_cut)
                on_false_claim(failure)
                rest = _after(rest, failure.line)


def split_cells(script: str, file: str) -> dict[str, Cell]:
    """The script's cells by name. Each starts at a `# %% name` line.

    >>> floor = split_cells("# %% floor\\n\\nx = 1\\n", "lesson.py")["floor"]
    >>> floor.code, floor.line
    ('x = 1', 3)
    """
    lines = script.split("\n")
    starts = [(at, found[1]) for at, text in enumerate(lines) if (found := _MARKER.fullmatch(text))]
    ends = [at for at, _ in starts[1:]] + [len(lines)]
    cells: dict[str, Cell] = {}
    for (start, name), end in zip(starts, ends, strict=False):
        if not name or name in cells:
            raise InputError(f"{file}:{start + 1}: give this cell a name of its own: `# %% name`.")
        first = next((at for at in range(start + 1, end) if lines[at].strip()), end)
        cells[name] = Cell("\n".join(lines[first:end]).rstrip(), file, first + 1)
    return cells


def remember_source(file: str, code: str, first_line: int = 1) -> None:
    """Leave the code where tracebacks look for that file's lines."""
    known = linecache.cache.get(file, ())
    lines = list(known[2]) if len(known) == 4 else []
    own = [text + "\n" for text in code.split("\n")]
    lines += ["\n"] * (first_line - 1 - len(lines))
    lines[first_line - 1 : first_line - 1 + len(own)] = own
    # With no modification time, linecache never swaps this text for a file on disk.
    linecache.cache[file] = (len(code), None, lines, file)


def _attempt(cell: Cell, scope: Scope) -> Failure | None:
    remember_source(cell.file, cell.code, cell.line)
    try:
        scope.parse(cell)
        scope.execute(cell)
    except BaseException as error:
        return _describe(error, cell, scope)
    return None


def _after(cell: Cell, line: int) -> Cell:
    """What is left of the cell after the statement that holds this line."""
    ends = (statement.end_lineno or 0 for statement in ast.parse(cell.code).body)
    lines = cell.code.split("\n")
    done = next((end for end in ends if end > line - cell.line), len(lines))
    return replace(cell, code="\n".join(lines[done:]), line=cell.line + done)


def _describe(error: BaseException, cell: Cell, scope: Scope) -> Failure:
    report = traceback.TracebackException.from_exception(error)
    # What stands above the cell's own frame is only how the engine came to run it.
    own = (at for at, frame in enumerate(report.stack) if frame.name == "<module>")
    report.stack = traceback.StackSummary.from_list(report.stack[next(own, len(report.stack)) :])
    text = scope.with_true_places("".join(report.format()).rstrip())
    # A reader needs the module's name, not the folder in which it happens to be installed.
    text = re.sub(r'(?m)^([ |]*File ").*[/\\](?=(detcore|numpy|examples)[/\\])', r"\1", text)
    last = FRAME.search(text.rpartition("Traceback (most recent call last):")[2])
    line = int(last["line"]) if last and last["file"] == cell.file else cell.line
    if len(text) > MAX_ERROR_CHARACTERS:
        text = f"{text[: MAX_ERROR_CHARACTERS // 2]}\n…\n{text[-MAX_ERROR_CHARACTERS // 2 :]}"
    # A syntax error starts with its place, indented. A class from a module starts with the module.
    said = "".join(part for part in report.format_exception_only() if not part.startswith(" "))
    summary = re.sub(r"^[\w.]+\.", "", said).rstrip()[:MAX_ERROR_CHARACTERS]
    return Failure(type(error).__name__, str(error)[:MAX_ERROR_CHARACTERS], line, text, summary)
