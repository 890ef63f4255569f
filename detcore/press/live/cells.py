"""Split a lesson script into cells, and run one cell with its output and errors captured."""

import ast
import contextlib
import io
import linecache
import re
import traceback
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from detcore.figures.output import collecting
from detcore.wording import InputError, escape, t

Namespace = dict[str, Any]

MAX_PRINTED_CHARACTERS = 20_000
MAX_FIGURE_CHARACTERS = 4_000_000
MAX_ERROR_CHARACTERS = 4_000
_MARKER = re.compile(r"# %% *(\S*) *")
_CUT_NOTE = t("The rest of the output is not shown.")


@dataclass(frozen=True)
class Cell:
    """Some code, and the place in `file` where its first line stands."""

    code: str
    file: str = "example"
    line: int = 1


@dataclass(frozen=True)
class Failure:
    """Why a cell stopped. `line` is the line of the cell's own file that was running."""

    kind: str
    message: str
    line: int
    traceback: str

    @property
    def is_claim(self) -> bool:
        return self.kind == "AssertionError"


@dataclass(frozen=True)
class Outcome:
    """What a cell showed, as bilingual HTML that ends with the traceback if it failed."""

    html: str
    failure: Failure | None = None
    is_cut: bool = False


def split_cells(script: str, file: str) -> dict[str, Cell]:
    """The script's cells by name. Each starts at a `# %% name` line.

    >>> split_cells("# %% floor\\n\\nx = 1\\n", "nms.py")
    {'floor': Cell(code='x = 1', file='nms.py', line=3)}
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


def fresh_namespace() -> Namespace:
    """The state in which a script starts when it is run alone."""
    return {"__name__": "__main__"}


def run_cell(
    cell: Cell, namespace: Namespace, *, on_false_claim: Callable[[Failure], None] | None = None
) -> Outcome:
    """Run the cell in `namespace`. Whatever it raises, `sys.exit` included, becomes the failure.

    Given `on_false_claim`, a failed `assert` goes to it instead, and the next statement runs.

    >>> run_cell(Cell("print(1 < 2)"), fresh_namespace()).html
    '<pre class="printed">True</pre>'
    """
    output = _Output()
    failure = None
    try:
        with contextlib.redirect_stdout(output), collecting(output.show):
            for statement in _parse(cell).body:
                code = compile(ast.Module([statement], []), cell.file, "exec", optimize=0)
                try:
                    exec(code, namespace)
                except AssertionError as error:
                    if on_false_claim is None:
                        raise
                    on_false_claim(_describe(error, cell))
    except BaseException as error:
        failure = _describe(error, cell)
    html = output.html()
    if failure:
        html += f'<pre class="error">{escape(failure.traceback)}</pre>'
    return Outcome(html, failure, output.is_cut)


def _parse(cell: Cell) -> ast.Module:
    """The cell's syntax tree at its true line numbers, its text left where tracebacks find it."""
    known = linecache.cache.get(cell.file, ())
    lines = list(known[2]) if len(known) == 4 else []
    own = [text + "\n" for text in cell.code.split("\n")]
    lines += ["\n"] * (cell.line - 1 - len(lines))
    lines[cell.line - 1 : cell.line - 1 + len(own)] = own
    # With no modification time, linecache never swaps this text for a file on disk.
    linecache.cache[cell.file] = (len(cell.code), None, lines, cell.file)
    return ast.parse("\n" * (cell.line - 1) + cell.code, cell.file)


def _describe(error: BaseException, cell: Cell) -> Failure:
    report = traceback.TracebackException.from_exception(error)
    frames = [] if _is_own_syntax_error(error, cell) else report.stack[1:]
    line = next((frame.lineno for frame in frames if frame.filename == cell.file), None)
    if isinstance(error, SyntaxError) and not frames:
        line = error.lineno
    for frame in frames:
        # A reader needs the module's name, not the folder in which it happens to be installed.
        frame.filename = re.sub(r".*[/\\](?=(detcore|numpy)[/\\])", "", frame.filename)
    report.stack = traceback.StackSummary.from_list(frames)
    message = error.message if isinstance(error, InputError) else str(error)
    text = "".join(report.format()).rstrip()
    if isinstance(error, InputError):
        text = text.removesuffix(str(error)) + message
    if len(text) > MAX_ERROR_CHARACTERS:
        text = f"{text[: MAX_ERROR_CHARACTERS // 2]}\n…\n{text[-MAX_ERROR_CHARACTERS // 2 :]}"
    return Failure(type(error).__name__, message[:MAX_ERROR_CHARACTERS], line or cell.line, text)


def _is_own_syntax_error(error: BaseException, cell: Cell) -> bool:
    return isinstance(error, SyntaxError) and error.filename == cell.file


class _Output(io.TextIOBase):
    """Printed text and shown figures in their order, each kind up to its limit."""

    def __init__(self) -> None:
        self.is_cut = False
        self._blocks: list[str] = []
        self._printed: list[str] = []
        self._printed_room = MAX_PRINTED_CHARACTERS
        self._figure_room = MAX_FIGURE_CHARACTERS

    def write(self, text: str) -> int:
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
        note = f'<p class="output-cut">{_CUT_NOTE}</p>' if self.is_cut else ""
        return "".join(self._blocks) + note

    def _end_printed_block(self) -> None:
        if text := "".join(self._printed).rstrip("\n"):
            self._blocks.append(f'<pre class="printed">{escape(text)}</pre>')
        self._printed.clear()
