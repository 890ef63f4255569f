"""Mark an attempt at an exercise: run the reader's code, then the author's checks."""

from dataclasses import dataclass

from detcore.press.live.cells import Cell, Failure, fresh_namespace, run_cell
from detcore.wording import escape, t

_PASSED = t("Correct: every check passes.")
_NOT_YET = t("Not yet.")
_CHECK_BROKE = t("The checks could not use your answer.")


@dataclass(frozen=True)
class Verdict:
    """The attempt's own output followed by feedback, as bilingual HTML."""

    html: str
    failure: Failure | None

    @property
    def passed(self) -> bool:
        return self.failure is None


def check_attempt(attempt: Cell, check: Cell) -> Verdict:
    """Run both in one fresh namespace. A failed `assert` in `check` gives its message as feedback.

    >>> check_attempt(Cell("answer = 4"), Cell("assert answer == 4", "check")).passed
    True
    """
    namespace = fresh_namespace()
    tried = run_cell(attempt, namespace)
    if tried.failure:
        return Verdict(tried.html, tried.failure)
    checked = run_cell(check, namespace)
    failure = checked.failure
    if failure is None:
        feedback = checked.html + _feedback(_PASSED, passed=True)
    elif failure.is_claim:
        feedback = _feedback(f"{_NOT_YET} {escape(failure.message)}", passed=False)
    else:
        feedback = _feedback(_CHECK_BROKE, passed=False) + checked.html
    return Verdict(tried.html + feedback, failure)


def _feedback(html: str, *, passed: bool) -> str:
    return f'<p class="feedback" data-passed="{str(passed).lower()}">{html.strip()}</p>'
