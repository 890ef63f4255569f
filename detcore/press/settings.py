"""What `mkdocs.yml` says about a book, and what a command asks of one build."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from pathspec import GitIgnoreSpec

from detcore.book import Book
from detcore.press.languages import Languages
from detcore.press.subject import Subject


@dataclass(frozen=True)
class Settings:
    """The plugin's options are described in docs/contributing/own-book.md.

    A whole site on Material `has_theme`: the book's own type, header and search.
    """

    book: Book
    languages: Languages = field(default_factory=Languages)
    subject: Subject = field(default_factory=Subject, compare=False)
    name: str = "book"
    whole_site: bool = True
    has_theme: bool = True
    manual: tuple[str, ...] = ()
    time_limit: float = 60
    excluded: "GitIgnoreSpec | None" = field(default=None, compare=False)

    def publishes(self, name: str) -> bool:
        """Whether the site has this file, given its path below `docs/`."""
        return "/." not in f"/{name}" and not (self.excluded and self.excluded.match_file(name))


@dataclass(frozen=True)
class Options:
    """A `draft` shows its faults as a banner, and may be of `only` some pages.

    A `staged` build is one whose caller publishes it, so it can go on and find every fault.
    A `preview` is served while the author writes, and with `dirty` keeps its unchanged pages.
    """

    draft: bool = False
    only: Sequence[str] = ()
    staged: bool = False
    preview: bool = False
    dirty: bool = False
