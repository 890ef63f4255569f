"""Note everything that a job reads, so that its result is reused only while all of it is unchanged.

An input is named `how:root:path`, such as `content:book:examples/settings.py`. Installed packages
are left out, because their versions are part of every key. This module imports nothing of ours:
it must be watching before the rest of `detcore` is imported.
"""

import hashlib
import os
import sys
import sysconfig
from collections.abc import Sequence
from importlib import machinery
from pathlib import Path
from types import CodeType
from typing import Any

PACKAGE = Path(__file__).resolve().parents[2]


def current_state(name: str, book: Path) -> str:
    """A digest of a file's content or a folder's listing, or just a file's size."""
    how, root, relative = name.split(":", 2)
    path = {"book": book, "package": PACKAGE, "": Path()}[root] / relative
    try:
        if how == "content":
            content = path.read_bytes()
        elif how == "names":
            entries = (entry for entry in path.iterdir() if entry.name != "__pycache__")
            content = repr(sorted((entry.name, _size(entry)) for entry in entries)).encode()
        else:
            return _size(path)
    except OSError:
        return "missing"
    return hashlib.sha256(content).hexdigest()[:24]


def _size(path: Path) -> str:
    return str(path.stat().st_size) if path.is_file() else "folder" if path.exists() else "missing"


class InputWatcher:
    """Once started, it sees each file opened, folder listed and path probed in this process."""

    def __init__(self, book: Path) -> None:
        installed = [
            entry for entry in sys.path if entry.endswith(("site-packages", "dist-packages"))
        ]
        self.ignored = [Path(folder) for folder in [sysconfig.get_path("stdlib"), *installed]]
        self._book = book
        self._states: dict[str, str] = {}
        self._is_noting = False

    def start(self) -> None:
        sys.addaudithook(self._on_audit_event)
        sys.path_hooks.insert(0, self._source_finder)
        sys.path_importer_cache.clear()
        os.stat, os.lstat = self._noting(os.stat), self._noting(os.lstat)

    def files_read(self) -> set[str]:
        """Those of the book, by their paths from its root."""
        return {name.split(":", 2)[2] for name in self._states if name.startswith("content:book:")}

    def _noting(self, probe: Any) -> Any:
        """Python raises no audit event when a path is only looked at."""

        def noted(path: Any, **options: Any) -> Any:
            self._note("size", path)
            return probe(path, **options)

        return noted

    def inputs(self) -> dict[str, str]:
        # A new script would take the place of any module of the same name.
        for module in [name for name in sys.modules if "." not in name]:
            self._note("size", self._book / "examples" / f"{module}.py")
        return dict(self._states)

    def _on_audit_event(self, event: str, arguments: tuple[Any, ...]) -> None:
        if event == "open" and not arguments[2] & os.O_WRONLY:
            self._note("content", arguments[0])
        elif event in ("os.listdir", "os.scandir"):
            is_import = sys._getframe(1).f_code.co_filename.startswith("<frozen importlib")
            if not is_import:
                self._note("names", arguments[0] or ".")

    def _note(self, how: str, path: Any) -> None:
        if self._is_noting or isinstance(path, int):
            return
        self._is_noting = True
        try:
            if (place := self._place(path)) and (name := f"{how}:{place}") not in self._states:
                self._states[name] = current_state(name, self._book)
        finally:
            self._is_noting = False

    def _place(self, given: Any) -> str | None:
        """`root:path`, relative where it can be so that a copy of the book can share results."""
        path = Path(os.path.abspath(os.fsdecode(given)))  # noqa: PTH100 (resolve would probe)
        if path.is_relative_to(PACKAGE) and not path.is_relative_to(PACKAGE / "book_sources"):
            return f"package:{path.relative_to(PACKAGE).as_posix()}"
        if not path.is_relative_to(PACKAGE) and _is_within(path, self.ignored):
            return None
        if path.is_relative_to(self._book):
            return f"book:{path.relative_to(self._book).as_posix()}"
        return None if path.parts[1:2] in (("dev",), ("proc",), ("sys",)) else f":{path}"

    def _source_finder(self, folder: str) -> machinery.FileFinder:
        if not self._place(folder) or not Path(folder).is_dir():
            raise ImportError("left to the usual finders")
        return machinery.FileFinder(
            folder,
            (machinery.ExtensionFileLoader, machinery.EXTENSION_SUFFIXES),
            (_SourceOnlyLoader, machinery.SOURCE_SUFFIXES),
        )


def _is_within(path: Path, folders: Sequence[Path]) -> bool:
    return any(path.is_relative_to(folder) for folder in folders)


class _SourceOnlyLoader(machinery.SourceFileLoader):
    """Never trusts a `.pyc`: Python would miss an edit of the same length within one second."""

    def get_code(self, fullname: str) -> CodeType:
        return self.source_to_code(self.get_data(self.path), self.path)
