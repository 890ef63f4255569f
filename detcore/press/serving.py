"""Serve a draft that rebuilds as the author works, or a built copy to a classroom."""

import functools
import logging
import socket
import subprocess
import sys
import tempfile
from collections.abc import Sequence
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any

from mkdocs.livereload import LiveReloadServer

from detcore.book import Book
from detcore.press.execution.inputs import PACKAGE
from detcore.press.faults import Fault, banner
from detcore.press.site.staging import MARKER
from detcore.wording import InputError

# Python asks the Windows registry, which often calls a script `text/plain`. Browsers refuse that.
MEDIA_TYPES = {
    ".css": "text/css; charset=utf-8",
    ".html": "text/html; charset=utf-8",
    ".js": "text/javascript; charset=utf-8",
    ".json": "application/json",
    ".mjs": "text/javascript; charset=utf-8",
    ".png": "image/png",
    ".svg": "image/svg+xml",
    ".wasm": "application/wasm",
    ".webp": "image/webp",
    ".woff2": "font/woff2",
}

log = logging.getLogger("mkdocs.detcore")


def watched_paths(book: Book) -> list[Path]:
    """Everything whose edit calls for a rebuild, `detcore` itself included."""
    paths = [book.config, book.docs, book.examples, book.models, book.overrides, PACKAGE]
    return [path for path in paths if path.exists()]


def serve_draft(book: Book, host: str, port: int, only: Sequence[str]) -> None:
    """Rebuild on every save until interrupted. Each build is a new process, so none is stale."""
    with tempfile.TemporaryDirectory(prefix="detcore-") as folder:
        site = Path(folder, "site")
        rebuild = functools.partial(_rebuild, book, site, only)
        server = LiveReloadServer(rebuild, host, port, str(site))
        server.error_handler = lambda code: _page_for_error(site, code)
        _refuse_unusable_address(host, port)
        for path in watched_paths(book):
            server.watch(str(path))
        server.observer.start()  # before the first build, so that a save during it is not missed
        server.observer.start = lambda: None  # type: ignore[method-assign]
        try:
            rebuild()
            server.serve()  # type: ignore[no-untyped-call]
        finally:
            server.shutdown()


def _rebuild(book: Book, site: Path, only: Sequence[str]) -> None:
    command = [sys.executable, "-B", "-P", "-m", "detcore", "build", "--draft"]
    command += [f"--site-dir={site}", *(f"--only={word}" for word in only)]
    said = []
    with subprocess.Popen(
        command, cwd=book.root, stderr=subprocess.PIPE, encoding="utf-8", errors="replace"
    ) as build:
        for line in build.stderr or ():
            said.append(line)
            print(line, end="", file=sys.stderr)
    if build.returncode:
        _show_broken_build(site, "".join(said[-40:]))


def _show_broken_build(site: Path, message: str) -> None:
    """No draft could be made, so every page shows why until the next save."""
    fault = Fault("build", 1, "The build itself failed.", "Mend this, and save.", message)
    page = f'<!doctype html><meta charset="utf-8"><body>{banner([fault], "build")}</body>'
    pages = [file.relative_to(site) for file in site.rglob("*.html")] or [Path("index.html")]
    site.mkdir(exist_ok=True)
    (site / MARKER).touch()
    for name in pages:
        (site / name).write_bytes(page.encode())


def _page_for_error(site: Path, code: int) -> bytes | None:
    page = site / f"{code}.html"
    return page.read_bytes() if page.is_file() else None


def _family(host: str) -> socket.AddressFamily:
    return socket.AF_INET6 if ":" in host else socket.AF_INET


def _refuse_unusable_address(host: str, port: int) -> None:
    try:
        socket.create_server((host, port), family=_family(host)).close()
    except (OSError, OverflowError) as error:
        raise InputError(
            f"Cannot serve on {host}, port {port}: {error}. Choose another with --host or --port."
        ) from None


class _BuiltSiteHandler(SimpleHTTPRequestHandler):
    """Only the site's own files: no listings, and nothing hidden such as a `.git`."""

    extensions_map = MEDIA_TYPES
    protocol_version = "HTTP/1.1"
    timeout = 60

    def send_head(self) -> Any:
        path = Path(self.translate_path(self.path))
        is_hidden = any(part.startswith(".") for part in path.relative_to(self.directory).parts)
        if is_hidden or (path.is_dir() and not (path / "index.html").is_file()):
            return self.send_error(404)
        return super().send_head()

    def end_headers(self) -> None:
        self.send_header("Cache-Control", "no-cache")  # kept, but checked: a new copy shows at once
        super().end_headers()

    def log_message(self, format: str, *args: Any) -> None:
        log.debug(format, *args)


def built_site_server(site: Path, host: str, port: int) -> ThreadingHTTPServer:
    """A server for a built site, bound and ready for `serve_forever`."""
    if not (site / "index.html").is_file():
        raise InputError(
            f"{site} has no index.html. Run `detcore build`, or name the unzipped copy."
        )
    _refuse_unusable_address(host, port)

    class Server(ThreadingHTTPServer):
        address_family = _family(host)
        request_queue_size = 256  # a class opens the same page at the same moment

    handler = functools.partial(_BuiltSiteHandler, directory=str(site.resolve()))
    return Server((host, port), handler)
