"""A lab's form: a class whose attributes are controls, and whose instances hold their values."""

import copy
import json
from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from typing import Any, ClassVar, Generic, Self, TypedDict, TypeVar, Unpack, overload

from detcore.wording import escape

Value = TypeVar("Value")
FieldValue = str | float | bool
Changes = Mapping[str, FieldValue]


class Options(TypedDict, total=False):
    """What every control accepts. The functions are given the form's current values."""

    reloads: bool
    """A change restarts the lab's `load`."""
    shown_when: Callable[[Any], object]
    """The control is hidden while this gives something false."""
    sets: Changes | Callable[[Any], Changes]
    """Using this control changes these fields too."""
    enter_presses: str
    """The name of the `Button` that Enter presses in this field. By default it presses none."""
    in_address: bool
    """Its value is kept in the page's address, so that a link shares it."""
    below: bool
    """It stands after the view, not before it."""
    hint: str
    """Small print under it."""


def as_text(value: FieldValue) -> str:
    """A value as form fields and addresses hold it.

    >>> [as_text(value) for value in (True, 0.1 + 0.2, 2.0, "dusk")]
    ['1', '0.3', '2', 'dusk']
    """
    return value if isinstance(value, str) else f"{value:.15g}"


def as_json(changes: Changes) -> str:
    return json.dumps({name: as_text(value) for name, value in changes.items()})


def attributes(**values: FieldValue | None) -> str:
    """HTML attributes. None and False leave one out; True leaves it bare.

    >>> attributes(data_max=3, hidden=True, title=None)
    ' data-max="3" hidden'
    """
    return "".join(
        f" {name.replace('_', '-')}" + ("" if value is True else f'="{escape(as_text(value))}"')
        for name, value in values.items()
        if value is not None and value is not False
    )


class Control(ABC, Generic[Value]):
    """One field. On a `Form` class it is the control; on an instance, its typed value."""

    kind: ClassVar[str]
    usual_options: ClassVar[Options] = {}

    def __init__(self, label: str, default: Value, **options: Unpack[Options]) -> None:
        self.label, self.default = label, default
        self.options: Options = {"in_address": True, **self.usual_options, **options}

    def __set_name__(self, owner: type, name: str) -> None:
        self.name = name

    @overload
    def __get__(self, form: None, owner: type) -> Self: ...
    @overload
    def __get__(self, form: "Form", owner: type) -> Value: ...
    def __get__(self, form: "Form | None", owner: type) -> Self | Value:
        # A value given to the form lives in its __dict__, which Python consults first.
        return self if form is None else self.default

    def but(self, *, default: Value | None = None, **options: Unpack[Options]) -> Self:
        """A copy with another default or other options, for a form that inherits this control."""
        changed = copy.copy(self)
        changed.default = self.default if default is None else default
        changed.options = self.options | options
        return changed

    @abstractmethod
    def parse(self, text: str) -> Value:
        """The value that `text` stands for. Raises ValueError where this control has none such."""

    @abstractmethod
    def markup(self, field_id: str, high: float | None) -> str:
        """The label and input at their default. `high` is the bound that the view set, if any."""

    def readout(self, value: Value, high: float | None) -> str:
        """The words shown beside the input."""
        return ""


class Form:
    """Subclass this with controls as attributes. `Controls(min_score=0.5)` fills in the rest."""

    def __init__(self, **values: FieldValue) -> None:
        if unknown := values.keys() - controls_of(type(self)).keys():
            raise TypeError(f"{type(self).__name__} has no control named {sorted(unknown)}")
        vars(self).update(values)


def controls_of(form: type[Form]) -> dict[str, Control[Any]]:
    """A form's new controls in the order written, then those that it inherits or replaces."""
    controls: dict[str, Control[Any]] = {}
    for owner in reversed(form.__mro__):
        own = {name: item for name, item in vars(owner).items() if isinstance(item, Control)}
        controls = {name: own[name] for name in own if name not in controls} | controls | own
    return controls


def parse_fields(
    form: type[Form], fields: Mapping[str, str]
) -> tuple[dict[str, FieldValue], list[str]]:
    """Every control's value, and the names whose text was unfit and gave way to the default."""
    values, refused = {}, []
    for name, control in controls_of(form).items():
        try:
            values[name] = control.parse(fields[name]) if name in fields else control.default
        except ValueError:
            values[name] = control.default
            refused.append(name)
    return values, refused
