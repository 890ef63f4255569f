"""One build of a book, in all its languages: from reading the sources to sealing the site."""

import contextlib
import functools
import json
import traceback
from collections.abc import Iterator
from pathlib import Path

import msgspec
from mkdocs.utils import clean_directory

from detcore.press import changes
from detcore.press.catalogues.needs import catalogue_survey
from detcore.press.execution.jobs import Job
from detcore.press.execution.portability import BUILD_ONLY_VARIABLE
from detcore.press.execution.runner import Runner
from detcore.press.faults import Fault
from detcore.press.live.hosts import HOSTS_VARIABLE
from detcore.press.live.native_host import PICTURES_VARIABLE
from detcore.press.pages.blocks import Listing
from detcore.press.pages.manuscript import read_manuscript, run_manuscript
from detcore.press.runtime.site import font_files, runtime_files
from detcore.press.settings import Options, Settings
from detcore.press.site import assets, offline, search
from detcore.press.site.built import BuiltPage, show_faults
from detcore.press.site.complaints import Warnings
from detcore.press.site.links import broken_links
from detcore.press.subject import Notice, Supplies
from detcore.wording import InputError


class Build:
    """`start` runs and checks the book, MkDocs writes its `pages`, and `finish` adds the rest."""

    def __init__(self, settings: Settings, options: Options, site: Path) -> None:
        self.settings, self.options, self.site = settings, options, site
        self.warnings = Warnings(settings.book.config.name)
        self.manuscript = read_manuscript(settings, options.only)
        self.supplies = Supplies()
        self.pages: dict[str, BuiltPage] = {}
        self.other_faults: list[Fault] = []
        self._sources = changes.stamp(changes.watched_paths(settings.book))
        self._frame: object = None
        self._code = {file: state for file, state in self._sources.items() if file[-3:] != ".md"}
        self._runtime: tuple[object, dict[str, Path]] = (None, {})
        self._copied: dict[str, Path] = {}

    @property
    def faults(self) -> list[Fault]:
        return sorted({*self.other_faults, *self.warnings.faults, *self.manuscript.faults})

    def start(self, earlier: "Build | None") -> None:
        """A preview gives its `earlier` build, whose work stands wherever nothing has changed."""
        is_same_code = earlier is not None and earlier._code == self._code
        if earlier and is_same_code:
            self.supplies, self._runtime = earlier.supplies, earlier._runtime
        # If this fails, every example would fail with it, and hide the cause.
        with self._as_fault("models", "What the examples need could not be made"):
            if not self.supplies.fingerprint:
                self.supplies = self.settings.subject.prepare(self.settings.book)
        if not self.other_faults:
            runner = self._runner()
            run_manuscript(self.manuscript, runner)
            self._check_catalogues(runner)
        self._frame = changes.frame(self.manuscript, self._sources)

    def keep_unchanged_pages(self, earlier: "Build | None") -> None:
        """MkDocs writes again only the pages whose files are missing, or older than the source."""
        if not (earlier and (earlier.site, earlier._frame) == (self.site, self._frame)):
            clean_directory(str(self.site))
            return
        warned = {fault.file for fault in earlier.warnings.faults}  # to hear the warning again
        self.pages, self._copied = dict(earlier.pages), earlier._copied
        for place in changes.outdated(self.pages, self.manuscript, earlier.manuscript, warned):
            (self.site / place).unlink(missing_ok=True)
            del self.pages[place]

    @functools.cached_property
    def notices(self) -> list[Notice]:
        with self._as_fault("notices", "The third-party notices could not be gathered"):
            return assets.notices(self.settings, self.supplies)
        return []

    def finish(self) -> None:
        with self._as_fault("runtime", "The browser's runtime could not be made"):
            self._copy_assets()
        self.other_faults += broken_links(self.site, self.pages)
        if self.settings.has_theme:
            with self._as_fault("search", "The search index could not be made"):
                synonyms = search.read_synonyms(self.settings.book.docs)
                languages = self.settings.languages.codes
                search.write_indexes(self.site, self.pages.values(), languages, synonyms)
        if self.options.draft:
            show_faults(self.site, self.pages.values(), self.faults)
        if not self.options.preview and (self.site / offline.WORKER_BUNDLE).exists():
            if self.settings.whole_site:
                assets.remove_dates(self.site)
            with self._as_fault("offline", "The site could not be made ready to save"):
                offline.refuse_taken_names(self.site)
                offline.seal_release(self.site)

    def _runner(self) -> Runner:
        subject = self.settings.subject
        variables = {
            HOSTS_VARIABLE: subject.hosts,
            BUILD_ONLY_VARIABLE: " ".join(subject.build_only),
        }
        context = json.dumps([self.supplies.fingerprint, variables, self.settings.book.docs_folder])
        variables[PICTURES_VARIABLE] = json.dumps(self.supplies.pictures, default=str)
        variables |= self.supplies.environment
        return Runner(self.settings.book, self.settings.time_limit, variables, context)

    def _check_catalogues(self, runner: Runner) -> None:
        """As a job, so that it is done again only when a catalogue or some code has changed."""
        survey, faults = catalogue_survey(self.manuscript)
        self.other_faults += faults
        if self.options.only:
            return  # the pages that are left out may use any message, or be excused from it
        job = Job("catalogues", name=msgspec.json.encode(survey).decode())
        result = runner.run([job])[job]
        for shown in result.outputs:
            self.other_faults += msgspec.json.decode(shown.html, type=list[Fault])
        for failure in (failed.failure for failed in result.failures):
            problem = f"The catalogues could not be checked: {failure.message}."
            mend = "Mend what the message names."
            self.other_faults.append(Fault("examples/locale", 1, problem, mend, failure.traceback))

    def _copy_assets(self) -> None:
        pictures = self.supplies.pictures.items()
        files = {f"assets/pictures/{name}.webp": file for name, file in pictures}
        files |= assets.styles(with_theme=self.settings.has_theme)
        # A file of the book's own, in docs/ or its theme, takes the place of ours.
        assets.copy_files(
            {at: file for at, file in files.items() if not (self.site / at).exists()}, self.site
        )

        blocks = [block for sheet in self.manuscript.sheets.values() for block in sheet.blocks]
        has_code = any(not isinstance(block, Listing) for block in blocks)
        own = assets.files_for_browser(self.manuscript) if has_code else None
        if self._runtime[0] != (own, self.supplies):
            made = runtime_files(self.settings, self.supplies, own)
            self._runtime = (
                (own, self.supplies),
                made | (font_files() if self.settings.has_theme else {}),
            )
        runtime = self._runtime[1]
        assets.copy_files(dict(runtime.items() - self._copied.items()), self.site)
        self._copied = runtime
        if not (self.options.preview or any(block.id == "notices" for block in blocks)):
            text = "\n\n\n".join(f"{notice.title}\n\n{notice.text}" for notice in self.notices)
            (self.site / "assets" / "licences.txt").write_bytes(text.encode())

    @contextlib.contextmanager
    def _as_fault(self, part: str, problem: str) -> Iterator[None]:
        """Go on without this part, so that one run lists every fault and a draft still shows."""
        try:
            yield
        except Exception as error:
            detail = "" if isinstance(error, InputError | OSError) else traceback.format_exc()
            mend = "Mend what the message names, and build again."
            self.other_faults.append(Fault(part, 1, f"{problem}: {error}", mend, detail.strip()))
