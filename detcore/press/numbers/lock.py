"""`numbers.lock`: every number and output that the book prints, as it was last accepted.

It is JSON with one value a line. It holds printed text only, never a raw float or a timing, so it
is the same on any machine. A later format must go on reading this one.
"""

import hashlib
from pathlib import Path

import msgspec

from detcore.book import Book
from detcore.own_files import write_whole
from detcore.press.pages.gathering import UNTRANSLATED
from detcore.press.pages.manuscript import Manuscript, Sheet
from detcore.press.pages.reading import TYPED, Page
from detcore.wording import InputError

FORMAT = 1
LOCK_NAME = "numbers.lock"
_START_AGAIN = "Restore it from version control, or delete it and run `detcore check --update`."


class PageRecord(msgspec.Struct, omit_defaults=True):
    """Text by number key, lines of text by block, and the reason for each typed label."""

    numbers: dict[str, str] = {}
    outputs: dict[str, list[str]] = {}
    typed: dict[str, str] = {}


class Lock(msgspec.Struct):
    """`translations` has, for each translated page, a digest of each section of its original."""

    format: int = FORMAT
    pages: dict[str, PageRecord] = {}
    translations: dict[str, dict[str, str]] = {}


class _Versioned(msgspec.Struct):
    format: int


def lock_file(book: Book) -> Path:
    return book.root / LOCK_NAME


def read_lock(book: Book) -> Lock | None:
    file = lock_file(book)
    if not file.exists():
        return None
    try:
        text = file.read_text(encoding="utf-8-sig")
        if (found := msgspec.json.decode(text, type=_Versioned).format) != FORMAT:
            raise InputError(
                f"{file} has format {found}; this detcore reads format {FORMAT}. Update detcore."
            )
        return msgspec.json.decode(text, type=Lock)
    except (msgspec.DecodeError, UnicodeDecodeError) as error:
        raise InputError(f"{file} is damaged: {error}. {_START_AGAIN}") from None


def write_lock(book: Book, lock: Lock) -> None:
    encoded = msgspec.json.encode(lock, order="deterministic")
    write_whole(lock_file(book), msgspec.json.format(encoded, indent=1) + b"\n")


def record_pages(manuscript: Manuscript) -> dict[str, PageRecord]:
    records = {sheet.page.file: _record(sheet) for sheet in manuscript.sheets.values()}
    return {file: record for file, record in records.items() if record != PageRecord()}


def record_translations(manuscript: Manuscript) -> dict[str, dict[str, str]]:
    original = manuscript.settings.languages.original
    return {
        sheet.page.file: _section_digests(editions[original].page)
        for editions in manuscript.editions()
        for language, sheet in editions.items()
        if language != original and original in editions
    }


def _record(sheet: Sheet) -> PageRecord:
    typed = (TYPED.fullmatch(part.text) for part in sheet.page.of_kind("typed"))
    return PageRecord(
        {key: number.text for key, number in sheet.numbers.items()},
        {block: shown.lines for block, shown in sheet.outputs.items() if shown.html},
        {found["text"]: found["reason"] for found in typed if found},
    )


def _section_digests(original: Page) -> dict[str, str]:
    """Wrapping the lines anew changes no digest, nor does marking another language as missing."""
    starts = [0, *(heading.start for heading in original.headings[1:])]
    names = ["top", *(f"#{heading.id}" for heading in original.headings[1:])]
    sections = [original.text[a:b] for a, b in zip(starts, [*starts[1:], None], strict=True)]
    sections[0] = UNTRANSLATED.sub("", sections[0]).removeprefix("---\n---\n")
    words = (" ".join(section.split()).encode() for section in sections)
    return {
        name: hashlib.sha256(text).hexdigest()[:12] for name, text in zip(names, words, strict=True)
    }
