"""One build of the book, in both languages: from reading the sources to swapping the site in."""

import contextlib
import functools
import logging
import re
import traceback
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from detcore.book import Book
from detcore.handbook import assets, lock
from detcore.press.execution.runner import Runner
from detcore.press.faults import Fault, banner
from detcore.press.memo import Memo
from detcore.press.pages.manuscript import Manuscript, read_manuscript
from detcore.press.pages.rendering import PageRenderer, Pieces, outline
from detcore.press.site.links import BuiltPage, refuse_broken_links
from detcore.press.site.staging import Staging
from detcore.wording import InputError

_TOP_OF_CONTENT = re.compile(r"<article\b[^>]*>|<div[^>]*role=\"main\"[^>]*>")


@dataclass(frozen=True)
class Options:
    """A draft is published with its faults as a banner. It may be of `only` some pages."""

    draft: bool = False
    only: Sequence[str] = ()


class Build:
    """The plugin calls `start`, then `markdown` and `note_content` for each page, then `finish`."""

    manuscript: Manuscript

    def __init__(self, book: Book, site: Path, options: Options, time_limit: float) -> None:
        self.book, self.options = book, options
        self.staging = Staging(site)
        self.pieces = Pieces()
        self.memo = Memo(book)
        self.samples = assets.Samples()
        self._time_limit = time_limit
        self._faults: list[Fault] = []
        self._warnings = _WarningsAsFaults(book, self._faults)
        self._built: dict[str, BuiltPage] = {}
        self._outlines: set[str] = set()
        self.ending = ""
        self.mention = ""
        self._notices = functools.cache(self._make_notices)

    @property
    def faults(self) -> list[Fault]:
        own = [f for f in self._faults if not (self.options.only and f.file == "mkdocs.yml")]
        return sorted({*own, *self.manuscript.faults})

    @property
    def complaints(self) -> int:
        """How often MkDocs or a plugin has warned so far."""
        return len(self._faults)

    @property
    def has_warnings_about_pages(self) -> bool:
        return any("'nav'" not in fault.problem for fault in self._faults)

    def start(self) -> None:
        self.staging.open()
        self._warnings.start()
        with self._as_fault("models", "The detectors could not be run"):
            self.samples = assets.prepare_samples(self.book)
        samples = self.samples
        runner = Runner(self.book, self._time_limit, samples.environment, samples.fingerprint)
        self.manuscript = read_manuscript(self.book, runner, self.memo, self.options.only)

    def markdown(self, path: str, site_path: str) -> str | None:
        """The Markdown for the page at `path` below docs/; None for one that a plugin made."""
        self.pieces.html, self.ending = [], ""
        if path not in self.manuscript.pages:
            return None
        if path not in self.manuscript.sheets:
            self._outlines.add(site_path)
            return outline(self.manuscript.pages[path])
        root = "../" * site_path.count("/") or "./"
        sheet = self.manuscript.sheets[path]
        renderer = PageRenderer(sheet, self.manuscript, self.pieces, self.memo, self._notices, root)
        self.ending = renderer.ending()
        return renderer.markdown()

    def note_content(self, path: str, site_path: str, html: str) -> None:
        if sheet := self.manuscript.sheets.get(path):
            self._built[site_path] = BuiltPage(sheet.page, site_path, html)

    def refuse_stray_example(self, path: str) -> None:
        problem = "An example stands where the build cannot find it."
        self._faults.append(Fault(f"docs/{path}", 1, problem, "Give its fence lines of its own."))

    def finish(self) -> bool:
        """Whether the site was published: a draft always is, the book only with no fault."""
        site = self.staging.folder
        assets.copy_samples(self.samples, site)
        with self._as_fault("overrides", "The browser's runtime could not be made"):
            assets.copy_runtime(self.book, site)
        refuse_broken_links(site, self._built.values(), self.memo, skip_anchors_in=self._outlines)
        assets.index_site(site, self.memo)
        if not self.faults:
            self.mention = lock.mention(self.manuscript, self.samples.differences, self.memo)
        self.memo.save(is_whole_book=not self.options.only)
        if faults := self.faults:
            if not self.options.draft:
                return False
            files = {place: built.page.file for place, built in self._built.items()}
            show_banner(site, faults, files)
        assets.finish_site(site)
        self.staging.publish()
        return True

    def close(self) -> None:
        self._warnings.stop()
        self.staging.close()

    def _make_notices(self) -> str:
        with self._as_fault("overrides", "The third-party notices could not be gathered"):
            return assets.notices_html(self.book)
        return ""

    @contextlib.contextmanager
    def _as_fault(self, folder: str, problem: str) -> Iterator[None]:
        """Go on without this part, so that one run lists every fault and a draft still shows."""
        try:
            yield
        except Exception as error:
            detail = "" if isinstance(error, InputError | OSError) else traceback.format_exc()
            mend = "Mend what the message names, and build again."
            self._faults.append(Fault(folder, 1, f"{problem}: {error}", mend, detail.strip()))


def show_banner(site: Path, faults: Sequence[Fault], source_files: dict[str, str]) -> None:
    """Put the faults at the top of every page. `source_files` maps site paths to their sources."""
    for file in site.rglob("*.html"):
        html = file.read_text(encoding="utf-8")
        if top := _TOP_OF_CONTENT.search(html):
            notice = banner(faults, source_files.get(file.relative_to(site).as_posix(), ""))
            file.write_bytes(f"{html[: top.end()]}{notice}{html[top.end() :]}".encode())


class _WarningsAsFaults(logging.Handler):
    """MkDocs and its plugins only warn, and under `-q` not even `--strict` hears them."""

    def __init__(self, book: Book, faults: list[Fault]) -> None:
        super().__init__(logging.WARNING)
        self._book, self._faults = book, faults
        self._logger = logging.getLogger("mkdocs")
        self._level_before = self._logger.level

    def start(self) -> None:
        self._logger.setLevel(min(self._logger.getEffectiveLevel(), logging.WARNING))
        self._logger.addHandler(self)

    def stop(self) -> None:
        self._logger.removeHandler(self)
        self._logger.setLevel(self._level_before)

    def emit(self, record: logging.LogRecord) -> None:
        if record.levelno != logging.WARNING:
            return  # an error is followed by an exception
        message = record.getMessage()
        file, line, mend = "mkdocs.yml", 1, "Mend what the warning names."
        named = re.search(r"[\w/.-]+\.md\b", message)
        if named and "'nav'" in message:
            lines = self._book.config.read_text(encoding="utf-8-sig").split("\n")
            line = next((at for at, text in enumerate(lines, 1) if named[0] in text), 1)
            mend = f"Write docs/{named[0]}, or take it out of `nav`."
        elif named and (self._book.docs / named[0]).is_file():
            file = f"docs/{named[0]}"
        self._faults.append(Fault(file, line, message, mend))
