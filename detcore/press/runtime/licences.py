"""The notices that other people's code and fonts in the site must carry."""

import json
import zipfile
from email.parser import BytesParser
from pathlib import Path

from detcore.downloads import node_modules
from detcore.press.runtime.interpreter import browser_wheels
from detcore.press.runtime.scripts import SHELL, bundled_packages
from detcore.press.runtime.site import FONTS
from detcore.press.subject import Notice

TEXTS = Path(__file__).with_name("licence_texts")
_LICENCE_NAMES = ("LICEN", "COPYING", "NOTICE")


def notices() -> list[Notice]:
    """One for each npm package and wheel that the engine ships."""
    fonts = {f"@fontsource-variable/{package}" for package, _ in FONTS.values()}
    packages = {*fonts, "pyodide", *bundled_packages()}
    found = [package_notice(SHELL, name, TEXTS) for name in packages]
    return [*found, *map(_wheel_notice, browser_wheels())]


def package_notice(project: Path, name: str, texts: Path) -> Notice:
    """Some packages come without their licence's text. The folder `texts` holds those."""
    folder = node_modules(project) / name
    details = json.loads((folder / "package.json").read_bytes())
    files = [path for path in sorted(folder.iterdir()) if _is_licence(path.name)]
    files += sorted(texts.glob(f"{folder.name}*.txt"))
    if not files:
        raise FileNotFoundError(f"{folder} has no licence: add {texts / folder.name}.txt")
    text = "\n\n".join(file.read_text(encoding="utf-8") for file in files)
    return Notice(f"{name} {details['version']} ({details['license']})", text)


def _wheel_notice(wheel: Path) -> Notice:
    with zipfile.ZipFile(wheel) as opened:
        names = sorted(name for name in opened.namelist() if ".dist-info/" in name)
        metadata = next(name for name in names if name.endswith("/METADATA"))
        details = BytesParser().parsebytes(opened.read(metadata), headersonly=True)
        texts = [opened.read(name).decode("utf-8") for name in names if _is_licence(name)]
    licence = details["License-Expression"] or details["License"]
    return Notice(f"{details['Name']} {details['Version']} ({licence})", "\n\n".join(texts))


def _is_licence(path: str) -> bool:
    return any(word in path.rsplit("/", 1)[-1].upper() for word in _LICENCE_NAMES)
