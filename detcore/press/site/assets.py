"""What a site holds besides its pages: styles, pictures, and the browser's runtime."""

import json
import re
import shutil
from collections.abc import Mapping, Sequence
from importlib import metadata, resources
from pathlib import Path

from detcore.figures import STYLESHEET
from detcore.press.live.form import attributes
from detcore.press.pages.manuscript import Manuscript
from detcore.press.runtime import licences
from detcore.press.runtime.scripts import SHELL
from detcore.press.settings import Settings
from detcore.press.subject import Notice, Supplies
from detcore.wording import later, localise, speaking, t

SHELL_SCRIPT = "assets/shell.js"
THEME = Path(__file__).parents[1] / "theme"
# A whole book has its own search, and no use for the theme's or for source maps.
UNUSED_THEME_FILES = re.compile(r"^assets/javascripts/(lunr|workers)/|^assets/.*\.min\.\w+\.map$")
_STYLES = Path(__file__).parents[1] / "styles"
_ZIPPED = later(
    "This page cannot find the rest of the book. If you opened it inside a zip file, extract the "
    "whole zip first (right-click, Extract All), then open index.html in the new folder."
)


def styles(*, with_theme: bool) -> dict[str, Path]:
    """By their place in the site, in the order in which they apply."""
    own = ["base.css", *["book.css"] * with_theme, "labs.css", "page.css"]
    return {
        f"assets/styles/{file.name}": file for file in [STYLESHEET, *(_STYLES / n for n in own)]
    }


def files_for_browser(manuscript: Manuscript) -> list[str]:
    """The files below `docs/` that the book's code read, or names and so may read later."""
    book = manuscript.settings.book
    prefix, sheets = f"{book.docs_folder}/", manuscript.sheets.values()
    read = {file for sheet in sheets for shown in sheet.outputs.values() for file in shown.reads}
    code = b"".join(file.read_bytes() for file in book.examples.rglob("*.py"))
    code += "".join(example.cell.code for sheet in sheets for example in sheet.examples).encode()
    return sorted(
        name
        for name in (path.relative_to(book.docs).as_posix() for path in book.docs.rglob("*"))
        if manuscript.settings.publishes(name)
        if prefix + name in read or (Path(name).suffix not in ("", ".md") and name.encode() in code)
        if (book.docs / name).is_file()
    )


def copy_files(files: Mapping[str, Path], site: Path) -> None:
    for place, file in files.items():
        (site / place).parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(file, site / place)


def with_guard(page: str, language: str, languages: Sequence[str]) -> str:
    """The page with the script that speaks up if the shell cannot."""
    # In a zip, the links to other languages are dead too, so that message is given in all.
    zipped = dict.fromkeys(localise(_ZIPPED, code) for code in (language, *languages))
    with speaking(language):
        words = {
            "old": t(
                "This browser is too old for the labs and examples. You can still read the page."
            ),
            "zipped": " ".join(zipped),
            "partial": t(
                "Part of this page could not be loaded, so its labs and examples will not run."
            ),
            "retry": t("Retry"),
        }
    details = attributes(data_language=language, data_words=json.dumps(words, ensure_ascii=False))
    script = (SHELL / "guard.js").read_text(encoding="utf-8")
    return page.replace("</head>", f'<script id="guard"{details}>{script}</script></head>', 1)


def remove_dates(site: Path) -> None:
    """So that the same sources give the same bytes on another day."""
    (site / "sitemap.xml.gz").unlink(missing_ok=True)
    sitemap = site / "sitemap.xml"
    if sitemap.exists():
        sitemap.write_bytes(re.sub(rb"\s*<lastmod>[^<]*</lastmod>", b"", sitemap.read_bytes()))


def notices(settings: Settings, supplies: Supplies) -> list[Notice]:
    """The licences of the theme's parts, then of all that the runtime ships."""
    shipped = [*licences.notices(), *settings.subject.notices(settings.book, supplies)]
    shipped.sort(key=lambda notice: notice.title.lstrip("@").lower())
    return [*(_theme_notices() if settings.has_theme else ()), *shipped]


def _theme_notices() -> list[Notice]:
    found = []
    for package in map(metadata.distribution, ("mkdocs-material", "mkdocstrings")):
        text = package.read_text("licenses/LICENSE") or ""
        found.append(Notice(f"{package.name} {package.version}", text))
    icons = resources.files("material") / "templates" / ".icons"
    for title, folder in [("Material Design Icons", "material"), ("Octicons", "octicons")]:
        found.append(Notice(title, (icons / folder / "LICENSE").read_text(encoding="utf-8")))
    for licence in sorted((licences.TEXTS / "theme").glob("*.txt")):
        title = f"{licence.stem}, in the theme's script"
        found.append(Notice(title, licence.read_text(encoding="utf-8")))
    return found
