"""The book's own part of the browser's disk, in three layers that change at different rates."""

from collections.abc import Iterable
from pathlib import Path, PurePosixPath

import detcore
from detcore.book import Book
from detcore.downloads import content_key
from detcore.press.runtime.bytecode import byte_compile, compiler_key
from detcore.press.runtime.payloads import Payload, archive, archive_payload, payload

_NATIVE_PARTS = {"book_sources", "cli", "downloads", "handbook", "inference", "scenes"}
_SAMPLE_SUFFIXES = {".csv", ".json", ".toml"}


def book_payloads(book: Book, recordings: Path) -> dict[str, Payload]:
    described = (path for path in book.models.rglob("*") if path.suffix in _SAMPLE_SUFFIXES)
    samples = _read(book.models, described, "book/models") | _read(
        recordings, recordings.rglob("*"), "book/models/recordings"
    )
    # Examples stay source: each is compiled when it is used, so a broken one fails alone.
    examples = _read(book.examples, book.examples.rglob("*"), "book/examples")
    return {
        "detcore": _library_payload(book),
        "examples": archive_payload("examples", examples),
        "samples": archive_payload("samples", samples),
    }


def _library_payload(book: Book) -> Payload:
    """The `detcore` that is running this build, with bytecode beside the source."""
    package = Path(detcore.__file__).parent
    parts = (path for path in package.iterdir() if path.name not in _NATIVE_PARTS)
    paths = (path for part in parts for path in (part, *part.rglob("*")))
    sources = _read(package, paths, "book/detcore")

    def with_bytecode() -> bytes:
        compiled = byte_compile(book, sources)
        bytecode = {_cached_name(name): compiled[name] for name in compiled.keys() - sources.keys()}
        return archive(sources | bytecode)

    key = content_key(archive(sources), compiler_key(book), Path(__file__))
    return payload("detcore", key, with_bytecode)


def _cached_name(name: str) -> str:
    path = PurePosixPath(name)
    return f"{path.parent}/__pycache__/{path.stem}.cpython-314.pyc"


def _read(folder: Path, paths: Iterable[Path], place: str) -> dict[str, bytes]:
    """Files by their path in the browser. Caches and hidden files are not part of the book."""
    names = {path: path.relative_to(folder) for path in paths if path.is_file()}
    return {
        f"{place}/{name.as_posix()}": path.read_bytes()
        for path, name in names.items()
        if not any(part.startswith(".") or part == "__pycache__" for part in name.parts)
    }
