"""The controls that a lab's form is made of."""

import math
from collections.abc import Callable, Mapping
from typing import ClassVar, Literal, TypeVar, Unpack

from detcore.press.live.form import Control, FieldValue, Form, Options, as_text, attributes
from detcore.wording import escape, t

__all__ = [
    "Button",
    "Camera",
    "Choice",
    "Files",
    "Form",
    "Hidden",
    "Number",
    "Slider",
    "Text",
    "Toggle",
]

Amount = TypeVar("Amount", bound=float)
Key = TypeVar("Key", bound=str | float)
State = TypeVar("State", bound=FieldValue)

LONGEST_TEXT = 2000


def _parse_text(text: str) -> str:
    if len(text) > LONGEST_TEXT:
        raise ValueError(f"longer than {LONGEST_TEXT} characters")
    return text


def _parse_switch(text: str) -> bool:
    return bool(("0", "1").index(text))


def _parse_amount(text: str, low: float, high: float, *, whole: bool) -> float:
    amount = float(text)
    if not (math.isfinite(amount) and low <= amount <= high) or (whole and amount % 1):
        raise ValueError(f"{text} is not a fit number from {low} to {high}")
    return int(amount) if whole else amount


def _labelled(label: str, field_id: str) -> str:
    return f'<label for="{field_id}">{escape(label)}</label>'


def _download_size(model: str | None) -> str:
    """Where the shell writes how much a first use of `model` will load."""
    return f' <span class="lab-size" data-model="{escape(model)}"></span>' if model else ""


class Number(Control[Amount]):
    """A typed number from `low` to `high`: an int when all four figures are ints."""

    kind = "number"

    def __init__(
        self,
        label: str,
        low: Amount,
        high: Amount,
        *,
        step: Amount,
        default: Amount,
        **options: Unpack[Options],
    ) -> None:
        super().__init__(label, default, **options)
        self.low: Amount = low
        self.high: Amount = high
        self.step: Amount = step
        self.whole = all(isinstance(figure, int) for figure in (low, high, step, default))

    def parse(self, text: str) -> Amount:
        return _parse_amount(text, self.low, self.high, whole=self.whole)  # type: ignore[return-value]

    def markup(self, field_id: str, high: float | None) -> str:
        return _labelled(self.label, field_id) + self._input("number", field_id, high)

    def _input(self, input_type: str, field_id: str, high: float | None) -> str:
        top = self.high if high is None else high
        limits = attributes(min=self.low, max=top, step=self.step, data_high=self.high)
        value = attributes(id=field_id, name=self.name, value=min(float(self.default), top))
        return f'<input type="{input_type}"{limits}{value}{attributes(data_whole=self.whole)}>'


class Slider(Number[Amount]):
    """A number on a track, with its value beside it as `shown` words it.

    `buttons` adds "one less" and "one more". A view can shorten the track with `actions.bound`.
    """

    kind = "slider"

    def __init__(
        self,
        label: str,
        low: Amount,
        high: Amount,
        *,
        step: Amount,
        default: Amount,
        shown: str | Callable[[Amount], str] = "{:g}",
        buttons: bool = False,
        **options: Unpack[Options],
    ) -> None:
        super().__init__(label, low, high, step=step, default=default, **options)
        self.shown: Callable[..., str] = shown.format if isinstance(shown, str) else shown
        self.buttons = buttons

    def readout(self, value: Amount, high: float | None) -> str:
        if high is not None and value > high:
            return self.shown(int(high) if self.whole else high)
        return self.shown(value)

    def markup(self, field_id: str, high: float | None) -> str:
        track = self._input("range", field_id, high)
        if self.buttons:
            less = self._nudge(-1, "−", t("one step back"))
            track = less + track + self._nudge(1, "+", t("one step on"))
        readout = escape(self.readout(self.default, high))
        return (
            f'{_labelled(self.label, field_id)}<span class="lab-readout">{readout}</span>'
            f'<span class="lab-track">{track}</span>'
        )

    def _nudge(self, steps: int, sign: str, meaning: str) -> str:
        details = attributes(data_nudge=steps, aria_label=f"{self.label}: {meaning}")
        return f'<button type="button"{details}>{sign}</button>'


class Choice(Control[Key]):
    """One of `choices` (value: label), the first unless `default` says otherwise."""

    kind = "choice"

    def __init__(
        self,
        label: str,
        choices: Mapping[Key, str],
        *,
        default: Key | None = None,
        style: Literal["menu", "buttons"] = "menu",
        **options: Unpack[Options],
    ) -> None:
        super().__init__(label, next(iter(choices)) if default is None else default, **options)
        self.choices: Mapping[Key, str] = choices
        self.style = style

    def parse(self, text: str) -> Key:
        keys = list(self.choices)
        return keys[[as_text(key) for key in keys].index(text)]

    def markup(self, field_id: str, high: float | None) -> str:
        if self.style == "menu":
            entries = "".join(
                f"<option{attributes(value=key, selected=key == self.default)}>"
                f"{escape(label)}</option>"
                for key, label in self.choices.items()
            )
            menu = f'<select id="{field_id}" name="{self.name}">{entries}</select>'
            return _labelled(self.label, field_id) + menu
        entries = "".join(
            f'<label><input type="radio" name="{self.name}"'
            f"{attributes(value=key, checked=key == self.default)}> {escape(label)}</label>"
            for key, label in self.choices.items()
        )
        return f"<fieldset><legend>{escape(self.label)}</legend>{entries}</fieldset>"


