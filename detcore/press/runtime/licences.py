"""The notices that other people's code and fonts in the site must carry."""

import json
import zipfile
from dataclasses import dataclass
from email.parser import BytesParser
from pathlib import Path

from detcore.book import Book
from detcore.downloads import node_modules
from detcore.press.runtime.interpreter import browser_wheels
from detcore.press.runtime.scripts import bundled_packages
from detcore.press.runtime.site import FONTS

_LICENCE_NAMES = ("LICEN", "COPYING", "NOTICE")


@dataclass(frozen=True)
class Notice:
    name: str
    version: str
    licence: str
    text: str


def notices(book: Book) -> list[Notice]:
    """One for each npm package and wheel that the site ships, by name."""
    fonts = {f"@fontsource-variable/{package}" for package, _ in FONTS.values()}
    shipped_whole = {"@mediapipe/objectron", "onnxruntime-web", "pyodide"}
    packages = fonts | shipped_whole | set(bundled_packages(book))
    installed = node_modules(book)
    found = [
        *(_package_notice(book, installed / name) for name in packages),
        *map(_wheel_notice, browser_wheels(book)),
    ]
    return sorted(found, key=lambda notice: notice.name.lstrip("@").lower())


def _package_notice(book: Book, folder: Path) -> Notice:
    """Some packages come without their licence's text. `overrides/licences/` holds those."""
    details = json.loads((folder / "package.json").read_bytes())
    files = [path for path in sorted(folder.iterdir()) if _is_licence(path.name)]
    files += sorted((book.overrides / "licences").glob(f"{folder.name}*.txt"))
    if not files:
        raise FileNotFoundError(
            f"{folder} has no licence: add overrides/licences/{folder.name}.txt"
        )
    text = "\n\n".join(file.read_text(encoding="utf-8") for file in files)
    return Notice(details["name"], details["version"], details["license"], text)


def _wheel_notice(wheel: Path) -> Notice:
    with zipfile.ZipFile(wheel) as opened:
        names = sorted(name for name in opened.namelist() if ".dist-info/" in name)
        metadata = next(name for name in names if name.endswith("/METADATA"))
        details = BytesParser().parsebytes(opened.read(metadata), headersonly=True)
        texts = [opened.read(name).decode("utf-8") for name in names if _is_licence(name)]
    licence = details["License-Expression"] or details["License"]
    return Notice(details["Name"], details["Version"], licence, "\n\n".join(texts))


def _is_licence(path: str) -> bool:
    return any(word in path.rsplit("/", 1)[-1].upper() for word in _LICENCE_NAMES)
