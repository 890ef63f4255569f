"""The result cache: one file for each job, used while everything that the job read is unchanged."""

import contextlib
import functools
import os
import platform
import sys
import time
from dataclasses import replace
from pathlib import Path

import msgspec

from detcore.book import Book
from detcore.downloads import cache_folder, content_key
from detcore.own_files import write_whole
from detcore.press.execution.inputs import current_state
from detcore.press.execution.jobs import Job, Result

_KEPT_SECONDS = 30 * 24 * 3600


def results_folder(book: Book) -> Path:
    return (cache_folder() if book.is_installed else book.root / ".cache") / "results"


def _store(entry: Path, value: object) -> None:
    """Write an entry whole or not at all. A read-only book still builds, only more slowly."""
    with contextlib.suppress(OSError):
        entry.parent.mkdir(parents=True, exist_ok=True)
        write_whole(entry, msgspec.json.encode(value))


class ResultCache:
    """For one build. Any number of builds may share the folder at once."""

    def __init__(self, book: Book, context: str) -> None:
        self._root = book.root
        self._folder = results_folder(book)
        self._context = content_key(context, _installed_versions(), Path(__file__).parent)
        self._state = functools.cache(lambda name: current_state(name, book.root))

    def get(self, job: Job) -> Result | None:
        try:
            result = msgspec.json.decode(self._entry(job).read_bytes(), type=Result)
        except (OSError, msgspec.DecodeError):
            return None
        is_current = all(self._state(name) == state for name, state in result.inputs.items())
        return result if is_current and result.numbers.keys() >= set(job.keys) else None

    def put(self, job: Job, result: Result) -> None:
        """Failures are not kept, nor is a result whose inputs were edited while it was made."""
        inputs = result.inputs.items()
        if result.failures or any(current_state(name, self._root) != was for name, was in inputs):
            return
        _store(self._entry(job), result)

    def forget_old_entries(self) -> None:
        for entry in self._folder.glob("*"):
            with contextlib.suppress(OSError):
                if entry.stat().st_mtime < time.time() - _KEPT_SECONDS:
                    entry.unlink()

    def _entry(self, job: Job) -> Path:
        # Where a cell stands shows only in failures, so an edit to the prose above it is free.
        code = [replace(cell, file="", line=1) for cell in job.cells]
        settings_only = [] if code else list(job.keys)
        key = content_key(
            self._context,
            msgspec.json.encode(
                [job.kind, job.name, job.language, job.build_only, code, settings_only]
            ),
        )
        return self._folder / f"{key}.json"


def _installed_versions() -> str:
    folders = [Path(entry) for entry in sys.path if entry]
    packages = sorted({info.name for folder in folders for info in folder.glob("*.dist-info")})
    return repr([sys.version, platform.machine(), packages, os.environ.get("PYTHONPATH")])
