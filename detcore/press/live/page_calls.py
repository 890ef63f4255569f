"""What a page asks of Python in the browser: run a block, mark an exercise, re-run the page.

Requests and answers are JSON values. A cell is given as the fields of `Cell`.
"""

from collections.abc import Callable
from dataclasses import replace
from typing import Any, TypedDict

import msgspec

from detcore.press.live.cells import Cell, Namespace, Notebook
from detcore.press.live.claims import ForgivingScope
from detcore.press.live.exercises import check_attempt
from detcore.press.live.numbers import number_text
from detcore.press.live.output import Listener
from detcore.wording import InputError

Emit = Callable[[object], None]
PageCell = dict[str, Any]

_READERS_FILE = "your code"


class ExampleRequest(TypedDict):
    """The published cells, ending with the one to run, and what stands in each one's editor."""

    cells: list[PageCell]
    codes: list[str]


class ExerciseRequest(TypedDict):
    codes: list[str]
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


def run_example(request: ExampleRequest, emit: Emit) -> BlockResult:
    """Run a block after the earlier ones of its session, each as the reader has left it.

    It emits `{"running": id}` before each cell, and the block's own output piece by piece.
    """
    *earlier, own = request["cells"]
    scope = ForgivingScope(cell["code"] for cell in request["cells"])
    notebook = Notebook(lambda: scope)
    for cell, code in zip(earlier, request["codes"], strict=False):
        emit({"running": cell["id"]})
        outcome = notebook.run(_as_edited(cell, code, cell["id"]))
        if outcome.failure:
            return {"html": outcome.failure.html(outcome.file), "succeeded": False}
    emit({"running": own["id"]})
    scope.false_claims.clear()  # an earlier block tells of its own when it is run
    outcome = notebook.run(
        _as_edited(own, request["codes"][-1], _READERS_FILE), on_output=_relay(emit)
    )
    claims = "".join(claim.html for claim in scope.false_claims.values())
    return {"html": claims + outcome.html, "succeeded": outcome.failure is None}


def run_exercise(request: ExerciseRequest, emit: Emit) -> BlockResult:
    """Run the reader's attempt, then the author's checks. It emits their output piece by piece."""
    attempt, check = Cell(request["codes"][-1], _READERS_FILE), Cell(request["check"], "check")
    verdict = check_attempt(attempt, check, on_output=_relay(emit))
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


def _as_edited(cell: PageCell, code: str, file: str) -> Cell:
    """Its lines are counted as its editor counts them, so it needs a `file` of its own."""
    return replace(_as_cell(cell), code=code, file=file, line=1)


def _relay(emit: Emit) -> Listener:
    return lambda kind, piece: emit({kind: piece})


def _text_or_none(key: str, namespace: Namespace) -> str | None:
    try:
        return number_text(key, namespace)
    except InputError:
        return None
