"""One lab while a reader uses it: new values in; frames and progress out."""

import asyncio
import errno
import traceback
from collections.abc import Callable, Iterator, Mapping
from contextlib import AbstractContextManager, aclosing, contextmanager
from typing import Any

from detcore.press.live.form import FieldValue, Form, as_text, controls_of, parse_fields
from detcore.press.live.host import Host, Progress
from detcore.press.live.labs import Download, Lab
from detcore.wording import InputError, t

Values = dict[str, FieldValue]
OpenHost = Callable[[Form, frozenset[str], object], AbstractContextManager[Host[Any]]]


class Session:
    """Tells `emit` of each change, as a dict whose `kind` is one of:

    `frame`; `loading`, then any `progress`, then `loaded`; `fault` for an error in the lab's own
    code. A frame holds the `values` that it answers, the state of the `fields`, any `problem` with
    the input, and a `view`. That is None unless the data was loaded for those very values.
    """

    def __init__(self, lab: Lab, open_host: OpenHost, emit: Callable[[Any], None]) -> None:
        self._lab, self._open_host, self._emit = lab, open_host, emit
        self._fields: Mapping[str, str] = {}
        self._values, _ = parse_fields(lab.form, {})
        self._asked = self._data_made_from = self._reloading_values()
        self._load: asyncio.Task[None] | None = None
        self._data: object = None
        self._is_data_current = False
        self._bounds: dict[str, float] = {}
        self._problem = ""  # of the newest load

    def update(self, fields: Mapping[str, str]) -> dict[str, str]:
        """Takes the form's values. Returns the defaults that replaced any unfit ones."""
        self._values, refused = parse_fields(self._lab.form, fields)
        defaults = {name: as_text(self._values[name]) for name in refused}
        self._fields = {**fields, **defaults}
        was_stopped = self._load and self._load.cancelled() and not self._is_data_current
        if not self._load or was_stopped or self._reloading_values() != self._asked:
            self._reload()
        self._paint()
        return defaults

    def stop(self) -> None:
        """Ends the load. What it has yielded so far stays; if nothing, any change tries again."""
        if self._load:
            self._load.cancel()

    def download(self, kind: str) -> Download | None:
        with self._reporting(self._paint):
            if not self._lab.download:
                raise TypeError(f"Lab {self._lab.name} has a download button but no download()")
            if self._is_data_current:
                return self._lab.download(self._controls(), self._data, kind)
        return None

    async def sort(self, control: str, aimed: str | None) -> dict[str, Any]:
        """The `places` of the files that `control` holds, by their names; or the `problem`."""
        assert self._lab.sort_files
        answer: dict[str, Any] = {}
        with (
            self._reporting(lambda problem: answer.update(problem=problem)),
            self._open_host(self._controls(), frozenset(), self._data) as host,
        ):
            given = await host.files(control)
            places = await self._lab.sort_files(host, given, aimed)
            answer["places"] = {name: list(map(given.name_of, places[name])) for name in places}
        return answer

    def _reload(self) -> None:
        wanted = self._reloading_values()
        # What began a load that yielded nothing is still news to the next one.
        changed = frozenset(
            name
            for name, value in wanted.items()
            if not value == self._asked[name] == self._data_made_from[name]
        )
        self._asked, self._is_data_current, self._problem = wanted, False, ""
        self.stop()
        self._emit({"kind": "loading"})
        self._load = asyncio.ensure_future(self._run(self._controls(), changed, self._load))
        self._load.add_done_callback(self._finish)

    async def _run(
        self, controls: Form, changed: frozenset[str], earlier: "asyncio.Task[None] | None"
    ) -> None:
        if earlier:
            await asyncio.wait([earlier])  # it must let go of the camera first
        with self._reporting(self._refuse), self._open_host(controls, changed, self._data) as host:
            async with aclosing(self._lab.load(host)) as steps:  # type: ignore[type-var]
                async for step in steps:
                    self._take(step)
                    await asyncio.sleep(0)  # lets Stop and new values in

    def _finish(self, load: "asyncio.Task[None]") -> None:
        if load is self._load:
            self._emit({"kind": "loaded"})

    def _take(self, step: object) -> None:
        if isinstance(step, Progress):
            fraction = step.done / step.total if step.total else None
            self._emit({"kind": "progress", "text": step.text, "fraction": fraction})
        else:
            self._data, self._data_made_from, self._is_data_current = step, self._asked, True
            self._paint()

    def _refuse(self, problem: str) -> None:
        self._problem = problem
        self._paint()

    def _paint(self, problem: str = "") -> None:
        with self._reporting(lambda refusal: self._emit_frame(None, refusal)):
            view = None
            if self._is_data_current:
                view, self._bounds = self._lab.draw(self._controls(), self._data)
            self._emit_frame(view, problem or self._problem)

    def _emit_frame(self, view: str | None, problem: str) -> None:
        fields = self._lab.field_states(self._controls(), self._bounds)
        frame = {"values": self._fields, "fields": fields, "view": view, "problem": problem}
        self._emit({"kind": "frame", **frame})

    def _controls(self) -> Form:
        return self._lab.form(**self._values)

    def _reloading_values(self) -> Values:
        return {
            name: self._values[name]
            for name, control in controls_of(self._lab.form).items()
            if control.options.get("reloads")
        }

    @contextmanager
    def _reporting(self, refuse: Callable[[str], None]) -> Iterator[None]:
        try:
            yield
        except InputError as error:
            refuse(str(error))
        except Exception as error:
            if isinstance(error, OSError) and error.errno == errno.EIO:
                refuse(t("A file was changed or moved after you chose it. Choose it again."))
            else:
                self._emit({"kind": "fault", "text": traceback.format_exc()})
