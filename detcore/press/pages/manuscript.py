"""The whole book, read, run and checked: everything that a build needs before it writes a page."""

import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass, field

from detcore.book import Book
from detcore.handbook import twins
from detcore.press.execution.jobs import Job, Result
from detcore.press.execution.runner import Runner
from detcore.press.faults import Fault
from detcore.press.live.cells import Cell, Failure
from detcore.press.live.numbers import root_name
from detcore.press.memo import Memo
from detcore.press.pages.blocks import Block, Example, Exercise, Lab, find_blocks, label
from detcore.press.pages.facts import FACT_ROOTS, Cited, Source, read_sources
from detcore.press.pages.reading import Page, parse_page, read_pages
from detcore.press.pages.resolving import Computed, resolve_numbers
from detcore.press.pages.typed_numbers import refuse_typed_numbers
from detcore.wording import InputError

_RUN_IT = "Mend the code; the traceback shows where."
_FAILURES = {
    "AssertionError": (
        "A claim of {block} no longer holds. {message}",
        "Rewrite the sentence and its `assert` to say what is true now, or mend the code.",
    ),
    "SystemExit": ("The {block} exits.", "Remove the call: the rest of the page must run."),
    "Ended": ("The {block} did not finish: {message}.", "Remove whatever ends the process."),
    "TimeLimit": (
        "The {block} ran past the time limit of {message}.",
        "Make it quicker, as readers run it too; or raise the plugin's `time_limit` in mkdocs.yml.",
    ),
    "TooMuchOutput": ("The {block} prints more than a page can show.", "Print less."),
    "NameError": (
        "The {block} raised NameError: {message}.",
        "Set the name in an earlier block of this page. Pages share no names.",
    ),
    "StarterPasses": (
        "The starter of {block} already passes its checks.",
        "Leave the reader something to do, or make the checks stricter.",
    ),
    "SolutionFails": ("The solution of {block} fails. {message}", "Mend it, or its checks."),
}


@dataclass
class Sheet:
    """A page with its blocks, each block's output by its label, and each number by its key."""

    page: Page
    blocks: list[Block]
    outputs: dict[str, str] = field(default_factory=dict)
    numbers: dict[str, Computed | Cited] = field(default_factory=dict)

    @property
    def examples(self) -> list[Example]:
        return [block for block in self.blocks if isinstance(block, Example)]


@dataclass
class Manuscript:
    """`pages` has every page by its path; `sheets` only those that this build was asked for."""

    book: Book
    pages: dict[str, Page]
    sheets: dict[str, Sheet]
    sources: dict[str, Source]
    other_faults: list[Fault]

    @property
    def faults(self) -> list[Fault]:
        of_pages = (fault for sheet in self.sheets.values() for fault in sheet.page.faults)
        return sorted({*self.other_faults, *of_pages})


def read_manuscript(
    book: Book, runner: Runner, memo: Memo, only: Collection[str] = ()
) -> Manuscript:
    """Read, check and run every page, or those whose path holds one of the words in `only`."""
    pages = read_pages(book, memo.remembering(_parse_and_check, Page))
    chosen = _choose(pages, only)
    sheets = {page.path: Sheet(page, find_blocks(page, book)) for page in chosen}
    manuscript = Manuscript(book, pages, sheets, *read_sources(book))
    for sheet in sheets.values():
        _check_as_written(sheet, sheets.get(sheet.page.twin_path))

    page_jobs = {path: _page_job(sheet, sheets) for path, sheet in sheets.items()}
    block_jobs = [job for sheet in sheets.values() for _, job in _block_jobs(sheet)]
    results = runner.run([*(job for job in page_jobs.values() if job), *block_jobs])
    cells_by_file = {s.page.file: [e.cell for e in s.examples] for s in sheets.values()}
    for path, sheet in sheets.items():
        job = page_jobs[path]
        result = results[job] if job else Result()
        _take_page_result(sheet, job, result)
        cells = cells_by_file[sheet.page.file]
        sheet.numbers = resolve_numbers(
            sheet.page, cells, result, book, manuscript.sources, cells_by_file
        )
        for block, block_job in _block_jobs(sheet):
            _take_block_result(sheet, block, results[block_job])
    return manuscript


