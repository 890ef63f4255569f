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
class Origin:
    """The few statements of one cell that make a value, and where the first and last stand."""

    code: str
    file: str
    line: int
    last_line: int


@dataclass(frozen=True)
class Computed:
    """The text that a key prints, and the statements that made it."""

    text: str
    origin: Origin


def resolve_numbers(
    page: Page,
    result: Result,
    book: Book,
    sources: dict[str, Source],
    cells_by_file: Mapping[str, Sequence[Cell]],
) -> dict[str, Computed | Cited]:
    """The page's numbers by key. One that cannot be had is left out, and becomes a fault."""
    cells = cells_by_file[page.file]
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


def _origin(key: str, number: Number, cells: Sequence[Cell], book: Book) -> Origin:
    is_setting = root_name(key) == "settings"
    name = _setting_name(key) if is_setting else root_name(key)
    earlier = [_settings(book)] if is_setting else cells[: number.cell + 1]
    cell = next((cell for cell in reversed(earlier) if name in _setters(cell)), earlier[-1])
    return _statements_behind(name, cell)


@functools.lru_cache(maxsize=4096)
def _statements_behind(name: str, cell: Cell) -> Origin:
    """Those that set the name or add to it, and those that set what they use in turn."""
    lines, needed, kept = cell.code.split("\n"), {name}, list[int]()
    for statement in reversed(_statements(cell)):
        is_import = isinstance(statement, ast.Import | ast.ImportFrom)
        if _changed_names(statement) & ({name} if is_import else needed):
            needed |= {node.id for node in ast.walk(statement) if isinstance(node, ast.Name)}
            kept[:0] = range(statement.lineno - 1, statement.end_lineno or statement.lineno)
    kept = sorted(set(kept)) or list(range(len(lines)))
    code = "\n".join(lines[at] for at in kept)
    return Origin(code, cell.file, cell.line + kept[0], cell.line + kept[-1])


def _settings(book: Book) -> Cell:
    file = book.root / _SETTINGS
    return Cell(file.read_text(encoding="utf-8-sig") if file.exists() else "", _SETTINGS)


def _setting_name(key: str) -> str:
    return root_name(key.partition(".")[2])


def _sets(cells: Sequence[Cell], name: str) -> bool:
    return any(name in _setters(cell) for cell in cells)


@functools.lru_cache(maxsize=1024)
def _statements(cell: Cell) -> list[ast.stmt]:
    try:
        return ast.parse(cell.code).body
    except SyntaxError:
        return []


@functools.lru_cache(maxsize=1024)
def _setters(cell: Cell) -> set[str]:
    """The names that the cell binds."""
    return {name for statement in _statements(cell) for name in _bound_names(statement)}


def _changed_names(statement: ast.stmt) -> set[str]:
    """Those that it binds, and those that it changes as in `rows.append(…)` or `rows[0] = …`."""
    changed = set(_bound_names(statement))
    for node in () if isinstance(statement, ast.FunctionDef) else ast.walk(statement):
        match node:
            case ast.Expr(ast.Call(ast.Attribute(ast.Name(name)))):
                changed.add(name)
            case ast.Subscript(ast.Name(name), ctx=ast.Store()):
                changed.add(name)
    return changed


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
