"""The whole book, read, run and checked: everything that a build needs before it writes a page."""

import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass, field, replace

from detcore.press.execution.jobs import Job, Result, Shown
from detcore.press.execution.runner import Runner
from detcore.press.faults import Fault
from detcore.press.live.numbers import root_name
from detcore.press.pages import twins
from detcore.press.pages.blocks import Block, BlockFinder, Example, Exercise, Lab, label
from detcore.press.pages.facts import FACT_ROOTS, Cited, Source, read_sources
from detcore.press.pages.failures import refuse_failure
from detcore.press.pages.formulas import refuse_bad_formulas
from detcore.press.pages.gathering import read_pages
from detcore.press.pages.reading import Page
from detcore.press.pages.resolving import Computed, resolve_numbers
from detcore.press.settings import Settings
from detcore.wording import InputError, use_catalogues_of


@dataclass
class Sheet:
    """A page with its blocks, each block's output by its label, and each number by its key."""

    page: Page
    blocks: list[Block]
    outputs: dict[str, Shown] = field(default_factory=dict)
    numbers: dict[str, Computed | Cited] = field(default_factory=dict)

    @property
    def examples(self) -> list[Example]:
        return [block for block in self.blocks if isinstance(block, Example)]

    @property
    def files_used(self) -> set[str]:
        """The book's files that the page and its code are made from."""
        cells = [block.check for block in self.blocks if isinstance(block, Exercise)]
        cells += [example.cell for example in self.examples]
        read = (file for shown in self.outputs.values() for file in shown.reads)
        return {self.page.file, *(cell.file for cell in cells), *read}


@dataclass
class Manuscript:
    """`pages` has every page by its path; `sheets` only those that this build was asked for.

    `set_aside` has the paths of translations whose original is marked as not yet translated.
    """

    settings: Settings
    pages: dict[str, Page]
    set_aside: list[str]
    sheets: dict[str, Sheet]
    sources: dict[str, Source]
    other_faults: list[Fault]

    @property
    def faults(self) -> list[Fault]:
        of_pages = (fault for sheet in self.sheets.values() for fault in sheet.page.faults)
        return sorted({*self.other_faults, *of_pages})

    def editions(self) -> list[dict[str, Sheet]]:
        """For each page, its sheets by language, the original first."""
        named: dict[str, dict[str, Sheet]] = {}
        codes = self.settings.languages.codes
        for sheet in sorted(self.sheets.values(), key=lambda one: codes.index(one.page.language)):
            named.setdefault(sheet.page.name, {})[sheet.page.language] = sheet
        return [named[name] for name in sorted(named)]


def read_manuscript(settings: Settings, only: Collection[str] = ()) -> Manuscript:
    """Read and check every page, or those whose path holds one of the words in `only`."""
    use_catalogues_of(settings.book)
    pages, set_aside = read_pages(settings)
    finder = BlockFinder(settings.book, whole=settings.whole_site)
    chosen = (page for page in _choose(settings, pages, only) if page.role != "other")
    sheets = {page.path: Sheet(page, finder.blocks_of(page)) for page in chosen}
    manuscript = Manuscript(settings, pages, set_aside, sheets, *read_sources(settings.book))
    for sheet in sheets.values():
        refuse_bad_formulas(sheet.page)
    for editions in manuscript.editions():
        twins.compare_editions(list(editions.values()), settings.languages)
    return manuscript


def run_manuscript(manuscript: Manuscript, runner: Runner) -> None:
    """Give each sheet its outputs and numbers. Each language runs in a process of its own."""
    sheets, original = list(manuscript.sheets.values()), manuscript.settings.languages.original
    jobs = [[_page_job(sheet), *_block_jobs(sheet, original)] for sheet in sheets]
    results = runner.run(job for listed in jobs for _, job in listed if job)
    cells_by_file = {sheet.page.file: [one.cell for one in sheet.examples] for sheet in sheets}
    for sheet, listed in zip(sheets, jobs, strict=True):
        for blocks, job in listed:
            _take_result(sheet, blocks, results[job] if job else Result())
        page_job = listed[0][1]
        sheet.numbers = resolve_numbers(
            sheet.page,
            results[page_job] if page_job else Result(),
            manuscript.settings.book,
            manuscript.sources,
            cells_by_file,
        )
        _keep_from_browser(sheet, manuscript.settings)
    for editions in manuscript.editions():
        twins.compare_results(list(editions.values()))


def _choose(settings: Settings, pages: dict[str, Page], only: Collection[str]) -> list[Page]:
    folder = re.escape(settings.book.docs_folder)
    paths = (re.sub(rf"^(\./)?{folder}/", "", word.replace("\\", "/")) for word in only)
    words = [settings.languages.split(path)[0] if path.endswith(".md") else path for path in paths]
    for word in words:
        if not any(word in page.name for page in pages.values()):
            raise InputError(f"No page has `{word}` in its path. Name a file under docs/.")
    return [page for page in pages.values() if not words or any(w in page.name for w in words)]


def _page_job(sheet: Sheet) -> tuple[list[Block], Job | None]:
    page, examples = sheet.page, sheet.examples
    printed = {part.text for part in page.of_kind("number")}
    keys = tuple(sorted(key for key in printed if root_name(key) not in FACT_ROOTS))
    cells = tuple(example.cell for example in examples)
    build_only = tuple(at for at, example in enumerate(examples) if not example.in_browser)
    # Two pages that print different keys of the same cells must not share a cache entry.
    job = Job("page", cells, keys, page.name if cells else "", page.language, build_only)
    return list(examples), job if cells or keys else None


def _block_jobs(sheet: Sheet, original: str) -> Iterator[tuple[list[Block], Job | None]]:
    for block in sheet.blocks:
        if isinstance(block, Exercise):  # it passes or fails alike in any language
            cells = (block.starter, block.solution, block.check)
            yield [block], Job("exercise", cells, language=original)
        elif isinstance(block, Lab):
            yield [block], Job("lab", name=block.id, language=sheet.page.language)


def _take_result(sheet: Sheet, blocks: list[Block], result: Result) -> None:
    sheet.outputs |= zip(map(label, blocks), result.outputs, strict=False)
    for failed in result.failures:
        block = blocks[min(failed.cell, len(blocks) - 1)] if blocks else None
        refuse_failure(sheet.page, block, failed.failure)


def _keep_from_browser(sheet: Sheet, settings: Settings) -> None:
    """Readers cannot run a block that read an unpublished file, nor the rest of its session."""
    docs = f"{settings.book.docs_folder}/"

    def is_published(file: str) -> bool:
        if file.startswith(docs):
            return settings.publishes(file.removeprefix(docs))
        return file.startswith(("examples/", *settings.subject.folders)) and "/." not in file

    stopped: set[str] = set()
    for example in sheet.examples:
        reads = sheet.outputs.get(label(example), Shown()).reads
        workdir = example.cell.workdir
        needs = [*reads, f"{workdir.removeprefix('./')}/"] if workdir not in ("", ".") else reads
        if not (example.in_browser and all(map(is_published, needs))):
            stopped.add(example.cell.session)
        if example.cell.session in stopped:
            sheet.blocks[sheet.blocks.index(example)] = replace(example, in_browser=False)