def _parse_and_check(path: str, text: str) -> Page:
    page = parse_page(path, text)
    if page.is_bilingual:
        refuse_typed_numbers(page)
    return page


def _choose(pages: dict[str, Page], only: Collection[str]) -> list[Page]:
    words = [re.sub(r"^(\./)?docs/|(\.th)?\.md$", "", word.replace("\\", "/")) for word in only]
    for word in words:
        if not any(word in page.name for page in pages.values()):
            raise InputError(f"No page has `{word}` in its path. Name a file under docs/.")
    return [page for page in pages.values() if not words or any(w in page.name for w in words)]


def _check_as_written(sheet: Sheet, twin: Sheet | None) -> None:
    page = sheet.page
    if not page.is_bilingual:
        return
    twins.refuse_unnamed_headings(page)
    if twin is None:
        twins.refuse_missing_twin(page)
    elif page.language == "th":
        twins.compare_twins(twin.page, page, twin.blocks, sheet.blocks)


def _page_job(sheet: Sheet, sheets: dict[str, Sheet]) -> Job | None:
    """One job serves both twins, as long as they run the same code."""
    twin = sheets.get(sheet.page.twin_path)
    group = [sheet]
    if twin and [e.cell.code for e in twin.examples] == [e.cell.code for e in sheet.examples]:
        group = sorted([sheet, twin], key=lambda member: member.page.language)
    printed = {part.text for member in group for part in member.page.of_kind("number")}
    keys = tuple(sorted(key for key in printed if root_name(key) not in FACT_ROOTS))
    cells = tuple(example.cell for example in group[0].examples)
    # Two pages that print different keys of the same cells must not share a cache entry.
    name = sheet.page.name if cells else ""
    return Job("page", cells, keys, name) if cells or keys else None


def _block_jobs(sheet: Sheet) -> Iterator[tuple[Exercise | Lab, Job]]:
    for block in sheet.blocks:
        if isinstance(block, Exercise):
            yield block, Job("exercise", (block.starter, block.solution, block.check))
        elif isinstance(block, Lab):
            yield block, Job("lab", name=block.id)


def _take_page_result(sheet: Sheet, job: Job | None, result: Result) -> None:
    examples = sheet.examples
    sheet.outputs |= zip(map(label, examples), result.outputs, strict=False)
    for failed in result.failures:
        if job and examples:
            example = examples[failed.cell]
            _refuse(sheet, example, failed.failure, job.cells[failed.cell])
        else:
            problem = f"The settings could not be read: {failed.failure.message}."
            sheet.page.refuse(1, problem, "Mend examples/settings.py.", failed.failure.traceback)


def _take_block_result(sheet: Sheet, block: Exercise | Lab, result: Result) -> None:
    if result.outputs:
        sheet.outputs[label(block)] = result.outputs[0]
    for failed in result.failures:
        _refuse(
            sheet, block, failed.failure, block.starter if isinstance(block, Exercise) else None
        )


def _refuse(sheet: Sheet, block: Block, failure: Failure, cell: Cell | None) -> None:
    """Name the page's line, and the script's too. `cell` may be the twin's copy of the code."""
    problem, mend = _FAILURES.get(failure.kind, ("The {block} raised {kind}: {message}", _RUN_IT))
    name, line = label(block), block.part.line
    if cell and cell.file.startswith("docs/"):
        line += 1 + failure.line - cell.line
    elif cell:
        name += f" ({cell.file}:{failure.line})"
    problem = problem.format(block=name, kind=failure.kind, message=failure.message).strip()
    sheet.page.refuse(line, problem, mend, failure.traceback)
