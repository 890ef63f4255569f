"""A book's catalogues as a whole: which there are, what each must hold, and updating them."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

from detcore.book import PACKAGE, Book
from detcore.press.catalogues.messages import Found, Message, messages_under
from detcore.press.faults import Fault
from detcore.wording import ENGLISH, OWN_CATALOGUES, own_languages


@dataclass(frozen=True)
class _Catalogue:
    path: Path
    messages: list[Message]
    may_have_gaps: bool = False


@dataclass(frozen=True)
class Survey:
    """`elsewhere` is the English outside `examples/`.

    `excused` has, for each language, the files that only its untranslated pages use.
    """

    languages: list[str]
    elsewhere: list[Message]
    excused: dict[str, list[str]]

    def faults(self, book: Book) -> list[Fault]:
        from detcore.press.catalogues.po_files import catalogue_faults

        found: list[Fault] = []
        for one in self._catalogues(book, found):
            name = one.path.relative_to(book.root).as_posix()
            everything = {message.file for message in one.messages}
            excused = everything if one.may_have_gaps else self.excused.get(one.path.stem, [])
            found += catalogue_faults(one.path, name, one.messages, excused)
        return found

    def update(self, book: Book, *, engine: bool = False) -> tuple[dict[Path, int], list[Fault]]:
        """How many entries of each catalogue still need a translator, and what is wrong in code.

        `engine` starts a catalogue of `detcore`'s own words for each language that it lacks.
        """
        from detcore.press.catalogues.po_files import update_catalogue

        faults: list[Fault] = []
        catalogues = list(self._catalogues(book, faults, engine))
        if faults:
            return {}, faults
        return {one.path: update_catalogue(one.path, one.messages) for one in catalogues}, []

    def _catalogues(
        self, book: Book, faults: list[Fault], engine: bool = False
    ) -> Iterator[_Catalogue]:
        def messages(found: Iterable[Found]) -> list[Message]:
            found = list(found)
            faults.extend(one for one in found if isinstance(one, Fault))
            return [one for one in found if isinstance(one, Message)]

        books_own = [*messages(messages_under(book.examples, book.root)), *self.elsewhere]
        engines: list[tuple[Path, bool]] = []
        for code in self.languages:
            if code == ENGLISH:
                continue
            if books_own or (book.catalogues / f"{code}.po").is_file():
                yield _Catalogue(book.catalogues / f"{code}.po", books_own)
            added = book.engine_catalogues / f"{code}.po"
            if added.is_file() or (engine and code not in own_languages()):
                engines.append((added, True))
        if PACKAGE.parent == book.root:  # a clone, whose library is the author's to edit too
            engines += [(path, False) for path in sorted(OWN_CATALOGUES.glob("*.po"))]
        detcores = messages(messages_under(PACKAGE, PACKAGE.parent)) if engines else []
        yield from (_Catalogue(path, detcores, may_have_gaps) for path, may_have_gaps in engines)
