"""Every file that the runtime adds to a site. Each is cached by what it is made from."""

import json
from collections.abc import Collection, Mapping
from pathlib import Path

from detcore.book import Book
from detcore.downloads import cached_file, content_key, node_modules
from detcore.press.live.hosts import HOSTS_VARIABLE
from detcore.press.runtime.book_code import book_payloads
from detcore.press.runtime.interpreter import interpreter_payloads
from detcore.press.runtime.payloads import LARGE, Payload, file_payload
from detcore.press.runtime.scripts import SHELL, WORKER, bundled_scripts
from detcore.press.runtime.words import shell_words
from detcore.press.settings import Settings
from detcore.press.subject import Supplies

# Our name: the npm package, and its file for the script that we use.
FONTS = {
    "inter": ("inter", "latin-wght-normal"),
    "jetbrains-mono": ("jetbrains-mono", "latin-wght-normal"),
    "noto-sans-thai": ("noto-sans-thai", "thai-wght-normal"),
    "source-serif": ("source-serif-4", "latin-wght-normal"),
    "source-serif-italic": ("source-serif-4", "latin-wght-italic"),
}


def runtime_files(
    settings: Settings, supplies: Supplies, own: Collection[str] | None
) -> dict[str, Path]:
    """Where each file goes in the site, and where it lies now. Treat the files as read-only.

    `own` names the files below `docs/` that the book's code uses. A book with no code gives None,
    and gets no Python.
    """
    scripts = bundled_scripts()
    worker = scripts.pop(WORKER)
    payloads: dict[str, Payload] = {}
    if own is not None:
        subjects = settings.subject.for_browser(settings.book, supplies, own)
        # From disk a page may show a picture but not read its pixels, so labs get it this way too.
        pictures = {f"picture-{name}": file for name, file in supplies.pictures.items()}
        files = {"worker": worker, **subjects.on_demand, **pictures}
        payloads = {name: file_payload(name, file) for name, file in files.items()}
        payloads |= {name: file_payload(LARGE + name, one) for name, one in subjects.large.items()}
        payloads |= interpreter_payloads() | book_payloads(settings, own, subjects)
    scripts["shell"] = _with_details(scripts["shell"], settings, payloads)
    return {
        **{f"assets/{name}.js": script for name, script in scripts.items()},
        **{place: file for payload in payloads.values() for place, file in payload.parts.items()},
    }


def font_files() -> dict[str, Path]:
    fonts = node_modules(SHELL) / "@fontsource-variable"
    return {
        f"assets/fonts/{name}.woff2": fonts / package / "files" / f"{package}-{kind}.woff2"
        for name, (package, kind) in FONTS.items()
    }


def _with_details(shell: Path, settings: Settings, payloads: Mapping[str, Payload]) -> Path:
    """The shell, below what `shell/book.ts` says that it is told about its book."""
    in_browser = Book(Path("/book"), settings.book.docs_folder)
    environment = in_browser.environment() | {HOSTS_VARIABLE: settings.subject.hosts}
    manifest = {
        name: {"parts": list(one.parts), "bytes": one.size, "unpackedBytes": one.unpacked_size}
        for name, one in sorted(payloads.items())
    }
    details = {"name": settings.name, "environment": environment, "payloads": manifest}
    words = shell_words(settings.book, settings.languages.codes)
    script = f"var BOOK={json.dumps(details)},WORDS={words};\n".encode() + shell.read_bytes()
    return cached_file("shell.js", content_key(script), lambda path: path.write_bytes(script))
