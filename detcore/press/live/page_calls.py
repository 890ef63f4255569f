"""What a page asks of Python in the browser: run a block, mark an exercise, re-run the page.

Requests and answers are JSON values. HTML and text come back in both languages.
"""

from collections.abc import Callable
from typing import TypedDict

from detcore.press.live.cells import Cell, Namespace, fresh_namespace, run_cell
from detcore.press.live.exercises import check_attempt
from detcore.press.live.numbers import number_text
from detcore.wording import InputError, t

Emit = Callable[[object], None]

_READERS_FILE = "your code"
_EARLIER_FAILED = t("An earlier block on this page failed, so this one did not run.")


class PageCell(TypedDict):
    id: str
    file: str
    line: int
    code: str


class ExampleRequest(TypedDict):
    earlier: list[PageCell]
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
    """Run the reader's code in a fresh namespace, after the page's earlier cells as published."""
    namespace = fresh_namespace()
    for cell in request["earlier"]:
        outcome = run_cell(_as_cell(cell), namespace)
        if outcome.failure:
            html = f'<p class="feedback" data-passed="false">{_EARLIER_FAILED}</p>{outcome.html}'
            return {"html": html, "succeeded": False}
    outcome = run_cell(Cell(request["code"], _READERS_FILE), namespace)
    return {"html": outcome.html, "succeeded": outcome.failure is None}


def run_exercise(request: ExerciseRequest, _emit: Emit) -> BlockResult:
    """Run the reader's attempt, then the author's checks."""
    verdict = check_attempt(Cell(request["code"], _READERS_FILE), Cell(request["check"], "check"))
    return {"html": verdict.html, "succeeded": verdict.passed}


def rerun_page(request: VerifyRequest, emit: Emit) -> PageResult:
    """Each cell's output and each number's text (None if it could not be had), computed anew.

    It emits the count of cells done. The published values are never sent here: the page compares.
    """
    namespace = fresh_namespace()
    outputs, tracebacks = {}, []
    for done, cell in enumerate(request["cells"], start=1):
        outcome = run_cell(_as_cell(cell), namespace)
        outputs[cell["id"]] = outcome.html
        if outcome.failure:
            tracebacks.append(outcome.failure.traceback)
        emit(done)
    numbers = {key: _text_or_none(key, namespace) for key in request["keys"]}
    return {"outputs": outputs, "numbers": numbers, "tracebacks": tracebacks}


def _as_cell(cell: PageCell) -> Cell:
    return Cell(cell["code"], cell["file"], cell["line"])


def _text_or_none(key: str, namespace: Namespace) -> str | None:
    try:
        return number_text(key, namespace)
    except InputError:
        return None
