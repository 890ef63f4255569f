import base64
import gzip
import os
import re
import shutil
from concurrent.futures import ThreadPoolExecutor

import pytest

from detcore.book import Book, current_book
from detcore.handbook.subject import Handbook
from detcore.press.runtime.bytecode import byte_compile
from detcore.press.runtime.contents import PACKAGES
from detcore.press.runtime.interpreter import browser_wheels
from detcore.press.runtime.payloads import PART_BYTES, payload
from detcore.press.runtime.site import runtime_files
from detcore.press.settings import Settings
from detcore.press.site.assets import notices


def site_files(book):
    return runtime_files(Settings(book, subject=Handbook()), Handbook().prepare(book), [])


@pytest.fixture(scope="module")
def files():
    return site_files(current_book())


def packed(scripts):
    return b"".join(base64.b64decode(script.read_text().split('"')[3]) for script in scripts)


def test_a_payload_is_made_once_and_the_same_in_any_cache(tmp_path, monkeypatch):
    content, made = os.urandom(2 * PART_BYTES), []

    def make():
        made.append(1)
        return content

    results = []
    for cache in ("one", "two"):
        monkeypatch.setenv("DETCORE_CACHE", str(tmp_path / cache))
        with ThreadPoolExecutor(3) as builds:
            results += builds.map(lambda _: payload("noise", "key", make), range(3))
    assert len(made) == 2
    assert len({tuple(result.parts) for result in results}) == 1
    assert len(results[0].parts) == 3
    assert gzip.decompress(packed(results[-1].parts.values())) == content


def test_python_keeps_to_its_weight(files):
    python = [file for place, file in files.items() if re.search(r"/(python-|detcore\.)", place)]
    assert 5e6 < len(packed(python)) < 12.7e6  # 13 MB once a server has gzipped the base64
    assert max(file.stat().st_size for file in files.values()) < 25e6


def test_an_edited_example_changes_one_payload_even_if_it_is_broken(files, tmp_path):
    book = Book(tmp_path)
    shutil.copytree(current_book().examples, book.examples)
    (book.examples / "labs" / "half_written.py").write_text("def view(", encoding="utf-8")
    edited = site_files(book)
    changed = {place for place, file in edited.items() if files.get(place) != file}
    assert {place.split(".")[0] for place in changed} == {"assets/shell", "assets/runtime/examples"}


def test_bytecode_is_for_the_browsers_python_and_repeats():
    sources = {"a/b.py": b"assert {'x', 'y', 'z'}", "a/c.css": b"p {}"}
    first, second = (byte_compile(sources) for _ in range(2))
    assert first == second
    assert first.keys() == {"a/b.pyc", "a/c.css"}
    assert 3600 <= int.from_bytes(first["a/b.pyc"][:2], "little") < 3650  # Python 3.14's range


def test_every_shipped_package_has_its_licence():
    settings = Settings(current_book(), subject=Handbook(), has_theme=False)
    shipped = notices(settings, Handbook().prepare(settings.book))
    found = {notice.title.split()[0].lower(): notice for notice in shipped}
    assert {"morphdom", "numpy", "onnxruntime-web", "pyodide"} <= found.keys()
    assert "SIL OPEN FONT LICENSE" in found["@fontsource-variable/noto-sans-thai"].text
    for holder in ("PYTHON SOFTWARE FOUNDATION", "Emscripten authors", "Rich Felker", "Seward"):
        assert holder in found["pyodide"].text
    assert "esbuild" not in found
    for notice in found.values():
        assert "(None)" not in notice.title and len(notice.text) > 500, notice.title


def test_the_list_of_the_browsers_packages_matches_its_wheels():
    assert [wheel.name.split("-")[0].split("_")[0] for wheel in browser_wheels()] == list(PACKAGES)
