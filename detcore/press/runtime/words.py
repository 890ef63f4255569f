"""The catalogues as the browser gets them: compiled for Python, and a script for the shell."""

import gettext
import io
import json
from collections.abc import Sequence
from pathlib import Path

from detcore.book import PACKAGE, Book
from detcore.downloads import cached_file, content_key
from detcore.press.catalogues.messages import Message, messages_under
from detcore.press.runtime.scripts import SHELL
from detcore.wording import ENGLISH, catalogue_files, compiled


def compiled_catalogues(book: Book, languages: Sequence[str]) -> dict[str, Path]:
    """`.mo` files by their path below the book, in which `detcore` lies in the browser."""
    return {
        file.with_suffix(".mo")
        .relative_to(book.root if file.is_relative_to(book.examples) else PACKAGE.parent)
        .as_posix(): _compiled(file)
        for code in languages
        for file in _catalogues(book, code)
    }


def shell_words(book: Book, languages: Sequence[str]) -> str:
    """JavaScript for what `shell/wording.ts` calls `WORDS`."""
    files = {code: _catalogues(book, code) for code in languages}

    def write(path: Path) -> None:
        messages = [one for one in messages_under(SHELL, SHELL) if isinstance(one, Message)]
        entries = (
            f"{json.dumps(code)}:{_entries(found, messages)}" for code, found in files.items()
        )
        path.write_text(f"{{{','.join(entries)}}}", encoding="ascii")

    parts = [repr([(code, len(found)) for code, found in files.items()])]
    key = content_key(
        SHELL, Path(__file__), *parts, *(file for found in files.values() for file in found)
    )
    return cached_file("shell-words.js", key, write).read_text(encoding="ascii")


def _catalogues(book: Book, code: str) -> list[Path]:
    return [file for file in catalogue_files(book, code) if code != ENGLISH and file.is_file()]


def _compiled(file: Path) -> Path:
    return cached_file(
        "catalogue.mo",
        content_key(file),
        lambda path: path.write_bytes(compiled(file.read_bytes())),
    )


def _entries(files: list[Path], messages: list[Message]) -> str:
    """A plural is given as the form for each count up to 199, after which the rules repeat."""
    words = gettext.NullTranslations()
    for file in files:
        words.add_fallback(gettext.GNUTranslations(io.BytesIO(_compiled(file).read_bytes())))
    entries: dict[str, object] = {}
    for one in messages:
        if one.several:
            each = [words.ngettext(one.english, one.several, count) for count in range(200)]
            forms = list(dict.fromkeys(each))
            entries[one.english] = [forms, "".join(str(forms.index(form)) for form in each)]
        elif (worded := words.gettext(one.english)) != one.english:
            entries[one.english] = worded
    return json.dumps(entries)
