"""The book's own part of the browser's disk, in three layers that change at different rates."""

from codecs import BOM_UTF8
from collections.abc import Collection, Iterable, Mapping
from pathlib import Path, PurePosixPath

from detcore.book import PACKAGE
from detcore.downloads import content_key
from detcore.press.runtime.bytecode import byte_compile, compiler_key
from detcore.press.runtime.contents import is_in_browser
from detcore.press.runtime.payloads import Payload, archive, archive_payload, payload
from detcore.press.runtime.words import compiled_catalogues
from detcore.press.settings import Settings
from detcore.press.subject import BrowserSupplies


def book_payloads(
    settings: Settings, own: Collection[str], subjects: BrowserSupplies
) -> dict[str, Payload]:
    book = settings.book
    # Examples stay source: each is compiled when it is used, so a broken one fails alone.
    examples = _named(
        book.root, (path for path in book.examples.rglob("*") if path.suffix != ".po")
    )
    examples |= compiled_catalogues(book, settings.languages.codes)
    files = {f"{book.docs_folder}/{name}": book.docs / name for name in own}
    return {
        "detcore": _library_payload(settings.subject.build_only),
        "examples": archive_payload("examples", _read(examples)),
        "files": archive_payload("files", _read({**files, **subjects.disk})),
        **{
            f"files-{name}": archive_payload(f"files-{name}", _read(disk))
            for name, disk in subjects.named_disks.items()
        },
    }


def _library_payload(build_only: Collection[str]) -> Payload:
    """The `detcore` that is running this build, with bytecode beside the source."""
    parts = (part for part in PACKAGE.iterdir() if part.name != "book_sources")
    paths = (path for part in parts for path in (part, *part.rglob("*")))
    named = _named(PACKAGE.parent, (path for path in paths if path.suffix in (".py", ".css")))
    sources = _read(
        {
            name: path
            for name, path in named.items()
            if is_in_browser(name.rpartition(".")[0].replace("/", "."), build_only)
        }
    )

    def with_bytecode() -> bytes:
        compiled = byte_compile(sources)
        bytecode = {_cached_name(name): compiled[name] for name in compiled.keys() - sources.keys()}
        return archive(sources | bytecode)

    key = content_key(archive(sources), compiler_key(), Path(__file__))
    return payload("detcore", key, with_bytecode)


def _cached_name(name: str) -> str:
    path = PurePosixPath(name)
    return f"{path.parent}/__pycache__/{path.stem}.cpython-314.pyc"


def _named(root: Path, paths: Iterable[Path]) -> dict[str, Path]:
    """Files by their path from `root`. Caches and hidden files are not part of the book."""
    names = {path: path.relative_to(root) for path in paths if path.is_file()}
    return {
        name.as_posix(): path
        for path, name in names.items()
        if not any(part.startswith(".") or part == "__pycache__" for part in name.parts)
    }


def _read(files: Mapping[str, Path]) -> dict[str, bytes]:
    return {f"book/{name}": _content(path) for name, path in files.items()}


def _content(path: Path) -> bytes:
    """A script is the same in the browser however its author's editor saved it."""
    content = path.read_bytes()
    is_script = path.suffix == ".py"
    return content.removeprefix(BOM_UTF8).replace(b"\r\n", b"\n") if is_script else content
