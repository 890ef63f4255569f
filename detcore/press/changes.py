"""Tell which pages a preview must write again, and whether the book's other sources moved."""

import os
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path

from detcore.book import PACKAGE, Book
from detcore.press.pages.manuscript import Manuscript
from detcore.press.pages.reading import FRONT_MATTER
from detcore.press.site.built import BuiltPage

Stamp = dict[str, tuple[int, int]]


def watched_paths(book: Book) -> list[Path]:
    """Everything whose edit calls for a rebuild, `detcore` itself included."""
    paths = [book.config, book.docs, book.examples, book.models, book.root / "overrides", PACKAGE]
    return [path for path in paths if path.exists()]


def stamp(paths: Iterable[Path]) -> Stamp:
    """The time and size of each file in or below `paths`."""
    found = {}
    for file in (file for path in paths for file in _files(str(path))):
        try:
            status = os.stat(file)  # noqa: PTH116 (a Path for each file would take longer than this)
        except OSError:
            continue  # an editor's own file, which is gone already
        found[file] = (status.st_mtime_ns, status.st_size)
    return found


def frame(manuscript: Manuscript, sources: Stamp) -> object:
    """All that every page depends on: the settings, the theme, and the other pages' titles."""
    book = manuscript.settings.book
    everywhere = (str(book.config), str(book.root / "overrides"), str(PACKAGE / "press"))
    titles = []
    for path, page in manuscript.pages.items():
        top, sheet = FRONT_MATTER.match(page.text), manuscript.sheets.get(path)
        end = max([top.end() if top else 0, *(heading.end for heading in page.headings[:1])])
        keys = {part.text for part in page.of_kind("number") if part.start < end}
        numbers = [
            sheet.numbers[key].text for key in sorted(keys) if sheet and key in sheet.numbers
        ]
        titles.append((page.text[:end], numbers, page.role, "{{ sources" in page.text))
    return (
        {file: state for file, state in sources.items() if file.startswith(everywhere)},
        sorted(file for file in sources if file.startswith(str(book.docs))),
        titles,
        manuscript.sources,
    )


def outdated(
    built: Mapping[str, BuiltPage], now: Manuscript, before: Manuscript, also: Iterable[str]
) -> list[str]:
    """The files of the site whose page has changed, or is one of the sources named in `also`."""
    named = set(also)
    paths = {
        path
        for path, page in now.pages.items()
        if now.sheets.get(path, page) != before.sheets.get(path, before.pages[path])
        or page.file in named
    }
    # A `[text][name]` link is resolved only against what mkdocstrings writes in the same build.
    if any("][" in now.pages[path].text or ":::" in now.pages[path].text for path in paths):
        paths |= {path for path, page in now.pages.items() if "\n:::" in page.text}
    return [place for place, one in built.items() if one.page is None or one.page.path in paths]


def _files(path: str) -> Iterator[str]:
    if not os.path.isdir(path):  # noqa: PTH112
        yield path
    for folder, subfolders, names in os.walk(path):
        subfolders[:] = [name for name in subfolders if not name.startswith((".", "__pycache__"))]
        yield from (os.path.join(folder, name) for name in names if name[0] != ".")  # noqa: PTH118
