"""What a page asks of Python in the browser: run a block, mark an exercise, re-run the page.

Requests and answers are JSON values. A cell is given as the fields of `Cell`.
"""

from collections.abc import Callable
from dataclasses import replace
from typing import Any, TypedDict

import msgspec

from detcore.press.live.cells import Cell, Namespace, Notebook
from detcore.press.live.exercises import check_attempt, feedback
from detcore.press.live.numbers import number_text
from detcore.wording import InputError, t

Emit = Callable[[object], None]
PageCell = dict[str, Any]

_READERS_FILE = "your code"


class ExampleRequest(TypedDict):
    earlier: list[PageCell]
    cell: PageCell
    code: str


class ExerciseRequest(TypedDict):
    code: str
    check: str


class VerifyRequest(TypedDict):
    cells: list[PageCell]
    keys: list[str]


class BlockResult(TypedDict):
    html: str
    succeeded: bool


class PageResult(TypedDict):
    outputs: dict[str, str]
    numbers: dict[str, str | None]
    tracebacks: list[str]


def run_example(request: ExampleRequest, _emit: Emit) -> BlockResult:
    """Run the reader's code in a fresh notebook, after the earlier cells of its session."""
    notebook = Notebook()
    for earlier in request["earlier"]:
        outcome = notebook.run(_as_cell(earlier))
        if outcome.failure:
            said = t("An earlier block on this page failed, so this one did not run.")
            return {"html": feedback(said, passed=False) + outcome.html, "succeeded": False}
    cell = replace(_as_cell(request["cell"]), code=request["code"], file=_READERS_FILE, line=1)
    outcome = notebook.run(cell)
    return {"html": outcome.html, "succeeded": outcome.failure is None}


def run_exercise(request: ExerciseRequest, _emit: Emit) -> BlockResult:
    """Run the reader's attempt, then the author's checks."""
    verdict = check_attempt(Cell(request["code"], _READERS_FILE), Cell(request["check"], "check"))
    return {"html": verdict.html, "succeeded": verdict.passed}


def rerun_page(request: VerifyRequest, emit: Emit) -> PageResult:
    """Each cell's output and each number's text (None if it could not be had), computed anew.

    It emits the count of cells done. The published values are never sent here: the page compares.
    """
    notebook = Notebook()
    outputs, tracebacks = {}, []
    for done, cell in enumerate(request["cells"], start=1):
        outcome = notebook.run(_as_cell(cell))
        outputs[cell["id"]] = outcome.html
        if outcome.failure:
            tracebacks.append(outcome.failure.traceback)
        emit(done)
    numbers = {key: _text_or_none(key, notebook.namespace) for key in request["keys"]}
    return {"outputs": outputs, "numbers": numbers, "tracebacks": tracebacks}


def _as_cell(cell: PageCell) -> Cell:
    return msgspec.convert(cell, Cell)


def _text_or_none(key: str, namespace: Namespace) -> str | None:
    try:
        return number_text(key, namespace)
    except InputError:
        return None
