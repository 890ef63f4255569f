"""What is wrong with a book, said once for the terminal and once for a draft's banner."""

import difflib
import re
import textwrap
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from pathlib import PurePosixPath

from detcore.figures.terminal import plain
from detcore.wording import escape


@dataclass(frozen=True, order=True)
class Fault:
    """A reason not to publish. `file` is relative to the book; `detail` is a traceback or empty."""

    file: str
    line: int
    problem: str
    mend: str
    detail: str = ""
    is_claim: bool = field(default=False, compare=False)


def printable(text: str) -> str:
    """Lines of text without the control characters that would let them drive a terminal."""
    return "\n".join(map(plain, text.expandtabs().split("\n")))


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


def grouped(faults: Iterable[Fault]) -> list[list[Fault]]:
    """Broken claims first. A fault that a page shares with its translations is one group."""
    groups: dict[tuple[str, str], list[Fault]] = {}
    for fault in sorted(faults, key=lambda fault: (not fault.is_claim, fault)):
        page = re.sub(r"(\.[\w-]+)?\.md$", "", PurePosixPath(fault.file).name)
        groups.setdefault((page, fault.problem), []).append(fault)
    return list(groups.values())


def report(faults: Iterable[Fault]) -> str:
    groups = grouped(faults)
    entries = [f"The book has {count_of(len(groups), 'fault')}:"]
    for first, *others in groups:
        entry = f"{first.file}:{first.line}: {first.problem}\n    Mend: {first.mend}"
        if others:
            entry += f"\n    Also at {', '.join(f'{one.file}:{one.line}' for one in others)}"
        if first.detail and not first.is_claim:
            entry += "\n" + textwrap.indent(first.detail, "    | ")
        entries.append(entry)
    return printable("\n\n".join(entries))


def banner(faults: Sequence[Fault], page_file: str) -> str:
    """This page's faults in full view, and the rest of the book's folded below them."""
    groups = grouped(faults)
    own = [fault for group in groups for fault in group if fault.file == page_file]
    others = [group[0] for group in groups if all(one.file != page_file for one in group)]
    html = f"<p><strong>Draft: {count_of(len(groups), 'fault')} to mend.</strong></p>{_list(own)}"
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
