"""One lab while a reader uses it: new values in; frames, progress and messages out."""

import asyncio
import traceback
from collections.abc import Callable, Iterator, Mapping
from contextlib import AbstractContextManager, aclosing, contextmanager
from typing import Any

from detcore.press.live.form import FieldValue, Form, as_text, controls_of, parse_fields
from detcore.press.live.host import Host, Progress
from detcore.press.live.labs import Download, Lab
from detcore.wording import InputError

Values = dict[str, FieldValue]
OpenHost = Callable[[Form, frozenset[str], object], AbstractContextManager[Host[Any]]]


class Session:
    """Tells `emit` of each change, as a dict whose `kind` is one of:

    `frame`; `loading`, then any `progress`, then `loaded`; `problem` for bad input, after which
    the lab goes on; `fault` for an error in the lab's own code.
    """

    def __init__(self, lab: Lab, open_host: OpenHost, emit: Callable[[Any], None]) -> None:
        self._lab, self._open_host, self._emit = lab, open_host, emit
        self._values, _ = parse_fields(lab.form, {})
        self._asked = self._reloading_values(self._values)
        self._load: asyncio.Task[None] | None = None
        self._data: object = None
        self._data_made_from: Values | None = None
        # Between a reload and its first word, a frame would flash old data under new settings.
        self._is_holding = False

    def update(self, fields: Mapping[str, str]) -> dict[str, str]:
        """Takes the form's values. Returns the defaults that replaced any unfit ones."""
        self._values, refused = parse_fields(self._lab.form, fields)
        wanted = self._reloading_values(self._values)
        changed = frozenset(name for name in wanted if wanted[name] != self._asked[name])
        if changed or not self._load:
            self._asked, self._is_holding = wanted, True
            self.stop()
            self._emit({"kind": "loading"})
            self._load = asyncio.ensure_future(self._run(self._values, changed, self._load))
            self._load.add_done_callback(self._finish)
        else:
            self._paint()
        return {name: as_text(self._values[name]) for name in refused}

    def stop(self) -> None:
        """Ends the load. What it has yielded so far stays."""
        if self._load:
            self._load.cancel()

    def download(self, kind: str) -> Download | None:
        with self._reporting():
            if not self._lab.download:
                raise TypeError(f"Lab {self._lab.name} has a download button but no download()")
            return self._lab.download(self._controls(), self._data, kind)
        return None

    async def _run(
        self, values: Values, changed: frozenset[str], earlier: "asyncio.Task[None] | None"
    ) -> None:
        if earlier:
            await asyncio.wait([earlier])  # it must let go of the camera first
        controls = self._lab.form(**values)
        with self._reporting(), self._open_host(controls, changed, self._data) as host:
            async with aclosing(self._lab.load(host)) as steps:  # type: ignore[type-var]
                async for step in steps:
                    self._take(step, self._reloading_values(values))
                    await asyncio.sleep(0)  # lets Stop and new values in

    def _finish(self, load: "asyncio.Task[None]") -> None:
        if load is self._load:
            self._release()
            self._emit({"kind": "loaded"})

    def _take(self, step: object, made_from: Values) -> None:
        if isinstance(step, Progress):
            fraction = step.done / step.total if step.total else None
            self._emit({"kind": "progress", "text": step.text, "fraction": fraction})
            self._release()
        else:
            self._data, self._data_made_from, self._is_holding = step, made_from, False
            self._paint()

    def _release(self) -> None:
        if self._is_holding:
            self._is_holding = False
            self._paint()

    def _paint(self) -> None:
        if self._data_made_from is not None and not self._is_holding:
            with self._reporting():
                self._emit({"kind": "frame", **self._lab.frame(self._controls(), self._data)})

    def _controls(self) -> Form:
        """The newest values, except that those which made the data stay with it."""
        return self._lab.form(**self._values | (self._data_made_from or {}))

    def _reloading_values(self, values: Values) -> Values:
        return {
            name: values[name]
            for name, control in controls_of(self._lab.form).items()
            if control.options.get("reloads")
        }

    @contextmanager
    def _reporting(self) -> Iterator[None]:
        try:
            yield
        except InputError as error:
            self._emit({"kind": "problem", "text": str(error)})
        except Exception:
            self._emit({"kind": "fault", "text": traceback.format_exc()})
