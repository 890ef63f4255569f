"""Mark an attempt at an exercise: run the reader's code, then the author's checks."""

from dataclasses import dataclass

from detcore.press.live.cells import Cell, Failure, Notebook
from detcore.wording import escape, t


@dataclass(frozen=True)
class Verdict:
    """The attempt's own output followed by feedback, as HTML."""

    html: str
    failure: Failure | None

    @property
    def passed(self) -> bool:
        return self.failure is None


def check_attempt(attempt: Cell, check: Cell, notebook: Notebook | None = None) -> Verdict:
    """Run both in one fresh notebook. A failed `assert` in `check` gives its message as feedback.

    >>> check_attempt(Cell("answer = 4"), Cell("assert answer == 4", "check")).passed
    True
    """
    notebook = notebook or Notebook()
    tried = notebook.run(attempt)
    if tried.failure:
        return Verdict(tried.html, tried.failure)
    checked = notebook.run(check)
    failure = checked.failure
    if failure is None:
        result = checked.html + feedback(t("Correct: every check passes."), passed=True)
    elif failure.is_claim:
        result = feedback(f"{t('Not yet.')} {failure.message}", passed=False)
    else:
        result = feedback(t("The checks could not use your answer."), passed=False) + checked.html
    return Verdict(tried.html + result, failure)


def feedback(text: str, *, passed: bool) -> str:
    return f'<p class="feedback" data-passed="{str(passed).lower()}">{escape(text.strip())}</p>'
