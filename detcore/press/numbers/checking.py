"""Rebuild the book out of sight, compare it with `numbers.lock`, and record what is accepted."""

import tempfile
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from detcore.book import Book
from detcore.press.faults import Fault, choose_from
from detcore.press.numbers import differences
from detcore.press.numbers.lock import (
    Lock,
    read_lock,
    record_pages,
    record_translations,
    write_lock,
)
from detcore.press.pages.manuscript import Manuscript
from detcore.press.running import run_build
from detcore.press.settings import Options
from detcore.wording import InputError


@dataclass(frozen=True)
class Findings:
    """`numbers` and `recordings` are what differed, whether or not they are now `recorded`.

    `untranslated` pages are marked as such by their author, so they fail no check.
    """

    faults: list[Fault]
    numbers: list[str]
    recordings: list[str]
    translations: list[str]
    untranslated: list[str]
    recorded: bool

    @property
    def is_clean(self) -> bool:
        moved = (self.numbers or self.recordings) and not self.recorded
        return not (self.faults or self.translations or moved)


def check_book(
    book: Book, *, update: bool = False, accept: Sequence[str] = (), only: Sequence[str] = ()
) -> Findings:
    """`update` records numbers and recordings, unless there are faults.

    `accept` names translations that are up to date. `only` keeps all of this to some pages.
    """
    lock = read_lock(book) or Lock()
    with tempfile.TemporaryDirectory(prefix="detcore-") as folder:
        build = run_build(book, Path(folder), Options(only=only))
    manuscript = build.manuscript
    recordings = [] if only else build.supplies.differences
    numbers = differences.number_differences(manuscript, lock, in_full=bool(only))
    translations = record_translations(manuscript)
    accepted = [_translation(build.settings.book, name, list(translations)) for name in accept]
    lock.translations |= {file: translations[file] for file in accepted}
    recorded = update and not build.faults
    if recorded:
        if recordings:
            build.settings.subject.prepare(build.settings.book, update=True)
        _record(manuscript, lock, keeps_others=bool(only))
    if recorded or accepted:
        write_lock(book, lock)
    stale = differences.stale_translations(manuscript, lock)
    untranslated = differences.untranslated_pages(manuscript)
    return Findings(build.faults, numbers, recordings, stale, untranslated, recorded)


def _record(manuscript: Manuscript, lock: Lock, *, keeps_others: bool) -> None:
    """A translation that is set aside keeps its record, to be compared when it comes back."""
    folder = manuscript.settings.book.docs_folder
    built = {sheet.page.file for sheet in manuscript.sheets.values()}
    present = {f"{folder}/{path}" for path in [*manuscript.pages, *manuscript.set_aside]}
    present |= {*lock.pages, *lock.translations} if keeps_others else set()
    lock.pages = {file: record for file, record in lock.pages.items() if file in present - built}
    lock.pages |= record_pages(manuscript)
    kept = {file: digests for file, digests in lock.translations.items() if file in present}
    lock.translations = record_translations(manuscript) | kept


def _translation(book: Book, name: str, known: list[str]) -> str:
    """The lock's name for a translation, given its path from here, from the book or from docs/."""
    files = {(book.root / file).resolve(): file for file in known}
    for start in (Path.cwd(), book.root, book.docs):
        if file := files.get((start / name).resolve()):
            return file
    raise InputError(f"{name} is not a translated page of the book. {choose_from(name, known)}")
