"""What the build asks of a child process, and what comes back."""

from typing import Literal

from msgspec import Struct

from detcore.press.live.cells import Cell, Failure
from detcore.wording import ENGLISH


class Job(Struct, frozen=True):
    """A page's cells and number keys, an exercise's three cells, or the lab called `name`.

    `catalogues` checks the translations that `name` describes. A page's cells at the places in
    `build_only` need not work in the browser.
    """

    kind: Literal["page", "exercise", "lab", "catalogues"]
    cells: tuple[Cell, ...] = ()
    keys: tuple[str, ...] = ()
    name: str = ""
    language: str = ENGLISH
    build_only: tuple[int, ...] = ()


class Number(Struct):
    """A key's text, the cell that gave it, and a later cell that changed it. Or why it has none."""

    text: str = ""
    cell: int = -1
    changed_by: int | None = None
    error: str = ""


class Shown(Struct):
    """What a block showed: as HTML, as lines of text, and the numbers in that.

    `reads` has the book's files that it was the first on its page to open.
    """

    html: str = ""
    lines: list[str] = []
    numbers: list[str] = []
    reads: list[str] = []


class CellFailure(Struct):
    cell: int
    failure: Failure


class Result(Struct):
    """`inputs` maps all that the job read (see `inputs.py`) to its state at the time."""

    outputs: list[Shown] = []
    numbers: dict[str, Number] = {}
    failures: list[CellFailure] = []
    inputs: dict[str, str] = {}
