"""Give each number key of a page its text and its origin, or refuse it."""

import ast
import functools
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from detcore.book import Book
from detcore.press.execution.jobs import Number, Result
from detcore.press.faults import choose_from
from detcore.press.live.cells import Cell
from detcore.press.live.numbers import root_name
from detcore.press.pages.facts import FACT_ROOTS, Cited, Source, look_up
from detcore.press.pages.reading import Page
from detcore.wording import InputError

_SETTINGS = "examples/settings.py"


@dataclass(frozen=True)
class Computed:
    """The text that a key prints, and the statements that made it."""

    text: str
    origin: Cell


def resolve_numbers(
    page: Page,
    cells: Sequence[Cell],
    result: Result,
    book: Book,
    sources: dict[str, Source],
    cells_by_file: Mapping[str, Sequence[Cell]],
) -> dict[str, Computed | Cited]:
    """The page's numbers by key. One that cannot be had is left out, and becomes a fault."""
    numbers: dict[str, Computed | Cited] = {}
    has_broken = any(not failed.failure.is_claim for failed in result.failures)
    for part in page.of_kind("number"):
        key, name = part.text, f"`{{{{ {part.text} }}}}`"
        if root_name(key) in FACT_ROOTS:
            try:
                numbers[key] = look_up(key, sources)
            except InputError as error:
                page.refuse(part.line, f"{name} is unknown.", str(error))
            continue
        number = result.numbers.get(key)
        if number is None or (number.error and has_broken and _sets(cells, root_name(key))):
            continue  # the broken example is the fault
        if number.error:
            mend = _mend_for(key, cells, book, cells_by_file)
            page.refuse(part.line, f"{name} cannot be printed: {number.error}.", mend)
        elif number.changed_by is not None:
            first, later = cells[number.cell], cells[number.changed_by]
            page.refuse(
                part.line,
                f"{name} has two values on this page: the block at {first.file}:{first.line} "
                f"sets it, and the one at {later.file}:{later.line} changes it.",
                "Give the later value a name of its own.",
            )
        elif key not in numbers:
            numbers[key] = Computed(number.text, _origin(key, number, cells, book))
    return numbers


def _mend_for(
    key: str, cells: Sequence[Cell], book: Book, cells_by_file: Mapping[str, Sequence[Cell]]
) -> str:
    root = root_name(key)
    if root == "settings":
        return f"See {_SETTINGS}. {choose_from(_setting_name(key), _setters(_settings(book)))}"
    if _sets(cells, root):
        return "Print a number or a string, with a format that fits it, such as `:.0%` or `:.2f`."
    if lender := next((file for file, other in cells_by_file.items() if _sets(other, root)), None):
        return f"`{root}` belongs to {lender}, and pages share no names. Run its example here too."
    names = [name for cell in cells for name in _setters(cell)]
    return "Set it in an example on this page." + (f" {choose_from(root, names)}" if names else "")


def _origin(key: str, number: Number, cells: Sequence[Cell], book: Book) -> Cell:
    if root_name(key) == "settings":
        settings = _settings(book)
        return _setters(settings).get(_setting_name(key), settings)
    setters = (_setters(cell).get(root_name(key)) for cell in reversed(cells[: number.cell + 1]))
    return next((setter for setter in setters if setter), cells[number.cell])


def _settings(book: Book) -> Cell:
    file = book.root / _SETTINGS
    return Cell(file.read_text(encoding="utf-8-sig") if file.exists() else "", _SETTINGS)


def _setting_name(key: str) -> str:
    return root_name(key.partition(".")[2])


def _sets(cells: Sequence[Cell], name: str) -> bool:
    return any(name in _setters(cell) for cell in cells)


@functools.lru_cache(maxsize=1024)
def _setters(cell: Cell) -> dict[str, Cell]:
    """For each name that the cell binds, its lines from the first binding to the last."""
    try:
        statements = ast.parse(cell.code).body
    except SyntaxError:
        return {}
    spans: dict[str, tuple[int, int | None]] = {}
    for statement in statements:
        for name in _bound_names(statement):
            first = spans[name][0] if name in spans else statement.lineno - 1
            spans[name] = (first, statement.end_lineno)
    lines = cell.code.split("\n")
    return {
        name: Cell("\n".join(lines[first:last]), cell.file, cell.line + first)
        for name, (first, last) in spans.items()
    }


def _bound_names(node: ast.AST) -> list[str]:
    if isinstance(node, ast.FunctionDef | ast.ClassDef):
        return [node.name]
    if isinstance(node, ast.alias):
        return [node.asname or node.name]
    if isinstance(node, ast.Name):
        return [node.id] if isinstance(node.ctx, ast.Store) else []
    if isinstance(node, ast.comprehension):
        return []
    return [name for child in ast.iter_child_nodes(node) for name in _bound_names(child)]
