"""A lab is a module in `examples/labs/`. This finds one and asks it what to show."""

import importlib
from collections.abc import AsyncIterator, Awaitable, Callable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypedDict

from detcore.press.live.actions import take_bounds
from detcore.press.live.form import Control, Form, as_text, controls_of
from detcore.press.live.host import Chosen, Host

SortFiles = Callable[[Host[Any], Chosen, str | None], Awaitable[Mapping[str, Sequence[Path]]]]


@dataclass(frozen=True)
class Download:
    """A file for the reader to save."""

    file_name: str
    text: str
    media_type: str = "text/html"


class FieldState(TypedDict):
    hidden: bool
    readout: str
    high: float | None
    sets: dict[str, str]


async def _load_nothing(host: Host[Any]) -> AsyncIterator[None]:
    yield None


@dataclass(frozen=True)
class Lab:
    name: str
    title: str
    form: type[Form]
    view: Callable[[Any, Any], str]
    load: Callable[[Host[Any]], AsyncIterator[Any]] = _load_nothing
    download: Callable[[Any, Any, str], Download] | None = None
    sort_files: SortFiles | None = None

    def draw(self, controls: Form, data: object) -> tuple[str, dict[str, float]]:
        """The view, and the bounds that it sets on sliders."""
        view, bounds = take_bounds(self.view(controls, data))
        # Outputs would each speak a bare number; the shell announces them once, with their labels.
        return view.replace("<output ", '<output aria-live="off" '), bounds

    def field_states(self, controls: Form, bounds: Mapping[str, float]) -> dict[str, FieldState]:
        return {
            name: _field_state(control, controls, bounds.get(name))
            for name, control in controls_of(self.form).items()
        }


def _field_state(control: Control[Any], controls: Form, high: float | None) -> FieldState:
    shown_when, sets = control.options.get("shown_when"), control.options.get("sets", {})
    changes = sets(controls) if callable(sets) else sets
    return {
        "hidden": shown_when is not None and not shown_when(controls),
        "readout": control.readout(getattr(controls, control.name), high),
        "high": high,
        "sets": {name: as_text(value) for name, value in changes.items()},
    }


def lab_names(examples: Path) -> list[str]:
    """The labs of a book: `labs/count_race.py` is `count-race`."""
    return sorted(path.stem.replace("_", "-") for path in (examples / "labs").glob("[!_]*.py"))


def import_lab(name: str) -> Lab:
    """The lab of that name. The book's `examples/` must be on `sys.path`."""
    module = importlib.import_module(f"labs.{name.replace('-', '_')}")
    hooks = ("load", "download", "sort_files")
    optional = {key: getattr(module, key) for key in hooks if hasattr(module, key)}
    return Lab(name, module.TITLE, module.Controls, module.view, **optional)
