"""Turn a page's fences and directives into the examples, exercises and labs that they name."""

import functools
import os
import re
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import markdown_exec

from detcore.book import Book
from detcore.press.faults import choose_from
from detcore.press.live.cells import Cell, split_cells
from detcore.press.pages.reading import DIRECTIVE, EXAMPLE_HEADER, FENCE, Page, Part
from detcore.wording import InputError

_SOURCES = ("above", "below", "block", "console", "tabbed-left", "tabbed-right", "folded", "hidden")
_EXAMPLE_OPTIONS = (
    *("exec", "html", "id", "result", "session", "source", "tabs", "workdir"),  # markdown-exec's
    *("browser", "script"),
)
_LISTING_OPTIONS = ("exec", "title", "linenums", "hl_lines")
_EXERCISE_CELLS = ("starter", "solution", "check")
_OPTION = re.compile(r"""(\w+)=(?:"([^"]*)"|'([^']*)')""")


@dataclass(frozen=True)
class Example:
    """`result` is the language of what it prints. `in_browser` is whether readers may run it."""

    part: Part
    id: str
    cell: Cell
    source: str = "above"
    result: str = ""
    prints_markdown: bool = False
    tabs: tuple[str, ...] = ()
    in_browser: bool = True


@dataclass(frozen=True)
class Exercise:
    part: Part
    id: str
    starter: Cell
    solution: Cell
    check: Cell


@dataclass(frozen=True)
class Lab:
    part: Part
    id: str


@dataclass(frozen=True)
class Listing:
    """`{{ sources }}` or `{{ notices }}`."""

    part: Part
    id: str


Block = Example | Exercise | Lab | Listing


class _BlockError(Exception):
    """Its arguments are the problem and the mend."""


def label(block: Block) -> str:
    """What messages and `numbers.lock` call a block, such as `lab nms`."""
    return f"{type(block).__name__.lower()} {block.id}"


