import contextlib
import http.client
import mimetypes
import os
import shutil
import socket
import subprocess
import sys
import threading
import time

import pytest

from detcore.book import PACKAGE
from detcore.press.classroom import built_site_server
from tests.press.tiny_book import EN, fence


def get(port, path):
    with contextlib.closing(http.client.HTTPConnection("127.0.0.1", port, timeout=60)) as client:
        client.request("GET", path)
        response = client.getresponse()
        return response.status, response.getheader("Content-Type"), response.read().decode()


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


@pytest.fixture
def serving(tiny, tmp_path):
    """Starts a server that runs on a copy of `detcore`, which the test may edit."""
    library = tmp_path / "library"
    shutil.copytree(PACKAGE, library / "detcore")
    port, servers = free_port(), []

    def start(*words):
        command = [sys.executable, "-m", *(word.format(port=port) for word in words)]
        environment = {**os.environ, "PYTHONPATH": str(library), "TMPDIR": str(tmp_path)}
        servers.append(subprocess.Popen(command, cwd=tiny.root, env=environment))
        return library / "detcore"

    def wait_for(text):
        deadline, page = time.monotonic() + 120, ""
        while text not in page:
            assert servers[0].poll() is None and time.monotonic() < deadline, page
            time.sleep(0.1)
            with contextlib.suppress(OSError):
                page = get(port, "/01-floor.html")[2]
        return page

    yield start, wait_for
    for server in servers:
        server.kill()
        server.wait()


@pytest.mark.parametrize(
    "command",
    ["detcore serve --port {port}", "mkdocs serve --livereload --dev-addr 127.0.0.1:{port}"],
)
def test_serve_follows_pages_examples_and_the_library_and_survives_errors(tiny, serving, command):
    start, wait_for = serving
    tiny.add(fence("from detcore.wording import not_defined\nprint(not_defined())"))
    tiny.edit(EN, "EXTRA", "12 boxes")
    wording = start(*command.split()) / "wording.py"
    wait_for("A number is typed into the page: 12")
    time.sleep(1)  # the watcher takes its first look at the files

    tiny.edit("examples/floor.py", "/ len(scores)", "/ 0")
    wait_for("ZeroDivisionError")

    tiny.edit(EN, "12 boxes", "Some boxes")
    tiny.edit("examples/floor.py", "/ 0", "/ 4")
    assert "draft-faults" not in wait_for(">50%<")

    source = wording.read_text(encoding="utf-8")
    wording.write_text(source + "(", encoding="utf-8")
    wait_for("SyntaxError")
    wording.write_text(source.replace('t("not defined"', 't("not known"'), encoding="utf-8")
    assert "draft-faults" not in wait_for("not known")


def test_a_classroom_gets_the_right_types_whatever_the_system_says(tiny, monkeypatch):
    mimetypes.init()
    monkeypatch.setitem(mimetypes.types_map, ".js", "text/plain")  # as many Windows machines do
    for name in ("index.html", "a.js", "ก ข.wasm", "assets/a.css", ".git/config"):
        tiny.write(f"site/{name}", name)
    with built_site_server(tiny.site, "127.0.0.1", 0) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        try:
            port = server.server_port
            assert get(port, "/") == (200, "text/html; charset=utf-8", "index.html")
            assert get(port, "/a.js?v=1")[1] == "text/javascript; charset=utf-8"
            assert get(port, "/%E0%B8%81%20%E0%B8%82.wasm")[1] == "application/wasm"
            for path in ("/assets/", "/.git/config", "/../mkdocs.yml", "/none.html"):
                assert get(port, path)[0] == 404
            taken = tiny.detcore("serve", "--built", "--port", str(port))
            assert taken.status == 2 and "--port" in taken.said
        finally:
            server.shutdown()


def test_there_must_be_a_built_site_to_hand_out(tiny):
    ran = tiny.detcore("serve", "--built")
    assert ran.status == 2 and "detcore build" in ran.said
