"""Serve a built copy to a classroom."""

import functools
import logging
import socket
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any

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


def _family(host: str) -> socket.AddressFamily:
    return socket.AF_INET6 if ":" in host else socket.AF_INET


def refuse_unusable_address(host: str, port: int) -> None:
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
    refuse_unusable_address(host, port)

    class Server(ThreadingHTTPServer):
        address_family = _family(host)
        request_queue_size = 256  # a class opens the same page at the same moment

    handler = functools.partial(_BuiltSiteHandler, directory=str(site.resolve()))
    return Server((host, port), handler)
