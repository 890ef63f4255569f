from detcore.press.live.page_calls import rerun_page, run_example, run_exercise


def cells(*codes):
    return [
        {"id": f"cell-{at}", "file": "lesson.py", "line": 10 * at + 1, "code": code}
        for at, code in enumerate(codes)
    ]


def test_a_block_sees_earlier_cells_and_shows_only_its_own_output():
    result = run_example(
        {"cell": cells("")[0], "earlier": cells("x = 2; print('above')"), "code": "print(x)"}, print
    )
    assert result == {"html": '<pre class="printed">2</pre>', "succeeded": True}


def test_an_error_names_the_line_in_the_editor():
    result = run_example(
        {"cell": cells("")[0], "earlier": cells("x = 0"), "code": "y = 1\ny / x"}, print
    )
    assert not result["succeeded"]
    assert "your code&quot;, line 2" in result["html"]


def test_a_block_does_not_run_after_an_earlier_failure():
    result = run_example(
        {"cell": cells("")[0], "earlier": cells("1 / 0"), "code": "print('reached')"}, print
    )
    assert not result["succeeded"]
    assert "ZeroDivisionError" in result["html"]
    assert "reached" not in result["html"]


def test_an_exercise_succeeds_only_if_its_checks_pass():
    check = "assert answer == 4, 'Count again.'"
    assert run_exercise({"code": "answer = 4", "check": check}, print)["succeeded"]
    wrong = run_exercise({"code": "answer = 5", "check": check}, print)
    assert not wrong["succeeded"]
    assert "Count again." in wrong["html"]


def test_a_rerun_goes_on_past_a_failure_and_gives_none_for_what_it_lacks():
    progress = []
    request = {"cells": cells("a = 0.5", "b = 1 / 0", "print(a)"), "keys": ["a:.0%", "b"]}
    result = rerun_page(request, progress.append)
    assert result["numbers"] == {"a:.0%": "50%", "b": None}
    assert result["outputs"]["cell-2"] == '<pre class="printed">0.5</pre>'
    assert ["ZeroDivisionError" in text for text in result["tracebacks"]] == [True]
    assert progress == [1, 2, 3]
