"""Byte-compiling for the browser's Python, by pyodide-build running inside Pyodide."""

import tempfile
import zipfile
from collections.abc import Mapping
from functools import partial
from pathlib import Path

from detcore.downloads import cached_file, content_key, node_modules, run_deno, wheels
from detcore.press.runtime.scripts import SHELL

_TOOLS_LOCK = Path(__file__).with_name("pyodide-build.lock")
# A header that says "trust this, whatever the source's date". It also makes builds repeatable.
_UNCHECKED = (1).to_bytes(4, "little") + bytes(8)


def pyodide_folder() -> Path:
    return node_modules(SHELL) / "pyodide"


def build_script(name: str) -> Path:
    return SHELL / "python" / "build" / name


def run_build_script(name: str, *arguments: Path | str) -> None:
    """Runs a script that starts Pyodide under Deno. It gets files, and no network."""
    permissions = ("--allow-read", "--allow-write", "--allow-env", "--allow-sys")
    script = build_script(name)
    run_deno("run", "--no-config", *permissions, script, pyodide_folder(), *arguments)


def compiler_key() -> str:
    """Changes whenever the same sources could compile to other bytes."""
    return content_key(
        pyodide_folder() / "package.json",
        _TOOLS_LOCK,
        build_script("compile.ts"),
        Path(__file__),
    )


def read_zip(path: Path) -> dict[str, bytes]:
    with zipfile.ZipFile(path) as opened:
        return {item.filename: opened.read(item) for item in opened.infolist() if not item.is_dir()}


def byte_compile(files: Mapping[str, bytes], *, lean: bool = False) -> dict[str, bytes]:
    """The files with each `NAME.py` replaced by `NAME.pyc`. `lean` is Python's `-OO`."""
    tools = wheels(_TOOLS_LOCK, browser=True)
    level = "2" if lean else "0"
    run = partial(run_build_script, "compile.ts", tools, level)
    snapshot = cached_file("py-compile", content_key(compiler_key(), level), run)
    with tempfile.TemporaryDirectory() as scratch:
        sources = Path(scratch, "sources.zip")
        write_zip(sources, files)
        run(snapshot, sources)
        return {
            name: content[:4] + _UNCHECKED + content[16:] if name.endswith(".pyc") else content
            for name, content in read_zip(sources).items()
        }


def write_zip(path: Path, files: Mapping[str, bytes]) -> None:
    with zipfile.ZipFile(path, "w") as opened:
        for name in sorted(files):
            opened.writestr(name, files[name])
