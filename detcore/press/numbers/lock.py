"""`numbers.lock`: every number and output that the book prints, as it was last accepted.

It is JSON with one value a line. It holds printed text only, never a raw float or a timing, so it
is the same on any machine. A later format must go on reading this one.
"""

import hashlib
import re
from collections.abc import Callable, Sequence
from pathlib import Path

import msgspec

from detcore.book import Book
from detcore.figures import plain_text
from detcore.press.faults import count_of
from detcore.press.memo import Memo
from detcore.press.pages.manuscript import Manuscript, Sheet
from detcore.press.pages.reading import TYPED, Page
from detcore.wording import InputError, localise

FORMAT = 1
LOCK_NAME = "numbers.lock"
_START_AGAIN = "Restore it from version control, or delete it and run `detcore check --update`."


class PageRecord(msgspec.Struct, omit_defaults=True):
    """Text by number key, lines of text by block, and the reason for each typed label."""

    numbers: dict[str, str] = {}
    outputs: dict[str, list[str]] = {}
    typed: dict[str, str] = {}


class Lock(msgspec.Struct):
    """`translations` has, for each Thai page, a digest of each English section it was made from."""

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
    partial = book.root / f".{LOCK_NAME}.partial"
    encoded = msgspec.json.encode(lock, order="deterministic")
    partial.write_bytes(msgspec.json.format(encoded, indent=1) + b"\n")
    partial.replace(lock_file(book))


def record_pages(manuscript: Manuscript, memo: Memo | None = None) -> dict[str, PageRecord]:
    lines = memo.remembering(_lines, list[str]) if memo else _lines
    records = {sheet.page.file: _record(sheet, lines) for sheet in manuscript.sheets.values()}
    return {file: record for file, record in records.items() if record != PageRecord()}


def record_translations(manuscript: Manuscript) -> dict[str, dict[str, str]]:
    pages = manuscript.pages
    return {
        page.file: _section_digests(pages[page.twin_path])
        for page in pages.values()
        if page.language == "th" and page.twin_path in pages
    }


def mention(manuscript: Manuscript, recording_differences: Sequence[str], memo: Memo) -> str:
    """One line for a plain build, which only mentions what `detcore check` would list."""
    try:
        lock = read_lock(manuscript.book)
    except InputError as error:
        return str(error)
    if lock is None:
        return ""
    now = record_pages(manuscript, memo)
    files = [sheet.page.file for sheet in manuscript.sheets.values()]
    changed = sum(now.get(file) != lock.pages.get(file) for file in files)
    translations = record_translations(manuscript).items()
    behind = sum(lock.translations.get(file, digests) != digests for file, digests in translations)
    counts = [
        (changed, "page", f"with numbers or outputs that differ from {LOCK_NAME}"),
        (len(recording_differences), "recording", "that the detectors no longer match"),
        (behind, "Thai page", "whose English has changed"),
    ]
    found = [f"{count_of(count, noun)} {how}" for count, noun, how in counts if count]
    return f"{'; '.join(found)}. `detcore check` lists them." if found else ""


def _record(sheet: Sheet, lines: Callable[[str], list[str]]) -> PageRecord:
    language = sheet.page.language
    outputs = {
        block: lines(localise(html, language)) for block, html in sheet.outputs.items() if html
    }
    typed = (TYPED.fullmatch(part.text) for part in sheet.page.of_kind("typed"))
    return PageRecord(
        {key: localise(number.text, language) for key, number in sheet.numbers.items()},
        outputs,
        {found["text"]: found["reason"] for found in typed if found},
    )


def _lines(output: str) -> list[str]:
    """The output's text, then a line with the labels of each drawing in it."""
    drawings = (re.findall(r"(?s)<text\b.*?</text>", svg) for svg in output.split("</svg>"))
    labels = (" | ".join(map(plain_text, texts)) for texts in drawings if texts)
    return [*plain_text(output).split("\n"), *(f"drawn: {line}" for line in labels)]


def _section_digests(english: Page) -> dict[str, str]:
    """Wrapping the lines anew changes no digest."""
    starts = [0, *(heading.start for heading in english.headings[1:])]
    names = ["top", *(f"#{heading.id}" for heading in english.headings[1:])]
    sections = (english.text[a:b] for a, b in zip(starts, [*starts[1:], None], strict=True))
    words = (re.sub(r"\s+", " ", section).strip().encode() for section in sections)
    return {
        name: hashlib.sha256(text).hexdigest()[:12] for name, text in zip(names, words, strict=True)
    }
