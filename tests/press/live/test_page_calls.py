import pytest

from detcore.figures.output import plain_text
from detcore.press.live.output import MAX_TOLD_PIECES
from detcore.press.live.page_calls import rerun_page, run_example, run_exercise


def cells(*codes):
    return [
        {"id": f"cell-{at}", "file": "lesson.py", "line": 10 * at + 1, "code": code}
        for at, code in enumerate(codes)
    ]


def run(*blocks, emit=lambda event: None):
    """A block is its code, or the book's code and the reader's edit of it."""
    pairs = [(block, block) if isinstance(block, str) else block for block in blocks]
    published, edited = zip(*pairs, strict=True)
    return run_example({"cells": cells(*published), "codes": list(edited)}, emit)


def test_a_block_sees_earlier_edits_and_shows_only_its_own_output():
    result = run(("x = 2", "x = 3; print('above')"), "y = x * x", "print(y)")
    assert result == {"html": '<pre class="printed">9</pre>', "succeeded": True}


@pytest.mark.parametrize(
    ("code", "said"),
    [
        ("def f():\n    return 1 / x\nf()", "On line 2: return 1 / x"),
        ("y = 1\nif y", "SyntaxError: expected ':'\nOn line 2: if y"),
        ("import detcore\ndetcore.iou([1], [2])", "On line 2: detcore.iou([1], [2])"),
        ("import json\njson.loads('')", "JSONDecodeError: Expecting value"),
        ("assert x == 1, 'mine'", "AssertionError: mine\nOn line 1"),
    ],
)
def test_an_error_leads_with_its_message_and_the_line_in_the_editor(code, said):
    result = run("x = 0", ("", code))
    shown, _, folded = result["html"].partition("<details")
    assert not result["succeeded"]
    assert said in plain_text(shown)
    assert "Traceback" not in shown and "your code" in folded


def test_a_block_does_not_run_after_an_earlier_failure():
    events = []
    result = run(("a = 1", "a = 0"), "\nb = 1 / a", "print('reached')", emit=events.append)
    assert not result["succeeded"]
    assert "ZeroDivisionError" in result["html"] and "On line 2: b = 1 / a" in result["html"]
    assert events == [{"running": "cell-0"}, {"running": "cell-1"}]


CLAIMS = """\
total = 0
for step in range(n):
    assert step < 2, "<few> steps"
    total += step
assert total == 1
print(total)"""


def test_the_books_broken_asserts_are_explained_once_each_and_the_code_runs_on():
    result = run(("n = 2", "n = 5"), CLAIMS)
    assert result["succeeded"] and "AssertionError" not in result["html"]
    assert result["html"].count("no longer true") == 2
    assert "<q>&lt;few&gt; steps</q> <code>step &lt; 2</code>" in result["html"]
    assert result["html"].endswith('<pre class="printed">10</pre>')


def test_a_broken_assert_in_an_earlier_block_does_not_hold_up_a_later_one():
    result = run(("n = 2", "n = 5"), CLAIMS, "print(-total)")
    assert result == {"html": '<pre class="printed">-10</pre>', "succeeded": True}


def test_output_is_emitted_as_it_comes():
    events = []
    own = "from detcore.figures import show\nprint('a', end='')\nshow('<b>')"
    run("print('above')", own, emit=events.append)
    assert events[2:] == [{"text": "a"}, {"html": "<b>"}]


@pytest.mark.parametrize("piece", ["print('x' * 99)", "show('<i>')"])
def test_a_flood_is_not_emitted_without_end(piece):
    events = []
    run(f"from detcore.figures import show\nfor _ in range(50_000): {piece}", emit=events.append)
    assert len(events) <= MAX_TOLD_PIECES + 2
    assert "output-cut" in events[-1]["html"]


def test_an_exercise_succeeds_only_if_its_checks_pass():
    def attempt(code):
        check = "assert answer == 4, 'Is `answer < 5`?'"
        return run_exercise({"codes": [code], "check": check}, print)

    assert attempt("answer = 4")["succeeded"]
    assert not attempt("answer = 5")["succeeded"]
    assert "Is <code>answer &lt; 5</code>?" in attempt("answer = 5")["html"]


def test_an_error_under_the_checks_names_the_readers_line():
    request = {"codes": ["def f():\n    return 1 / 0"], "check": "\n\n\nassert f()"}
    assert "On line 2: return 1 / 0" in run_exercise(request, print)["html"]


def test_a_rerun_goes_on_past_a_failure_and_gives_none_for_what_it_lacks():
    progress = []
    request = {"cells": cells("a = 0.5", "b = 1 / 0", "print(a)"), "keys": ["a:.0%", "b"]}
    result = rerun_page(request, progress.append)
    assert result["numbers"] == {"a:.0%": "50%", "b": None}
    assert result["outputs"]["cell-2"] == '<pre class="printed">0.5</pre>'
    assert ["ZeroDivisionError" in text for text in result["tracebacks"]] == [True]
    assert progress == [1, 2, 3]
