"""What a child process does with its job."""

import os
from collections.abc import Callable
from pathlib import Path

import msgspec

from detcore.press.execution.jobs import PICTURES_VARIABLE, CellFailure, Job, Number, Result
from detcore.press.execution.time_limit import TimeLimit
from detcore.press.live.cells import Cell, Failure, Namespace, fresh_namespace, run_cell
from detcore.press.live.exercises import check_attempt
from detcore.press.live.numbers import number_text
from detcore.wording import InputError

_RENDER_LAB = """\
from detcore.book import current_book
from detcore.press.runtime import render_lab
html = render_lab(current_book(), name, pictures)
"""


def do_job(work: Path, seconds: float) -> Result:
    """The time limit stays on until the process ends, so its file stays open."""
    job = msgspec.json.decode((work / "job.json").read_bytes(), type=Job)
    limit = TimeLimit(seconds, (work / "stack.txt").open("w", encoding="utf-8"))

    def begin(cell: int) -> None:
        """Leave word of which cell is running, and give it its own time."""
        (work / "cell.txt").write_text(str(cell), encoding="utf-8")
        limit.restart()

    do = {"page": _run_page, "exercise": _prove_exercise, "lab": _render_lab}[job.kind]
    result = do(job, begin)
    limit.restart()
    return result


def _run_page(job: Job, begin: Callable[[int], None]) -> Result:
    result = Result(numbers={key: Number() for key in job.keys})
    namespace = fresh_namespace()
    has_broken = False
    for at, cell in enumerate(job.cells):
        begin(at)
        failures: list[Failure] = []
        outcome = run_cell(cell, namespace, on_false_claim=failures.append)
        # After one cell has broken off, a missing name in the next is no news.
        if outcome.failure and not (has_broken and outcome.failure.kind == "NameError"):
            failures.append(outcome.failure)
        if outcome.is_cut:
            failures.append(Failure("TooMuchOutput", "", cell.line, ""))
        has_broken |= outcome.failure is not None
        result.outputs.append(outcome.html)
        result.failures += [CellFailure(at, failure) for failure in failures]
        _read_numbers(result.numbers, namespace, at)
    if not job.cells:
        begin(0)
        _read_numbers(result.numbers, namespace, 0)
    return result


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


def _prove_exercise(job: Job, begin: Callable[[int], None]) -> Result:
    starter, solution, check = job.cells
    result = Result()
    begin(0)
    if check_attempt(starter, check).passed:
        result.failures.append(CellFailure(0, Failure("StarterPasses", "", starter.line, "")))
    begin(1)
    if failure := check_attempt(solution, check).failure:
        refusal = Failure("SolutionFails", failure.message, solution.line, failure.traceback)
        result.failures.append(CellFailure(1, refusal))
    return result


def _render_lab(job: Job, begin: Callable[[int], None]) -> Result:
    begin(0)
    named = msgspec.json.decode(os.environ.get(PICTURES_VARIABLE, "{}"), type=dict[str, str])
    pictures = {name: Path(file) for name, file in named.items()}
    namespace: Namespace = {"name": job.name, "pictures": pictures}
    if failure := run_cell(Cell(_RENDER_LAB, "<build>"), namespace).failure:
        return Result(failures=[CellFailure(0, failure)])
    return Result(outputs=[namespace["html"]])
