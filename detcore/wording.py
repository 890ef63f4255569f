"""Words in the reader's language. Code holds English, and gettext catalogues hold the rest.

`t` gives an ordinary string in the language now in force: the page's in a book, `--lang` in a
command, and otherwise English. A message that no catalogue has stays English.
"""

import gettext
import html
import io
import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache, lru_cache, partial
from pathlib import Path

from detcore.book import BOOK_VARIABLE, Book

ENGLISH = "en"
LANGUAGE_VARIABLE = "DETCORE_LANGUAGE"
OWN_CATALOGUES = Path(__file__).with_name("locale")

_language: ContextVar[str | None] = ContextVar("language", default=None)
_books: list[Book] = []


def t(message: str, /, **fields: object) -> str:
    """`message` in the reader's language, with `fields` put in as `str.format` does.

    >>> with speaking("th"):
    ...     t("{count:,} more", count=1917) != "1,917 more"
    True
    """
    if isinstance(message, Phrase):
        return message.reword()
    return _filled(_translations().gettext(message), fields)


def plural(one: str, several: str, count: int, /, **fields: object) -> str:
    """The form that suits `count`, which is also the field `{count}`.

    >>> plural("{count} apple", "{count} apples", 2)
    '2 apples'
    """
    return _filled(_translations().ngettext(one, several, count), {"count": count, **fields})


def t_as(meaning: str, message: str, /, **fields: object) -> str:
    """`t` for English with two meanings. `meaning` tells the translator which one this is."""
    return _filled(_translations().pgettext(meaning, message), fields)


def listed_as(meaning: str, *messages: str) -> tuple[str, ...]:
    """Puts into the catalogues messages that reach `t_as` only as data, such as class names."""
    return messages


class Phrase(str):
    """Text that can be worded again in another language, by `t` or `localise`."""

    reword: Callable[[], str]

    @classmethod
    def of(cls, word: Callable[[], str]) -> "Phrase":
        phrase = cls(word())
        phrase.reword = word
        return phrase


def later(message: str, /, **fields: object) -> Phrase:
    """English for now, for a constant or a note that is kept. Pass it to `t` to show it."""
    with speaking(ENGLISH):
        return Phrase.of(partial(t, message, **fields))


def localise(text: str, language: str) -> str:
    """A message, or a phrase such as `detcore.report.as_text` gives, in `language`."""
    with speaking(language):
        return t(text)


def language() -> str:
    """The code of the language in force, such as `en`."""
    return _language.get() or os.environ.get(LANGUAGE_VARIABLE, ENGLISH)


@contextmanager
def speaking(code: str | None) -> Iterator[None]:
    """Within this, words are in that language. None leaves it as it is."""
    token = _language.set(code or language())
    try:
        yield
    finally:
        _language.reset(token)


def own_languages() -> list[str]:
    """The languages in which `detcore` has words of its own."""
    return [ENGLISH, *sorted(file.stem for file in OWN_CATALOGUES.glob("*.po"))]


def catalogue_files(book: Book | None, code: str) -> list[Path]:
    """Where a language's words may be. The first catalogue that has a message gives it."""
    folders = [book.catalogues, book.engine_catalogues] if book else []
    return [folder / f"{code}.po" for folder in [*folders, OWN_CATALOGUES]]


def use_catalogues_of(book: Book) -> None:
    """For the process that builds a book, and may go on to build it again after an edit."""
    _books[:] = [book]
    _read_catalogues.cache_clear()


@lru_cache(maxsize=16)
def compiled(catalogue: bytes) -> bytes:
    """A `.po` file as gettext reads it, without its empty and outdated entries."""
    from babel.messages import mofile, pofile

    entries = pofile.read_po(io.StringIO(catalogue.decode("utf-8-sig", "replace")))
    mofile.write_mo(written := io.BytesIO(), entries)
    return written.getvalue()


def escape(text: object) -> str:
    """Text made safe for HTML and SVG, in content or in a quoted attribute."""
    return html.escape(str(text))


def not_defined() -> str:
    return t("not defined")


def nothing_detected(min_score: float) -> str:
    """The only wording for an empty result: a detector cannot show that nothing is there.

    >>> nothing_detected(0.3)
    'nothing detected at 30% or above'
    """
    level = f"{min_score * 100:g}%"
    return Phrase.of(lambda: t("nothing detected at {level} or above", level=level))


class InputError(ValueError):
    """Something the user gave us is wrong. The message names the file, the place and the mend."""


def _filled(text: str, fields: dict[str, object]) -> str:
    worded = {name: t(one) if isinstance(one, Phrase) else one for name, one in fields.items()}
    return text.format_map(worded) if fields else text


def _translations() -> gettext.NullTranslations:
    return _read_catalogues(language())


@cache
def _read_catalogues(code: str) -> gettext.NullTranslations:
    named = os.environ.get(BOOK_VARIABLE)
    book = _books[0] if _books else Book(Path(named)) if named else None
    found = gettext.NullTranslations()
    for file in catalogue_files(book, code) if code != ENGLISH else ():
        if file.is_file():
            content = compiled(file.read_bytes())
        elif file.with_suffix(".mo").is_file():  # as the browser gets it, which has no Babel
            content = file.with_suffix(".mo").read_bytes()
        else:
            continue
        found.add_fallback(gettext.GNUTranslations(io.BytesIO(content)))
    return found
