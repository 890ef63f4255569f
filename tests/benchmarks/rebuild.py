"""The author's wait: a rebuild after a prose edit, beside a cold one and beside plain MkDocs."""

import os
import re
import shutil
import statistics
import sys
import tempfile
import time
from pathlib import Path

from detcore.book import Book
from detcore.press.copying import copy_book
from tests.benchmarks.harness import Row
from tests.press.tiny_book import snapshot
from tests.site import copies

ROUNDS = 3


def timed(*words, cwd):
    """Wall seconds, and the CPU seconds of the command and its children."""
    start, before = time.perf_counter(), os.times()
    copies.run(sys.executable, "-m", *words, cwd=cwd)
    return time.perf_counter() - start, sum(os.times()[2:4]) - sum(before[2:4])


def without_code(book):
    """The same pages, theme and other plugins, with no example, lab, number, runtime or search."""
    config = book.config.read_text(encoding="utf-8")
    config = re.sub(r"(?m)^  - (handbook|markdown-exec)\b.*\n", "", config)
    book.config.write_text(config, encoding="utf-8")
    for page in book.docs.rglob("*.md"):
        text = re.sub(r'```python exec="on".*', "```python", page.read_text(encoding="utf-8"))
        page.write_text(text, encoding="utf-8")


def run(seed):
    with tempfile.TemporaryDirectory() as folder:
        ours, plain = Book(Path(folder, "ours")), Book(Path(folder, "plain"))
        for book in (ours, plain):
            copy_book(Book(copies.REPOSITORY), book.root)
        without_code(plain)
        build = ("detcore", "build", "--draft")  # what `detcore serve` runs on each save
        copies.lend_results(ours.root / ".cache/results")
        timed(*build, cwd=ours.root)  # downloads and the runtime are not part of any timing
        cold, warm, bare = [], [], []
        for round_ in range(ROUNDS):
            with (ours.docs / "chapters/06-suppression.md").open("a", encoding="utf-8") as page:
                page.write(f"\nOne more sentence{'!' * (round_ + 1)}\n")
            warm.append(timed(*build, cwd=ours.root))
            rebuilt = snapshot(ours.root / "site")
            shutil.rmtree(ours.root / ".cache")
            cold.append(timed(*build, cwd=ours.root))
            if snapshot(ours.root / "site") != rebuilt:
                raise AssertionError("The rebuilt site differs from the clean one.")
            bare.append(timed("mkdocs", "build", "-q", cwd=plain.root))
    for at, clock in enumerate(("wall", "CPU")):
        empty, edited, mkdocs = (
            statistics.median(times[at] for times in kind) for kind in (cold, warm, bare)
        )
        work = f"Rebuild after a prose edit ({clock} time)"
        yield Row(work, edited, "s", "empty result cache", empty, least_ratio=10)
        yield Row(work, edited, "s", "MkDocs, nothing to run", mkdocs, least_ratio=1 / 1.5)
