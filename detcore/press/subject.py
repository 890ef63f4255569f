"""What a book's subject may add to a build. The engine alone needs none of it."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass, field
from pathlib import Path

from detcore.book import Book
from detcore.press.catalogues.messages import Message


@dataclass(frozen=True)
class Supplies:
    """What a subject makes before the examples run."""

    pictures: dict[str, Path] = field(default_factory=dict)
    """Files by name, for `host.picture`. Each is published as `assets/pictures/NAME.webp`."""
    environment: dict[str, str] = field(default_factory=dict)
    """Variables for the processes that run the examples."""
    fingerprint: str = ""
    """Changes whenever the examples could see a difference."""
    differences: list[str] = field(default_factory=list)
    """What `detcore check` should list, and `--update` record."""


@dataclass(frozen=True)
class BrowserSupplies:
    disk: dict[str, Path] = field(default_factory=dict)
    """Files by their path below the book."""
    named_disks: dict[str, dict[str, Path]] = field(default_factory=dict)
    """More of those, which load for code that holds their name, or for a lab that asks."""
    on_demand: dict[str, Path] = field(default_factory=dict)
    """Binaries that load when they are used."""
    large: dict[str, Path] = field(default_factory=dict)
    """The same, but left out of a copy that a reader saves in the browser."""


@dataclass(frozen=True)
class Notice:
    """The licence of someone else's work in the site."""

    title: str
    text: str


class Subject:
    """A subject that adds nothing."""

    hosts = "detcore.press.live.hosts"
    """The module with the `NativeHost` and `BrowserHost` that labs are given."""
    build_only: tuple[str, ...] = (
        *("cli", "downloads", "handbook.plugin", "handbook.subject"),
        *("inference", "pixels", "samples", "scenes"),
    )
    """The parts of `detcore` that would not work in this book's browser."""
    folders: tuple[str, ...] = ()
    """Those of the book, besides `examples/`, that `for_browser` gives to a reader's code."""

    def prepare(self, book: Book, *, update: bool = False) -> Supplies:
        return Supplies()

    def for_browser(self, book: Book, supplies: Supplies, own: Collection[str]) -> BrowserSupplies:
        """`own` names the files below `docs/` that the book's code uses."""
        return BrowserSupplies()

    def notices(self, book: Book, supplies: Supplies) -> Iterable[Notice]:
        return ()

    def messages(self, book: Book) -> Iterable[Message]:
        """English for the book's catalogues that stands in data rather than in code."""
        return ()
