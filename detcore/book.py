"""Where a book's sources are: the one root through which all code finds them."""

import os
from dataclasses import dataclass
from pathlib import Path

BOOK_VARIABLE = "DETCORE_BOOK"
LARGE_MODELS_VARIABLE = "DETCORE_LARGE_MODELS"
PACKAGE = Path(__file__).resolve().parent
_CONFIG_NAMES = ("mkdocs.yml", "mkdocs.yaml")


@dataclass(frozen=True)
class Book:
    """A folder with a MkDocs configuration, pages in `docs_folder`, and code in `examples/`."""

    root: Path
    docs_folder: str = "docs"

    @property
    def config(self) -> Path:
        files = [self.root / name for name in _CONFIG_NAMES]
        return next(filter(Path.is_file, files), files[0])

    @property
    def docs(self) -> Path:
        return self.root / self.docs_folder

    @property
    def examples(self) -> Path:
        return self.root / "examples"

    @property
    def catalogues(self) -> Path:
        return self.examples / "locale"

    @property
    def engine_catalogues(self) -> Path:
        """The book's own translations of `detcore`'s words, for a language that it lacks."""
        return self.catalogues / "detcore"

    @property
    def models(self) -> Path:
        return self.root / "models"

    @property
    def is_installed(self) -> bool:
        """Whether this is the copy inside an installed `detcore`, where nothing may be written."""
        return self.root.resolve().is_relative_to(PACKAGE)

    def environment(self) -> dict[str, str]:
        """What makes this the current book in another process."""
        return {BOOK_VARIABLE: self.root.as_posix(), f"{BOOK_VARIABLE}_DOCS": self.docs_folder}


def wants_large_models() -> bool:
    """Whether this build may download large models, as `--large-models` asks."""
    return bool(os.environ.get(LARGE_MODELS_VARIABLE))


def packaged_book() -> Book:
    """The handbook that came with this `detcore`: inside the wheel, or round a checkout."""
    inside_wheel = PACKAGE / "book_sources"
    return Book(inside_wheel if inside_wheel.is_dir() else PACKAGE.parent)


def nearest_book() -> Book | None:
    """The book named by `DETCORE_BOOK`, else the one in this folder."""
    if named := os.environ.get(BOOK_VARIABLE):
        return Book(Path(named), os.environ.get(f"{BOOK_VARIABLE}_DOCS", "docs"))
    here = Book(Path.cwd())
    return here if here.config.is_file() else None


def current_book() -> Book:
    return nearest_book() or packaged_book()


def models_book(book: Book | None = None) -> Book:
    """This book, or the current one, if it has recordings of its own; else the packaged one."""
    book = book or current_book()
    return book if (book.models / "recordings" / "recorded.toml").is_file() else packaged_book()
