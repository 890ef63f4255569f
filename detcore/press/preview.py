"""Serve a draft that rebuilds as the author works.

The builds happen in a second process, which stays ready between saves. It is replaced when
`detcore` itself is edited, so it never runs stale code, and a slip there cannot end the server.
"""

import subprocess
import sys
import tempfile
from collections.abc import Sequence
from contextlib import closing, suppress
from pathlib import Path

from mkdocs.livereload import LiveReloadServer

from detcore.book import PACKAGE, Book, current_book
from detcore.press.changes import Stamp, stamp, watched_paths
from detcore.press.classroom import refuse_unusable_address
from detcore.press.faults import Fault, banner
from detcore.wording import InputError

_POLLING_SECONDS = 0.2
_BUILT = "\0built\n"


def serve_draft(book: Book, host: str, port: int, only: Sequence[str]) -> None:
    """Until interrupted."""
    refuse_unusable_address(host, port)
    with tempfile.TemporaryDirectory(prefix="detcore-") as folder:
        site, watched = Path(folder), watched_paths(book)
        with closing(_Builder(book, site, only)) as builder:
            server = LiveReloadServer(
                builder.build, host, port, folder, polling_interval=_POLLING_SECONDS
            )
            server.error_handler = lambda code: _page_for_error(site, code)
            for path in watched:
                server.watch(str(path))
            built_from = None
            while built_from != (built_from := stamp(watched)):  # a save during the first build
                builder.build()
            try:
                server.serve()  # type: ignore[no-untyped-call]
            finally:
                server.shutdown()


class _Builder:
    def __init__(self, book: Book, site: Path, only: Sequence[str]) -> None:
        # The i18n plugin looks for `--dirty` among the process's own arguments.
        self._command = [
            sys.executable,
            "-X",
            "utf8",
            "-P",
            "-m",
            __name__,
            "--dirty",
            str(site),
            *only,
        ]
        self._book, self._site = book, site
        self._process: subprocess.Popen[str] | None = None
        self._library: Stamp = {}

    def build(self) -> None:
        if self._library != (library := stamp([PACKAGE])):
            self.close()
        self._library = library
        self._process = process = self._process or subprocess.Popen(
            self._command,
            cwd=self._book.root,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
            errors="replace",
        )
        assert process.stdin and process.stdout
        with suppress(OSError):  # it has ended, and what it said is still to be read
            print(file=process.stdin, flush=True)
        said = []
        for line in process.stdout:
            if line == _BUILT:
                return
            said.append(line)
            print(line, end="", file=sys.stderr)
        self.close()
        _show_broken_build(self._site, "".join(said[-40:]))

    def close(self) -> None:
        if self._process:
            with suppress(OSError), self._process as process:
                process.kill()
        self._process = None


def _show_broken_build(site: Path, message: str) -> None:
    """No draft could be made, so every page shows why until the next save."""
    fault = Fault("build", 1, "The build itself failed.", "Mend this, and save.", message)
    page = f'<!doctype html><meta charset="utf-8"><body>{banner([fault], "build")}</body>'
    for file in list(site.rglob("*.html")) or [site / "index.html"]:
        file.write_bytes(page.encode())


def _page_for_error(site: Path, code: int) -> bytes | None:
    page = site / f"{code}.html"
    return page.read_bytes() if page.is_file() else None


def _build_on_request(site: Path, only: Sequence[str]) -> None:
    """The second process: one build for each line that it is sent."""
    from detcore.press.numbers.differences import summary
    from detcore.press.running import run_build
    from detcore.press.settings import Options

    options = Options(draft=True, only=only, preview=True, dirty=True)
    for _ in sys.stdin:
        try:
            build = run_build(current_book(), site, options)
        except InputError as error:
            sys.exit(str(error))
        if said := summary(build):
            print(said)
        print(end=_BUILT, flush=True)


if __name__ == "__main__":
    with suppress(KeyboardInterrupt):
        _build_on_request(Path(sys.argv[2]), sys.argv[3:])
