"""The browser's Python: its engine, its library, and its memory with NumPy already imported."""

import json
import sys
from pathlib import Path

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
from detcore.press.runtime.contents import LEFT_OUT
from detcore.press.runtime.payloads import Payload, archive, file_payload

_STANDARD = "lib/python3.14/"
_PACKAGES = f"{_STANDARD}site-packages/"
_WHEELS_LOCK = Path(__file__).with_name("browser-wheels.lock")


def browser_wheels() -> list[Path]:
    return sorted(wheels(_WHEELS_LOCK, browser=True).glob("*.whl"))


def interpreter_payloads() -> dict[str, Payload]:
    pyodide = pyodide_folder()
    snapshot = build_script("snapshot.ts")
    key = content_key(
        compiler_key(),
        _WHEELS_LOCK,
        snapshot,
        snapshot.parent.parent / "interpreter.ts",
        Path(__file__),
    )
    made = cached_folder("browser-python", key, _make_interpreter)
    return {
        "python-glue": file_payload("python-glue", pyodide / "pyodide.asm.mjs"),
        "python-engine": file_payload("python-engine", pyodide / "pyodide.asm.wasm"),
        "python-library": file_payload("python-library", made / "library"),
        "python-memory": file_payload("python-memory", made / "memory"),
    }


def _make_interpreter(folder: Path) -> None:
    files = read_zip(_compiled_library())
    library = folder / "library"
    library.write_bytes(archive(files))
    run_build_script("snapshot.ts", library, folder)
    # A module that the snapshot holds is never read again. Its empty file keeps its folder.
    for path in filter(None, json.loads((folder / "imported.json").read_bytes())):
        if path.endswith(".pyc"):
            files[path.lstrip("/")] = b""
    library.write_bytes(archive(files))


def _compiled_library() -> Path:
    def compile_library(path: Path) -> None:
        print("Byte-compiling Python for the browser (once)", file=sys.stderr)
        write_zip(path, byte_compile(_library_sources(), lean=True))

    key = content_key(compiler_key(), _WHEELS_LOCK, LEFT_OUT.pattern)
    return cached_file("browser-library.zip", key, compile_library)


def _library_sources() -> dict[str, bytes]:
    standard = pyodide_folder() / "python_stdlib.zip"
    places = {standard: _STANDARD} | dict.fromkeys(browser_wheels(), _PACKAGES)
    return {
        place + name: content
        for source, place in places.items()
        for name, content in read_zip(source).items()
        if not LEFT_OUT.search(name)
    }
