"""The author's wait after a prose edit, beside plain MkDocs with nothing to run."""

import os
import re
import shutil
import socket
import statistics
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager, suppress
from pathlib import Path
from urllib.request import urlopen

from detcore.book import Book
from detcore.press.copying import copy_book
from tests.benchmarks.harness import Row
from tests.press.tiny_book import snapshot
from tests.site import copies

ROUNDS = 5
PAGE = "chapters/06-suppression"
PATIENCE_SECONDS = 300


def without_code(book):
    """The same pages, theme and other plugins, with no example, lab, number, runtime or search."""
    config = book.config.read_text(encoding="utf-8")
    config = config.replace("  - handbook\n", "").replace("  custom_dir: overrides/theme\n", "")
    book.config.write_text(config, encoding="utf-8")
    for page in book.docs.rglob("*.md"):
        text = re.sub(r'```python exec="on".*', "```python", page.read_text(encoding="utf-8"))
        page.write_text(text, encoding="utf-8")


def edit(book):
    """Add a word to a chapter, and return it."""
    word = "".join(chr(ord("a") + byte % 26) for byte in os.urandom(12))
    with (book.docs / f"{PAGE}.md").open("a", encoding="utf-8") as page:
        page.write(f"\n{word}\n")
    return word


def seconds_to_build(book, *command):
    edit(book)
    start = time.perf_counter()
    copies.run(sys.executable, "-m", *command, cwd=book.root)
    return time.perf_counter() - start


def wait_to_see(word, port):
    start = time.perf_counter()
    while (waited := time.perf_counter() - start) < PATIENCE_SECONDS:
        with suppress(OSError), urlopen(f"http://127.0.0.1:{port}/{PAGE}.html") as page:
            if word in page.read().decode():
                return time.perf_counter() - start
        time.sleep(0.02)
    raise AssertionError(f"The edit was not served after {waited:.0f} s.")


@contextmanager
def serving(book, command):
    """Yields a function that saves an edit, and times the wait until it is served."""
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    word, words = edit(book), [sys.executable, "-m", *command.format(port=port).split()]
    quiet = subprocess.DEVNULL
    with subprocess.Popen(words, cwd=book.root, stdout=quiet, stderr=quiet) as server:
        try:
            wait_to_see(word, port)
            yield lambda: wait_to_see(edit(book), port)
        finally:
            server.terminate()


def medians(ours, theirs):
    return map(statistics.median, zip(*[(ours(), theirs()) for _ in range(ROUNDS)], strict=True))


def run(seed):
    with tempfile.TemporaryDirectory() as folder:
        ours, plain = Book(Path(folder, "ours")), Book(Path(folder, "plain"))
        for book in (ours, plain):
            copy_book(Book(copies.REPOSITORY), book.root)
        without_code(plain)
        copies.lend_results(ours.root / ".cache/results")
        build = ("detcore", "build", "--draft")
        seconds_to_build(ours, *build)  # downloads and the runtime are not part of any timing
        warm, bare = medians(
            lambda: seconds_to_build(ours, *build),
            lambda: seconds_to_build(plain, "mkdocs", "build", "-q"),
        )
        yield Row("Whole rebuild", warm, "s", "mkdocs build", bare, least_ratio=1 / 1.5)

        rebuilt = snapshot(ours.root / "site")
        shutil.rmtree(ours.root / ".cache")
        start = time.perf_counter()
        copies.run(sys.executable, "-m", *build, cwd=ours.root)
        yield Row("Build with an empty result cache", time.perf_counter() - start, "s", most=180)
        if snapshot(ours.root / "site") != rebuilt:
            raise AssertionError("The rebuilt site differs from the clean one.")

        with (
            serving(ours, "detcore serve --port {port}") as save_ours,
            serving(plain, "mkdocs serve --dirty --livereload -a 127.0.0.1:{port}") as save_plain,
        ):
            draft, dirty = medians(save_ours, save_plain)
        work = "From saving a page to seeing it"
        yield Row(work, draft, "s", "mkdocs serve --dirty", dirty, least_ratio=1 / 1.5)
