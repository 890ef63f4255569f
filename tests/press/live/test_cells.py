import numpy as np
import pytest

from detcore.figures import format_number
from detcore.press.execution.exec_scope import ExecScope
from detcore.press.live.cells import Cell, Notebook, Scope, split_cells
from detcore.press.live.exercises import check_attempt
from detcore.press.live.numbers import number_text
from detcore.press.live.output import MAX_PRINTED_CHARACTERS
from detcore.wording import InputError


@pytest.fixture(params=[Scope, ExecScope])
def run(request):
    """Runs a cell as the browser does, and as the build does."""
    return lambda code, **options: Notebook(request.param).run(
        Cell(code, "lesson.py", 10), **options
    )


def test_prints_and_figures_keep_their_order(run):
    outcome = run("from detcore.figures import show\nprint('<a>')\nshow('<b>')\nprint('c')")
    assert outcome.html == '<pre class="printed">&lt;a&gt;</pre><b><pre class="printed">c</pre>'


@pytest.mark.parametrize(
    ("code", "kind", "line"),
    [
        ("x = 1\n1 / 0", "ZeroDivisionError", 11),
        ("def f():\n    raise KeyError\n\nf()", "KeyError", 13),
        ("x = 1\nif x\n", "SyntaxError", 11),
        ("x = 1\nreturn x", "SyntaxError", 11),
        ("import sys\nsys.exit(0)", "SystemExit", 11),
        ("def f():\n    f()\nf()", "RecursionError", 12),
    ],
)
def test_a_failure_names_the_line_and_hides_our_own_frames(run, code, kind, line):
    failure = run(code).failure
    assert (failure.kind, failure.line) == (kind, line)
    assert f'File "lesson.py", line {line}' in failure.traceback
    assert "cells.py" not in failure.traceback and len(failure.traceback) < 5000


def test_a_traceback_quotes_the_code_of_every_frame(run):
    code = "def f():\n    return {}[0]\ntry:\n    f()\nexcept KeyError:\n    1 / 0"
    failure = run(code).failure
    assert failure.line == 15 and "code block" not in failure.traceback
    assert 'File "lesson.py", line 11, in f\n    return {}[0]' in failure.traceback


def test_output_is_capped_and_says_so(run):
    outcome = run("for _ in range(50_000): print('x')")
    assert outcome.is_cut and "output-cut" in outcome.html
    assert len(outcome.html) < MAX_PRINTED_CHARACTERS + 500


def test_false_claims_can_be_gathered_while_the_cell_goes_on(run):
    claims = []
    outcome = run("assert 0, 'a'\nassert 0, 'b'\nprint('end')", on_false_claim=claims.append)
    assert [(claim.message, claim.line) for claim in claims] == [("a", 10), ("b", 11)]
    assert "end" in outcome.html and outcome.failure is None


@pytest.mark.parametrize("script", ["# %% a\n# %% a\n", "x = 1\n# %%\n"])
def test_a_cell_needs_a_name_of_its_own(script):
    with pytest.raises(InputError, match=r"s\.py:2"):
        split_cells(script, "s.py")


@pytest.mark.parametrize(
    ("value", "spec", "text"),
    [
        (np.int32(1917), "", "1,917"),
        (2018, "d", "2018"),
        (np.float32(0.3), "", "0.3"),
        (2_500_000.0, "", "2,500,000"),
        (np.array(0.256), ".0%", "26%"),
        (11 / 7000, ".0%", "0.2%"),
        (0.9996, ".1%", "99.96%"),
        (1e-9, ".0%", "<0.01%"),
        (1 - 1e-9, ".0%", ">99.99%"),
        (-0.003, "+z.0%", "-0.3%"),
        (1.002, ",.0%", "100.2%"),
        (sum([0.1] * 10), ".0%", "100%"),
        (0.0, ".0%", "0%"),
        (None, ".0%", "not defined"),
    ],
)
def test_number_formats(value, spec, text):
    assert format_number(value, spec) == text


@pytest.mark.parametrize("key", ["nan", "row", "flag", "row.5", "row.size", "row.0:q", "absent"])
def test_what_is_not_a_number_is_refused(key):
    with pytest.raises(InputError):
        number_text(key, {"nan": float("nan"), "row": [1], "flag": True})


@pytest.mark.parametrize(
    ("attempt", "passed", "said"),
    [
        ("answer = 4", True, "Correct"),
        ("answer = 5", False, "Not yet. &lt;4&gt;"),
        ("other = 4", False, "could not use your answer"),
        ("answer = 4\n1 / 0", False, "ZeroDivisionError"),
    ],
)
def test_an_attempt_gets_feedback(attempt, passed, said):
    verdict = check_attempt(Cell(attempt), Cell("assert answer == 4, '<4>'", "check"))
    assert verdict.passed == passed
    assert said in verdict.html
