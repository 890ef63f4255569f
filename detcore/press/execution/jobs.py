"""What the build asks of a child process, and what comes back."""

from typing import Literal

from msgspec import Struct

from detcore.press.live.cells import Cell, Failure

# JSON that names each picture's file, so that no child has to run the detectors to find one.
PICTURES_VARIABLE = "DETCORE_PICTURES"


class Job(Struct, frozen=True):
    """A page's cells and number keys, an exercise's three cells, or the lab called `name`."""

    kind: Literal["page", "exercise", "lab"]
    cells: tuple[Cell, ...] = ()
    keys: tuple[str, ...] = ()
    name: str = ""


class Number(Struct):
    """A key's text, the cell that gave it, and a later cell that changed it. Or why it has none."""

    text: str = ""
    cell: int = -1
    changed_by: int | None = None
    error: str = ""


class CellFailure(Struct):
    cell: int
    failure: Failure


class Result(Struct):
    """`inputs` maps all that the job read (see `inputs.py`) to its state at the time."""

    outputs: list[str] = []
    numbers: dict[str, Number] = {}
    failures: list[CellFailure] = []
    inputs: dict[str, str] = {}
