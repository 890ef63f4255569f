"""Turn a page's fences and directives into the examples, exercises and labs that they name."""

import os
import re
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import markdown_exec

from detcore.book import Book
from detcore.press.faults import choose_from
from detcore.press.live.cells import Cell, split_cells
from detcore.press.pages.reading import DIRECTIVE, FENCE, Page, Part
from detcore.wording import InputError

_SOURCE_CHOICES = ("above", "folded", "hidden")
# markdown-exec's `session` and `result` are accepted: a page is one session, and prints text.
_EXAMPLE_OPTIONS = ("exec", "script", "source", "session", "result")
_LISTING_OPTIONS = ("exec", "title", "linenums", "hl_lines")
_EXERCISE_CELLS = ("starter", "solution", "check")
_OPTION = re.compile(r"""(\w+)=(?:"([^"]*)"|'([^']*)')""")


@dataclass(frozen=True)
class Example:
    part: Part
    id: str
    cell: Cell
    source: str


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


def find_blocks(page: Page, book: Book) -> list[Block]:
    """The page's blocks in order. One that cannot be resolved becomes a fault of the page."""
    blocks: list[Block] = []
    for part in page.of_kind("fence", "directive"):
        try:
            if part.kind == "directive":
                block: Block | None = _directive(part, book)
            else:
                count = sum(isinstance(b, Example) and b.cell.file == page.file for b in blocks)
                block = _example(part, page, book, f"block-{count + 1}")
            if block and any(label(block) == label(other) for other in blocks):
                raise _BlockError(f"The page already has {label(block)}.", "Remove one of them.")
        except _BlockError as error:
            page.refuse(part.line, *error.args)
        else:
            blocks += [block] if block else []
    return blocks


def label(block: Block) -> str:
    """What messages and `numbers.lock` call a block, such as `lab nms`."""
    return f"{type(block).__name__.lower()} {block.id}"


def _example(part: Part, page: Page, book: Book, inline_id: str) -> Example | None:
    fence = FENCE.fullmatch(part.text)
    assert fence
    options = _example_options(fence["header"].strip())
    if options is None:
        return None
    source = "above" if options["source"] in ("", "material-block") else options["source"]
    if source not in _SOURCE_CHOICES:
        raise _BlockError(f'`source="{source}"` is unknown.', choose_from(source, _SOURCE_CHOICES))
    body = "\n".join(line[len(fence["indent"]) :] for line in fence["body"].split("\n")).rstrip()
    script = options["extra"].get("script")
    if bool(script) == bool(body):
        raise _BlockError(
            "An example needs code in its body or a `script`, and not both.",
            'Write the code in the fence, or leave it empty and add `script="NAME.py#cell"`.',
        )
    if not script:
        return Example(part, inline_id, Cell(body, page.file, part.line + 1), source)
    name, _, cell_name = script.partition("#")
    text, cells = _read_script(book, book.examples, name)
    if cell_name and cell_name not in cells:
        problem = f"examples/{name} has no cell `# %% {cell_name}`."
        raise _BlockError(problem, choose_from(cell_name, cells))
    cell = cells[cell_name] if cell_name else Cell(text.rstrip(), f"examples/{name}")
    return Example(part, script, cell, source)


def _example_options(header: str) -> dict[str, Any] | None:
    """The options as markdown-exec reads them, or None for a fence that is only shown."""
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
    if allowed is _LISTING_OPTIONS:
        return None
    options: dict[str, Any] = {}
    no_renderer: Any = None
    runs = markdown_exec.validator(language, given, options, {}, no_renderer)
    if not runs or language != "python":
        raise _BlockError(
            "This fence has an example's options but would not run.",
            'Start it with `python exec="on"`, or remove the options to show it as it is.',
        )
    return options


def _directive(part: Part, book: Book) -> Block:
    found = DIRECTIVE.fullmatch(part.text)
    assert found
    if found["list"]:
        return Listing(part, found["list"])
    name, folder = found["name"], book.examples / f"{found['kind']}s"
    stems = [file.stem for file in folder.glob("[!_]*.py")]
    known = {stem.replace("_", "-"): stem for stem in stems}
    if found["kind"] == "exercise":
        known |= {stem: stem for stem in stems}
    if name not in known:
        problem = f"examples/{folder.name}/ has no {found['kind']} `{name}`."
        raise _BlockError(problem, choose_from(name, known))
    if found["kind"] == "lab":
        return Lab(part, name)
    _, cells = _read_script(book, folder, f"{known[name]}.py")
    if missing := [cell for cell in _EXERCISE_CELLS if cell not in cells]:
        raise _BlockError(
            f"examples/exercises/{known[name]}.py has no cell `# %% {missing[0]}`.",
            f"Give it the cells {', '.join(_EXERCISE_CELLS)}.",
        )
    return Exercise(part, name, *(cells[cell] for cell in _EXERCISE_CELLS))


def _scripts_in(folder: Path) -> list[str]:
    """Spelt as on disk, so that a wrong capital is refused on Windows too."""
    walked = [(Path(place).relative_to(folder), names) for place, _, names in os.walk(folder)]
    prefixes = [("".join(f"{part}/" for part in place.parts), names) for place, names in walked]
    return [prefix + name for prefix, names in prefixes for name in names if name.endswith(".py")]


def _read_script(book: Book, folder: Path, name: str) -> tuple[str, dict[str, Cell]]:
    known = _scripts_in(folder)
    file = f"{folder.relative_to(book.root).as_posix()}/{name}"
    if name not in known:
        raise _BlockError(f"{file} does not exist.", choose_from(name, known))
    try:
        text = (folder / name).read_text(encoding="utf-8-sig")
        return text, split_cells(text, file)
    except UnicodeDecodeError:
        raise _BlockError(f"{file} is not UTF-8.", "Save it with the encoding UTF-8.") from None
    except InputError as error:
        raise _BlockError(f"{file} cannot be split into cells.", str(error)) from None
