"""What is wrong with a book, said once for the terminal and once for a draft's banner."""

import difflib
import re
import textwrap
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from detcore.wording import escape

_CONTROL_CHARACTERS = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")


@dataclass(frozen=True, order=True)
class Fault:
    """A reason not to publish. `file` is relative to the book; `detail` is a traceback or empty."""

    file: str
    line: int
    problem: str
    mend: str
    detail: str = ""

    def __str__(self) -> str:
        text = f"{self.file}:{self.line}: {self.problem}\n    Mend: {self.mend}"
        if self.detail:
            text += "\n" + textwrap.indent(self.detail, "    | ")
        return printable(text)


def printable(text: str) -> str:
    """The text without the control characters that would let it drive a terminal."""
    return _CONTROL_CHARACTERS.sub("\ufffd", text)


def count_of(count: int, noun: str) -> str:
    return f"{count} {noun}{'' if count == 1 else 's'}"


def choose_from(wrong: str, known: Iterable[str]) -> str:
    """A mend for a misspelt name.

    >>> choose_from("sorce", ["exec", "source"])
    'Did you mean `source`?'
    """
    names = sorted(known)
    if close := difflib.get_close_matches(wrong, names, n=1):
        return f"Did you mean `{close[0]}`?"
    return f"Choose from: {', '.join(names)}." if names else "There is none yet: add it."


def report(faults: Sequence[Fault]) -> str:
    """Every fault. A traceback that twins share is printed once."""
    lines, shown = [f"The book has {count_of(len(faults), 'fault')}:"], set()
    for fault in faults:
        lines.append(str(replace(fault, detail="") if fault.detail in shown else fault))
        shown.add(fault.detail)
    return "\n\n".join(lines)


def banner(faults: Sequence[Fault], page_file: str) -> str:
    """This page's faults in full view, and the rest of the book's folded below them."""
    own = [fault for fault in faults if fault.file == page_file]
    others = [fault for fault in faults if fault.file != page_file]
    html = f"<p><strong>Draft: {count_of(len(faults), 'fault')} to mend.</strong></p>{_list(own)}"
    if others:
        summary = f"{count_of(len(others), 'fault')} in other files"
        html += f"<details><summary>{summary}</summary>{_list(others)}</details>"
    return f'<div class="draft-faults" role="alert" lang="en">{html}</div>'


def _list(faults: Sequence[Fault]) -> str:
    items = "".join(
        f"<li><code>{escape(fault.file)}:{fault.line}</code> {escape(fault.problem)} "
        f"<em>{escape(fault.mend)}</em>"
        + (f"<pre>{escape(fault.detail)}</pre>" if fault.detail else "")
        + "</li>"
        for fault in faults
    )
    return f"<ul>{items}</ul>" if items else ""
