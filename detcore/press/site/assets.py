"""What a site holds besides its pages: pictures, the browser's runtime, search and notices.

A book with no `models/` needs no detector, and one with no `detcore/press/shell/` needs no runtime.
"""

import json
import re
import shutil
from dataclasses import dataclass, field
from importlib import metadata, resources
from pathlib import Path

from detcore.book import Book
from detcore.downloads import content_key
from detcore.figures import STYLESHEET
from detcore.handbook import markup, offline, search
from detcore.press.execution.jobs import PICTURES_VARIABLE
from detcore.press.memo import Memo

SHELL_SCRIPT = "assets/shell.js"
# The book has its own search, and no use for the theme's or for source maps.
UNUSED_THEME_FILES = re.compile(r"^assets/javascripts/(lunr|workers)/|^assets/.*\.min\.\w+\.map$")


@dataclass(frozen=True)
class Samples:
    """What the detectors made for this build, and how their output differs from the recordings."""

    files: dict[str, Path] = field(default_factory=dict)
    environment: dict[str, str] = field(default_factory=dict)
    fingerprint: str = ""
    differences: list[str] = field(default_factory=list)


def has_runtime(book: Book) -> bool:
    return (book.overrides / "shell").is_dir()


def prepare_samples(book: Book, *, update: bool = False) -> Samples:
    if not book.models.is_dir():
        return Samples()
    from detcore.inference import prepare
    from detcore.samples import RECORDINGS_VARIABLE

    prepared = prepare(book, update=update)
    pictures = dict(sorted(prepared.pictures.items()))
    return Samples(
        {f"assets/pictures/{name}.webp": file for name, file in pictures.items()},
        {
            RECORDINGS_VARIABLE: str(prepared.recordings),
            PICTURES_VARIABLE: json.dumps(pictures, default=str),
        },
        content_key(prepared.fingerprint, *pictures, *pictures.values()),
        list(prepared.differences),
    )


def copy_samples(samples: Samples, site: Path) -> None:
    _copy({**samples.files, "assets/styles/figures.css": Path(STYLESHEET)}, site)


def copy_runtime(book: Book, site: Path) -> None:
    if has_runtime(book):
        from detcore.press.runtime import site_files

        _copy(site_files(book), site)


def index_site(site: Path, memo: Memo) -> None:
    if (site / offline.WORKER_BUNDLE).exists():
        search.write_indexes(site, memo.remembering(search.read_sections, search.Sections))


def finish_site(site: Path) -> None:
    """Take out the build's date, and seal the release. Nothing may follow this."""
    (site / "sitemap.xml.gz").unlink(missing_ok=True)
    sitemap = site / "sitemap.xml"
    if sitemap.exists():
        sitemap.write_bytes(re.sub(rb"\s*<lastmod>[^<]*</lastmod>", b"", sitemap.read_bytes()))
    if (site / offline.WORKER_BUNDLE).exists():
        offline.seal_release(site)


def notices_html(book: Book) -> str:
    """The licences of the theme's parts, then of all that the runtime ships."""
    icons = resources.files("material") / "templates" / ".icons"
    found = [_installed_notice(name) for name in ("mkdocs-material", "mkdocstrings")]
    for title, file in [
        ("Material Design Icons", "material/LICENSE"),
        ("Octicons", "octicons/LICENSE"),
    ]:
        found.append((title, (icons / file).read_text(encoding="utf-8")))
    for licence in sorted((book.overrides / "licences" / "theme").glob("*.txt")):
        found.append(
            (f"{licence.stem}, in the theme's script", licence.read_text(encoding="utf-8"))
        )
    if has_runtime(book):
        from detcore.press.runtime import notices

        found += [(f"{one.name} {one.version} ({one.licence})", one.text) for one in notices(book)]
    return markup.notice_list(found)


def _installed_notice(name: str) -> tuple[str, str]:
    package = metadata.distribution(name)
    return f"{name} {package.version}", package.read_text("licenses/LICENSE") or ""


def _copy(files: dict[str, Path], site: Path) -> None:
    for place, file in files.items():
        (site / place).parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(file, site / place)
