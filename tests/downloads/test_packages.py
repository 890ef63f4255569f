"""pip reads a folder and Deno a registry on this machine, so these tests need no network."""

import base64
import hashlib
import io
import json
import tarfile
import threading
import zipfile
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest

from detcore.downloads import DownloadError, file_sha256, node_modules, run_deno, wheels


@pytest.fixture(autouse=True)
def empty_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("DETCORE_CACHE", str(tmp_path / "cache"))


def test_wheels_are_verified_and_then_need_no_source(tmp_path, monkeypatch):
    monkeypatch.setenv("PIP_NO_INDEX", "1")
    monkeypatch.setenv("PIP_FIND_LINKS", str(tmp_path))
    wheel = tmp_path / "tiny-1.0-py3-none-any.whl"
    with zipfile.ZipFile(wheel, "w") as archive:
        archive.writestr("tiny-1.0.dist-info/METADATA", "Name: tiny\nVersion: 1.0\n")
        archive.writestr("tiny-1.0.dist-info/WHEEL", "Wheel-Version: 1.0\n")
    whole = wheel.read_bytes()
    lock = tmp_path / "tiny.lock"
    lock.write_text(f"tiny==1.0 --hash=sha256:{file_sha256(wheel)}\n", encoding="utf-8")

    wheel.write_bytes(whole + b"corrupt")
    with pytest.raises(DownloadError, match=r"tiny\.lock.*needs a network"):
        wheels(lock)
    assert not list((tmp_path / "cache").rglob("*.whl"))

    wheel.write_bytes(whole)
    wheels(lock)
    wheel.unlink()
    assert (wheels(lock) / wheel.name).read_bytes() == whole


@pytest.fixture
def registry(tmp_path, monkeypatch):
    folder = tmp_path / "registry"
    (folder / "tiny" / "-").mkdir(parents=True)
    handler = partial(SimpleHTTPRequestHandler, directory=folder)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        monkeypatch.setenv("NPM_CONFIG_REGISTRY", f"http://127.0.0.1:{server.server_port}/")
        yield folder
        server.shutdown()


def npm_package(description):
    content = json.dumps({"name": "tiny", "version": "1.0.0", "description": description}).encode()
    packed = io.BytesIO()
    with tarfile.open(fileobj=packed, mode="w:gz") as archive:
        member = tarfile.TarInfo("package/package.json")
        member.size = len(content)
        archive.addfile(member, io.BytesIO(content))
    return packed.getvalue()


def test_npm_packages_are_verified_and_then_need_no_source(tmp_path, registry):
    whole = npm_package("the real one")
    integrity = "sha512-" + base64.b64encode(hashlib.sha512(whole).digest()).decode()
    project = tmp_path / "project"
    project.mkdir()
    lock = {
        "version": "5",
        "specifiers": {"npm:tiny@1.0.0": "1.0.0"},
        "npm": {"tiny@1.0.0": {"integrity": integrity}},
        "workspace": {"dependencies": ["npm:tiny@1.0.0"]},
    }
    (project / "deno.lock").write_text(json.dumps(lock, indent=2) + "\n", encoding="utf-8")
    (project / "deno.json").write_bytes(b'{"imports": {"tiny": "npm:tiny@1.0.0"}}')
    tarball = registry / "tiny" / "-" / "tiny-1.0.0.tgz"

    tarball.write_bytes(npm_package("another"))
    with pytest.raises(DownloadError, match=r"deno\.lock"):
        node_modules(project)

    tarball.write_bytes(whole)
    node_modules(project)
    tarball.unlink()
    assert b"the real one" in (node_modules(project) / "tiny" / "package.json").read_bytes()
    assert sorted(path.name for path in project.iterdir()) == ["deno.json", "deno.lock"]


def test_deno_returns_its_output_or_raises_with_its_messages():
    assert run_deno("eval", "console.log('รถ', 6 * 7)") == "รถ 42\n"
    with pytest.raises(RuntimeError, match="no such box"):
        run_deno("eval", "throw new Error('no such box')")