class Toggle(Control[bool]):
    """On or off. With `model`, it states how much that model will load, or why it cannot."""

    kind = "toggle"

    def __init__(
        self,
        label: str,
        *,
        default: bool = False,
        model: str | None = None,
        **options: Unpack[Options],
    ) -> None:
        super().__init__(label, default, **options)
        self.model = model

    def parse(self, text: str) -> bool:
        return _parse_switch(text)

    def markup(self, field_id: str, high: float | None) -> str:
        box = attributes(id=field_id, name=self.name, checked=self.default)
        label = _labelled(self.label, field_id) + _download_size(self.model)
        return f'<input type="checkbox"{box}>{label}'


class Text(Control[str]):
    """A line of the reader's own text. A view must `escape` it."""

    kind = "text"

    def __init__(self, label: str, *, default: str = "", **options: Unpack[Options]) -> None:
        super().__init__(label, default, **options)

    def parse(self, text: str) -> str:
        return _parse_text(text)

    def markup(self, field_id: str, high: float | None) -> str:
        line = attributes(id=field_id, name=self.name, value=self.default, maxlength=LONGEST_TEXT)
        return f'{_labelled(self.label, field_id)}<input type="text"{line}>'


class Hidden(Control[State]):
    """State that the view changes, such as a dragged corner or a game's round."""

    kind = "hidden"

    def __init__(
        self,
        default: State,
        low: float = -1e9,
        high: float = 1e9,
        *,
        step: float = 1,
        **options: Unpack[Options],
    ) -> None:
        super().__init__("", default, **options)
        self.low, self.high, self.step = low, high, step

    def parse(self, text: str) -> State:
        value: object
        if isinstance(self.default, bool):
            value = _parse_switch(text)
        elif isinstance(self.default, str):
            value = _parse_text(text)
        else:
            value = _parse_amount(text, self.low, self.high, whole=isinstance(self.default, int))
        return value  # type: ignore[return-value]

    def markup(self, field_id: str, high: float | None) -> str:
        limits = attributes(min=self.low, max=self.high, step=self.step)
        value = attributes(name=self.name, value=as_text(self.default))
        return f'<input type="hidden"{value}{limits}>'


class Button(Control[int]):
    """Its value counts the presses. With `model`, it states how much that model will load."""

    kind = "button"
    usual_options: ClassVar[Options] = {"in_address": False}

    def __init__(self, label: str, *, model: str | None = None, **options: Unpack[Options]) -> None:
        super().__init__(label, 0, **options)
        self.model = model

    def parse(self, text: str) -> int:
        return int(text)

    def markup(self, field_id: str, high: float | None) -> str:
        label = escape(self.label) + _download_size(self.model)
        return f'<button type="button" name="{self.name}">{label}</button>'


class Files(Control[int]):
    """Pick, drop or paste files; `host.files(name)` has them.

    Its value is new with each choice, and 0 while it holds no files. Setting it to 0 clears it.
    """

    kind = "files"
    usual_options: ClassVar[Options] = {"in_address": False, "reloads": True}

    def __init__(
        self,
        label: str,
        *,
        accept: str | None = None,
        many: bool = False,
        model: str | None = None,
        **options: Unpack[Options],
    ) -> None:
        super().__init__(label, 0, **options)
        self.accept, self.many, self.model = accept, many, model

    def parse(self, text: str) -> int:
        return int(text)

    def markup(self, field_id: str, high: float | None) -> str:
        picker = attributes(name=self.name, accept=self.accept, multiple=self.many)
        markup = (
            f'<label class="lab-pick">{escape(self.label)}{_download_size(self.model)}'
            f'<input type="file"{picker}></label>'
        )
        if self.many:
            markup += (
                f'<label class="lab-pick">{escape(t("Choose a folder"))}'
                f'<input type="file" name="{self.name}-folder" webkitdirectory></label>'
            )
        invitation = escape(t("or drop or paste here"))
        return (
            f'{markup}<span class="lab-held"><span class="lab-chosen" id="{field_id}"'
            f' aria-live="polite">{invitation}</span>'
            f'<button type="button" aria-describedby="{field_id}" hidden></button></span>'
        )


class Camera(Toggle):
    """Turns the reader's camera on; `host.camera()` then gives its frames."""

    kind = "camera"
    usual_options: ClassVar[Options] = {"in_address": False, "reloads": True}
