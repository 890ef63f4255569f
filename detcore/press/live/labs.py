"""A lab is a module in `examples/labs/`. This finds one and turns its view into a frame to show."""

import importlib
from collections.abc import AsyncIterator, Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypedDict

from detcore.press.live.actions import take_bounds
from detcore.press.live.form import Control, Form, as_text, controls_of
from detcore.press.live.host import Host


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


class Frame(TypedDict):
    """All that changes in a lab from one moment to the next."""

    view: str
    fields: dict[str, FieldState]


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

    def frame(self, controls: Form, data: object) -> Frame:
        view, bounds = take_bounds(self.view(controls, data))
        # Outputs would each speak a bare number; the shell announces them once, with their labels.
        view = view.replace("<output ", '<output aria-live="off" ')
        fields = {
            name: _field_state(control, controls, bounds.get(name))
            for name, control in controls_of(self.form).items()
        }
        return {"view": view, "fields": fields}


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
    optional = {key: getattr(module, key) for key in ("load", "download") if hasattr(module, key)}
    return Lab(name, module.TITLE, module.Controls, module.view, **optional)
