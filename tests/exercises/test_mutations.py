"""No exercise calls a wrong answer correct, where the answer is one slip from its solution."""

import sys

import pytest

from detcore.book import packaged_book
from detcore.press.live.cells import Cell, split_cells
from detcore.press.live.exercises import check_attempt
from tests.exercises.mutations import mutants

EXAMPLES = packaged_book().examples
BLANK_BOOK = EXAMPLES.parent / "detcore/press/blank/examples"
SCRIPTS = [
    script
    for folder in (EXAMPLES, BLANK_BOOK)
    for pattern in ("*/exercise.py", "exercises/[!_]*.py")
    for script in sorted(folder.glob(pattern))
]
# Changed lines with which the solution is still right, so the checks must accept them.
STILL_RIGHT = {
    "average_precision": {
        "precisions = [sum(hits[:n]) / n for n in range(1, len(hits) + 2)]",
        "for row in range(len(precisions)):",
    },
    "by_name": {"product = sum((x * y for x, y in zip(a, b, strict=False)))"},
    "detr": {"return sum((a * b for a, b in zip(weights, values, strict=False)))"},
    "right_or_wrong": {"claimed = {name for name in fits if name}"},
    "suppression": {
        "overlap = float(iou(winner, other)[-1, 0])",
        "overlap = float(iou(winner, other)[0, -1])",
    },
    "teaching": {"rows = [row for row in range(len(positive)) if not positive[row]]"},
}


def name_of(script):
    return script.parent.name if script.stem == "exercise" else script.stem


@pytest.mark.filterwarnings("ignore::SyntaxWarning")
@pytest.mark.parametrize("script", SCRIPTS, ids=name_of)
def test_only_right_answers_pass(script, monkeypatch):
    monkeypatch.syspath_prepend(script.parents[1])
    monkeypatch.setitem(sys.modules, "settings", None)  # so that this book's is forgotten after
    del sys.modules["settings"]
    cells = split_cells(script.read_text(encoding="utf-8"), script.name)
    assert check_attempt(cells["solution"], cells["check"]).passed

    tried = list(mutants(cells["solution"].code))
    passing = {line for line, code in tried if check_attempt(Cell(code), cells["check"]).passed}

    assert len(tried) > 10
    assert passing == STILL_RIGHT.get(name_of(script), set())
