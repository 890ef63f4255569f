"""The browser's Python: its engine, its library, and its memory with NumPy already imported."""

import json
import re
import sys
from pathlib import Path

from detcore.book import Book
from detcore.downloads import cached_file, cached_folder, content_key, wheels
from detcore.press.runtime.bytecode import (
    build_script,
    byte_compile,
    compiler_key,
    pyodide_folder,
    read_zip,
    run_build_script,
    write_zip,
)
from detcore.press.runtime.payloads import Payload, archive, file_payload

_STANDARD = "lib/python3.14/"
_PACKAGES = f"{_STANDARD}site-packages/"

# What cannot work in a worker, or serves only those who build and test the packages.
_LEFT_OUT = re.compile(
    r"""
      ^(_pyrepl|dbm|multiprocessing|wsgiref|xmlrpc)/
    | ^(ftplib|imaplib|mailbox|pdb|poplib|smtplib|socketserver|http/(server|cookiejar))\.py$
    | ^(bdb|cProfile|doctest|modulefinder|optparse|pickletools|profile|pstats|trace|wave)\.py$
    | ^encodings/(big5|cp9[345]\d|euc_|gb|hz|iso2022|johab|mac_|shift_jis)
    | ^numpy/(f2py|_pyinstaller|_core/(include|lib)|random/(_examples|lib))/
    | ^numpy/(.*/)?(tests/|conftest\.py|\w+_tests\.cpython|lapack_lite\.)
    | \.(pyi|pxd|typed|md)$ | \.dist-info/
    """,
    re.VERBOSE,
)


def browser_wheels(book: Book) -> list[Path]:
    return sorted(wheels(book.root / "browser-wheels.lock", browser=True).glob("*.whl"))


def interpreter_payloads(book: Book) -> dict[str, Payload]:
    pyodide = pyodide_folder(book)
    snapshot = build_script(book, "snapshot.ts")
    key = content_key(
        compiler_key(book),
        book.root / "browser-wheels.lock",
        snapshot,
        snapshot.parent.parent / "interpreter.ts",
        Path(__file__),
    )
    made = cached_folder("browser-python", key, lambda folder: _make_interpreter(book, folder))
    return {
        "python-glue": file_payload("python-glue", pyodide / "pyodide.asm.mjs"),
        "python-engine": file_payload("python-engine", pyodide / "pyodide.asm.wasm"),
        "python-library": file_payload("python-library", made / "library"),
        "python-memory": file_payload("python-memory", made / "memory"),
    }


def _make_interpreter(book: Book, folder: Path) -> None:
    files = read_zip(_compiled_library(book))
    library = folder / "library"
    library.write_bytes(archive(files))
    run_build_script(book, "snapshot.ts", library, folder)
    # A module that the snapshot holds is never read again. Its empty file keeps its folder.
    for path in filter(None, json.loads((folder / "imported.json").read_bytes())):
        if path.endswith(".pyc"):
            files[path.lstrip("/")] = b""
    library.write_bytes(archive(files))


def _compiled_library(book: Book) -> Path:
    def compile_library(path: Path) -> None:
        print("Byte-compiling Python for the browser (once)", file=sys.stderr)
        write_zip(path, byte_compile(book, _library_sources(book), lean=True))

    key = content_key(compiler_key(book), book.root / "browser-wheels.lock", _LEFT_OUT.pattern)
    return cached_file("browser-library.zip", key, compile_library)


def _library_sources(book: Book) -> dict[str, bytes]:
    standard = pyodide_folder(book) / "python_stdlib.zip"
    places = {standard: _STANDARD} | dict.fromkeys(browser_wheels(book), _PACKAGES)
    return {
        place + name: content
        for source, place in places.items()
        for name, content in read_zip(source).items()
        if not _LEFT_OUT.search(name)
    }
