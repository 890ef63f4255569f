"""What a child process does with its job."""

import re
from collections.abc import Callable
from pathlib import Path

import msgspec

from detcore.book import current_book
from detcore.figures.output import plain_text
from detcore.press.execution.exec_scope import ExecScope
from detcore.press.execution.jobs import CellFailure, Job, Number, Result, Shown
from detcore.press.execution.portability import Portability
from detcore.press.execution.time_limit import TimeLimit
from detcore.press.live.cells import Cell, Failure, Namespace, Notebook
from detcore.press.live.exercises import check_attempt
from detcore.press.live.numbers import number_text, numbers_in
from detcore.wording import InputError

_FIRST_VIEW = "from detcore.press.live.first_view import render_lab\nhtml = render_lab({!r})"
# Whether one of these finds room on its picture depends on its length, and so on the language.
_BOX_LABEL = re.compile(r'<span class="fig-label.*?</span>')


class Worker:
    """`files_read` gives the book's files that this process has opened so far."""

    def __init__(self, work: Path, seconds: float, files_read: Callable[[], set[str]]) -> None:
        self._work, self._files_read = work, files_read
        self._job = msgspec.json.decode((work / "job.json").read_bytes(), type=Job)
        # The time limit stays on until the process ends, so its file stays open.
        self._limit = TimeLimit(seconds, (work / "stack.txt").open("w", encoding="utf-8"))
        self._portability = Portability(current_book())
        self._result = Result(numbers={key: Number() for key in self._job.keys})
        self._reported: set[str] = set()

    def do_job(self) -> Result:
        self._begin(0)
        {
            "page": self._run_page,
            "exercise": self._prove_exercise,
            "lab": self._render_lab,
            "catalogues": self._check_catalogues,
        }[self._job.kind]()
        self._limit.restart()
        return self._result

    def _begin(self, cell: int) -> None:
        """Leave word of which cell is running, and give it its own time."""
        (self._work / "cell.txt").write_text(str(cell), encoding="utf-8")
        self._limit.restart()

    def _fail(self, cell: int, *failures: Failure) -> None:
        self._result.failures += [CellFailure(cell, failure) for failure in failures]

    def _show(self, html: str) -> None:
        reads = self._files_read() - self._reported
        self._reported |= reads
        numbers = numbers_in("\n".join(_lines(_BOX_LABEL.sub("", html))))
        self._result.outputs.append(Shown(html, _lines(html), sorted(numbers), sorted(reads)))

    def _run_page(self) -> None:
        notebook, has_broken = Notebook(ExecScope), False
        for at, cell in enumerate(self._job.cells):
            self._begin(at)
            false_claims: list[Failure] = []
            outcome = notebook.run(cell, on_false_claim=false_claims.append)
            self._fail(at, *false_claims)
            # After one cell has broken off, a missing name in the next is no news.
            if outcome.failure and not (has_broken and outcome.failure.kind == "NameError"):
                self._fail(at, outcome.failure)
            if outcome.is_cut:
                self._fail(at, Failure("TooMuchOutput", "", cell.line, ""))
            unportable = list(self._portability.failures(cell))
            if at not in self._job.build_only and not outcome.failure:
                self._fail(at, *unportable)
            has_broken |= outcome.failure is not None
            self._show(outcome.html)
            _read_numbers(self._result.numbers, notebook.namespace, at)
        if not self._job.cells:
            _read_numbers(self._result.numbers, {}, 0)

    def _prove_exercise(self) -> None:
        starter, solution, check = self._job.cells
        if check_attempt(starter, check, Notebook(ExecScope)).passed:
            self._fail(0, Failure("StarterPasses", "", starter.line, ""))
        self._begin(1)
        if failure := check_attempt(solution, check, Notebook(ExecScope)).failure:
            self._fail(
                1, Failure("SolutionFails", failure.message, solution.line, failure.traceback)
            )
        for at, cell in enumerate(self._job.cells):
            self._fail(at, *self._portability.failures(cell))
        self._show("")

    def _render_lab(self) -> None:
        notebook = Notebook(ExecScope)
        if failure := notebook.run(Cell(_FIRST_VIEW.format(self._job.name), "<build>")).failure:
            self._fail(0, failure)
        self._fail(0, *self._portability.failures())
        self._show(notebook.namespace.get("html", ""))

    def _check_catalogues(self) -> None:
        from detcore.press.catalogues.upkeep import Survey

        faults = msgspec.json.decode(self._job.name, type=Survey).faults(current_book())
        self._result.outputs.append(Shown(msgspec.json.encode(faults).decode()))


def _lines(output: str) -> list[str]:
    """The output's text, then a line with the labels of each drawing in it."""
    drawings = (re.findall(r"(?s)<text\b.*?</text>", svg) for svg in output.split("</svg>"))
    labels = (" | ".join(map(plain_text, texts)) for texts in drawings if texts)
    return [*plain_text(output).split("\n"), *(f"drawn: {line}" for line in labels)]


def _read_numbers(numbers: dict[str, Number], namespace: Namespace, cell: int) -> None:
    """Read every key after every cell: a sentence must not depend on where the page has got to."""
    for key, number in numbers.items():
        try:
            text, error = number_text(key, namespace), ""
        except InputError as refusal:
            text, error = "", str(refusal)
        except Exception as raised:  # a property, or settings.py itself
            text, error = "", f"reading it raised {type(raised).__name__}: {raised}"
        if number.cell < 0:
            number.text, number.error, number.cell = text, error, -1 if error else cell
        elif (error or text != number.text) and number.changed_by is None:
            number.changed_by = cell
