"""Say why a block's code failed, as a fault at the right line of its page."""

from detcore.press.faults import Fault
from detcore.press.live.cells import Failure
from detcore.press.pages.blocks import Block, Example, Exercise, label
from detcore.press.pages.reading import Page

_ANY_OTHER = ("The {block} raised {kind}: {message}", "Mend the code; the traceback shows where.")
_FAILURES = {
    "AssertionError": (
        "A claim of {block} no longer holds. {message}",
        "Rewrite the sentence and its `assert` to say what is true now, or mend the code.",
    ),
    "SystemExit": ("The {block} exits.", "Remove the call: the rest of the page must run."),
    "Ended": ("The {block} did not finish: {message}.", "Remove whatever ends the process."),
    "TimeLimit": (
        "The {block} ran past the time limit of {message}.",
        "Make it quicker, as readers run it too; or raise the plugin's `time_limit` in mkdocs.yml.",
    ),
    "TooMuchOutput": ("The {block} prints more than a page can show.", "Print less."),
    "NameError": (
        "The {block} raised NameError: {message}.",
        "Set the name in an earlier block of this page and session. Pages share no names.",
    ),
    "NotInBrowser": (
        "The {block} imports {message}, which a reader's browser does not have.",
        'Do without it, or give the fence `browser="no"`: it then runs only in the build. '
        "The browser has NumPy, most of Python's own library, and the book's examples.",
    ),
    "StarterPasses": (
        "The starter of {block} already passes its checks.",
        "Leave the reader something to do, or make the checks stricter.",
    ),
    "SolutionFails": ("The solution of {block} fails. {message}", "Mend it, or its checks."),
}


def refuse_failure(page: Page, block: Block | None, failure: Failure) -> None:
    """Name the page's line, and the script's too. With no block, only settings were read."""
    if block is None:
        problem = f"The settings could not be read: {failure.message}."
        page.refuse(1, problem, "Mend examples/settings.py.", failure.traceback)
        return
    name, line = label(block), block.part.line
    if isinstance(block, Example) and block.cell.file == page.file:
        line = failure.line
    elif isinstance(block, Example | Exercise):
        file = (block.cell if isinstance(block, Example) else block.starter).file
        name += f" ({file}:{failure.line})"
    problem, mend = _FAILURES.get(failure.kind, _ANY_OTHER)
    # An `assert` with no message is best described by its own words.
    said = failure.message or (_statement(failure) if failure.is_claim else "")
    problem = problem.format(block=name, kind=failure.kind, message=said).strip()
    page.faults.append(Fault(page.file, line, problem, mend, failure.traceback, failure.is_claim))


def _statement(failure: Failure) -> str:
    lines = (line.strip() for line in reversed(failure.traceback.split("\n")))
    return next((f"`{line}`" for line in lines if line.startswith("assert ")), "")
