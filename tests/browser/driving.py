"""Chromium, a static server and the guards that every browser test runs under."""

import re
import shutil
import threading
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import quote

from playwright.sync_api import expect

PATIENCE_MS = 120_000  # test machines are slow and shared
_OTHER_HOST = re.compile(r"^(https?|wss?)://(?!127\.0\.0\.1[:/])")

expect.set_options(timeout=PATIENCE_MS)


ISOLATED = (
    "--use-fake-device-for-media-stream",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
)


def launch_chromium(playwright, *flags):
    """Chromium from PATH, else Playwright's own. It has a fake camera, and can look up no host."""
    return playwright.chromium.launch(
        executable_path=shutil.which("chromium"),
        channel=None if shutil.which("chromium") else "chromium",
        args=[*ISOLATED, *flags],
    )


class GuardedContexts:
    """Browser contexts that, on closing, fail if a page left the site or raised an error."""

    def __init__(self, browser):
        self._browser, self._contexts, self._faults = browser, [], []

    def __enter__(self):
        return self

    def __exit__(self, *exception):
        for context in self._contexts:
            context.close()
        assert not self._faults, "\n".join(self._faults)

    def new(self, **options):
        context = self._browser.new_context(**options)
        context.set_default_timeout(PATIENCE_MS)
        context.on("request", self._check_request)
        context.on("weberror", lambda fault: self._faults.append(f"page error: {fault.error}"))
        self._contexts.append(context)
        return context

    def _check_request(self, request):
        if _OTHER_HOST.match(request.url):
            self._faults.append(f"request to another host: {request.url}")


class _Handler(SimpleHTTPRequestHandler):
    protocol_version = "HTTP/1.1"

    def __init__(self, *arguments, prefix, **options):
        self.prefix = prefix
        super().__init__(*arguments, **options)

    def translate_path(self, path):
        inside = path.startswith(self.prefix)
        return super().translate_path("/" + path.removeprefix(self.prefix)) if inside else ""

    def log_message(self, *arguments):
        pass


class _Server(ThreadingHTTPServer):
    def handle_error(self, request, client_address):
        """A closed page drops its connections, which is no fault."""


@contextmanager
def served(folder, prefix="/"):
    """Serves `folder` under `prefix` on this machine, and gives its address."""
    handler = partial(_Handler, prefix=quote(prefix), directory=folder)
    with _Server(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.05,), daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}{quote(prefix)}"
        server.shutdown()
