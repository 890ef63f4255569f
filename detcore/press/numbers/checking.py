"""Rebuild the book out of sight, compare it with `numbers.lock`, and record what is accepted."""

import tempfile
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from detcore.book import Book
from detcore.handbook import assets
from detcore.press.build import Options
from detcore.press.faults import Fault, choose_from
from detcore.press.numbers.differences import number_differences, stale_translations
from detcore.press.numbers.lock import (
    Lock,
    read_lock,
    record_pages,
    record_translations,
    write_lock,
)
from detcore.press.running import build_site
from detcore.wording import InputError


@dataclass(frozen=True)
class Findings:
    """`numbers` and `recordings` are what differed, whether or not they are now `recorded`."""

    faults: list[Fault]
    numbers: list[str]
    recordings: list[str]
    translations: list[str]
    recorded: bool

    @property
    def is_clean(self) -> bool:
        moved = (self.numbers or self.recordings) and not self.recorded
        return not (self.faults or self.translations or moved)


def check_book(book: Book, *, update: bool = False, accept: Sequence[str] = ()) -> Findings:
    """`update` records numbers and recordings, unless there are faults. `accept` is Thai pages."""
    lock = read_lock(book) or Lock()
    accepted = [_thai_page(book, name) for name in accept]
    with tempfile.TemporaryDirectory(prefix="detcore-") as folder:
        build = build_site(book, Path(folder, "site"), Options(draft=True))
    manuscript, recordings = build.manuscript, build.samples.differences
    numbers = number_differences(manuscript, lock)
    translations = record_translations(manuscript)
    lock.translations |= {file: translations[file] for file in accepted if file in translations}
    recorded = update and not build.faults
    if recorded:
        if recordings:
            assets.prepare_samples(book, update=True)
        lock.pages = record_pages(manuscript)
        lock.translations = {
            file: lock.translations.get(file, digests) for file, digests in translations.items()
        }
    if recorded or accepted:
        write_lock(book, lock)
    stale = stale_translations(manuscript, lock)
    return Findings(build.faults, numbers, recordings, stale, recorded)


def _thai_page(book: Book, name: str) -> str:
    """The lock's name for a Thai page, given its path from here, from the book or from docs/."""
    pages = {file.resolve(): file for file in book.docs.rglob("*.th.md")}
    for start in (Path.cwd(), book.root, book.docs):
        if file := pages.get((start / name).resolve()):
            return file.relative_to(book.root).as_posix()
    known = (file.relative_to(book.root).as_posix() for file in pages.values())
    raise InputError(f"{name} is not a Thai page of the book. {choose_from(name, known)}")
