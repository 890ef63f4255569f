"""Mark an attempt at an exercise: run the reader's code, then the author's checks."""

import re
from dataclasses import dataclass

from detcore.press.live.cells import Cell, Failure, Notebook
from detcore.press.live.output import Listener
from detcore.wording import escape, t


@dataclass(frozen=True)
class Verdict:
    """The attempt's own output followed by feedback, as HTML."""

    html: str
    failure: Failure | None

    @property
    def passed(self) -> bool:
        return self.failure is None


def check_attempt(
    attempt: Cell, check: Cell, notebook: Notebook | None = None, on_output: Listener | None = None
) -> Verdict:
    """Run both in one fresh notebook. A failed `assert` in `check` gives its message as feedback.

    >>> check_attempt(Cell("answer = 4"), Cell("assert answer == 4", "check")).passed
    True
    """
    notebook = notebook or Notebook()
    tried = notebook.run(attempt, on_output=on_output)
    if tried.failure:
        return Verdict(tried.html, tried.failure)
    checked = notebook.run(check, on_output=on_output)
    failure = checked.failure
    if failure is None:
        result = feedback(t("Correct: every check passes."), passed=True)
    elif failure.is_claim:
        result = feedback(f"{t('Not yet.')} {failure.message}", passed=False)
    else:
        result = feedback(t("The checks could not use your answer."), passed=False)
        result += failure.html(attempt.file)
    return Verdict(tried.html + checked.shown + result, failure)


def feedback(text: str, *, passed: bool) -> str:
    """A verdict. What stands between backticks is shown as code.

    >>> feedback("Is `a < b`?", passed=False)
    '<p class="feedback" data-passed="false">Is <code>a &lt; b</code>?</p>'
    """
    words = re.sub(r"(?s)(`+)(.+?)\1", r"<code>\2</code>", escape(text.strip()))
    return f'<p class="feedback" data-passed="{str(passed).lower()}">{words}</p>'