class BlockFinder:
    """For one build. In a site that is not `whole`, other fences are left to their own plugins."""

    def __init__(self, book: Book, *, whole: bool = True) -> None:
        self._book, self._whole = book, whole
        # Spelt as on disk, so that a wrong capital is refused on Windows too.
        self._scripts = [
            Path(place, name).relative_to(book.examples).as_posix()
            for place, _, names in os.walk(book.examples)
            for name in names
            if name.endswith(".py")
        ]
        self._script = functools.cache(self._read_script)

    def blocks_of(self, page: Page) -> list[Block]:
        """The page's blocks in order. One that cannot be resolved becomes a fault of the page."""
        blocks: list[Block] = []
        for part in page.of_kind("fence", "directive"):
            try:
                if part.kind == "directive":
                    block: Block | None = self._directive(part)
                else:
                    count = sum(isinstance(b, Example) and b.cell.file == page.file for b in blocks)
                    block = self._example(part, page, f"block-{count + 1}")
                if block and any(label(block) == label(other) for other in blocks):
                    raise _BlockError(
                        f"The page already has {label(block)}.", "Remove one of them."
                    )
            except _BlockError as error:
                page.refuse(part.line, *error.args)
                page.refused_parts += (part,)
            else:
                blocks += [block] if block else []
        return blocks

    def _example(self, part: Part, page: Page, inline_id: str) -> Example | None:
        fence = FENCE.fullmatch(part.text)
        assert fence
        header = fence["header"].strip()
        if not (self._whole or re.match(EXAMPLE_HEADER, header)):
            return None
        if (given := _example_options(header)) is None:
            return None
        options = _as_markdown_exec_reads(header.partition(" ")[0], given)
        body = "\n".join(
            line[len(fence["indent"]) :] for line in fence["body"].split("\n")
        ).rstrip()
        script = given.get("script", "")
        if bool(script) == bool(body):
            raise _BlockError(
                "An example needs code in its body or a `script`, and not both.",
                'Write the code in the fence, or leave it empty and add `script="NAME.py#cell"`.',
            )
        cell = self._cell(script) if script else Cell(body, page.file, part.line + 1)
        workdir = given.get("workdir", "")
        if workdir and not (self._book.root / workdir).is_dir():
            mend = "Give a folder's path from the one that holds mkdocs.yml."
            raise _BlockError(f'`workdir="{workdir}"` is not a folder.', mend)
        return Example(
            part,
            options["id"] or script or inline_id,
            replace(cell, session=options["session"], workdir=workdir, prints_html=options["html"]),
            _source(options["source"]),
            options["result"],
            prints_markdown="html" in given and not (options["html"] or options["result"]),
            tabs=options["tabs"] if "tabs" in given else (),
            in_browser=given.get("browser", "on").lower() not in ("no", "off", "false", "0"),
        )

    def _cell(self, script: str) -> Cell:
        name, _, cell_name = script.partition("#")
        text, cells = self._script(name)
        if cell_name and cell_name not in cells:
            problem = f"examples/{name} has no cell `# %% {cell_name}`."
            raise _BlockError(problem, choose_from(cell_name, cells))
        return cells[cell_name] if cell_name else Cell(text.rstrip(), f"examples/{name}")

    def _directive(self, part: Part) -> Block:
        found = DIRECTIVE.fullmatch(part.text)
        assert found
        if found["list"]:
            return Listing(part, found["list"])
        kind, name = found["kind"], found["name"]
        # A chapter's one exercise lies beside its lesson; any others are in exercises/.
        place = re.compile(rf"{kind}s/([^_/][^/]*)\.py|([^/]+)/{kind}\.py")
        known = {
            (at[1] or at[2]).replace("_", "-"): at[0]
            for at in map(place.fullmatch, self._scripts)
            if at and (at[1] or kind == "exercise")
        }
        script = known.get(name.replace("_", "-") if kind == "exercise" else name)
        if script is None:
            raise _BlockError(f"examples/ has no {kind} `{name}`.", choose_from(name, known))
        if kind == "lab":
            return Lab(part, name)
        _, cells = self._script(script)
        if missing := [cell for cell in _EXERCISE_CELLS if cell not in cells]:
            raise _BlockError(
                f"examples/{script} has no cell `# %% {missing[0]}`.",
                f"Give it the cells {', '.join(_EXERCISE_CELLS)}.",
            )
        return Exercise(part, name, *(cells[cell] for cell in _EXERCISE_CELLS))

    def _read_script(self, name: str) -> tuple[str, dict[str, Cell]]:
        file = f"examples/{name}"
        if name not in self._scripts:
            raise _BlockError(f"{file} does not exist.", choose_from(name, self._scripts))
        try:
            text = (self._book.examples / name).read_text(encoding="utf-8-sig")
            return text, split_cells(text, file)
        except UnicodeDecodeError:
            raise _BlockError(f"{file} is not UTF-8.", "Save it with the encoding UTF-8.") from None
        except InputError as error:
            raise _BlockError(f"{file} cannot be split into cells.", str(error)) from None


def _example_options(header: str) -> dict[str, str] | None:
    """The options as written, or None for a fence that is only shown."""
    if header.startswith("{") and "exec" not in header:
        return None
    language, _, rest = header.partition(" ")
    if header.startswith("{") or "=" in language or _OPTION.sub("", rest).strip():
        raise _BlockError(
            f"The fence options `{header}` are not understood.",
            'Give the language, then each option with its value in quotes: `python exec="on"`.',
        )
    given = {name: double or single for name, double, single in _OPTION.findall(rest)}
    allowed = _EXAMPLE_OPTIONS if given.keys() & {"exec", "script", "source"} else _LISTING_OPTIONS
    for name in sorted(given.keys() - set(allowed)):
        raise _BlockError(f"`{name}` is not an option of this fence.", choose_from(name, allowed))
    return given if allowed is _EXAMPLE_OPTIONS else None


def _as_markdown_exec_reads(language: str, given: dict[str, str]) -> dict[str, Any]:
    options: dict[str, Any] = {}
    no_renderer: Any = None
    runs = markdown_exec.validator(language, dict(given), options, {}, no_renderer)
    if not runs or language not in ("python", "py"):
        raise _BlockError(
            "This fence has an example's options but would not run.",
            'Start it with `python exec="on"`, or remove the options to show it as it is.',
        )
    if len(options["tabs"]) != 2:
        raise _BlockError("`tabs` needs two titles.", 'Write `tabs="Source|Result"`.')
    return options


def _source(given: str) -> str:
    source = {"": "above", "material-block": "block"}.get(given, given)
    if source not in _SOURCES:
        raise _BlockError(f'`source="{source}"` is unknown.', choose_from(source, _SOURCES))
    return source
