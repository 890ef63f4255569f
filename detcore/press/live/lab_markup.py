"""A lab as the build writes it into a page: the form at its defaults, round the first view."""

import json
from typing import Any

from detcore.press.live.controls import Choice
from detcore.press.live.form import Control, as_text, attributes, controls_of
from detcore.press.live.labs import FieldState, Lab
from detcore.wording import escape, t


def lab_markup(lab: Lab, view: str, states: dict[str, FieldState]) -> str:
    """The whole `<section data-lab>`."""
    without_scripts = t("This is the lab at its first settings. Turn on JavaScript to change them.")
    before, below = (_controls(lab, states, below=place) for place in (False, True))
    return (
        f'<section class="lab" id="lab-{lab.name}" data-lab="{lab.name}" data-state="static"'
        f'{attributes(data_sorts=bool(lab.sort_files))} aria-labelledby="lab-{lab.name}-title">'
        f'<p class="lab-title" id="lab-{lab.name}-title">{escape(lab.title)}</p>'
        f'<noscript><p class="lab-note">{escape(without_scripts)}</p></noscript>'
        f'<form autocomplete="off" novalidate>{before}'
        '<div class="lab-status" role="status">'
        '<div class="lab-messages"></div><div class="lab-activity"></div></div>'
        f'<div class="lab-view" tabindex="-1">{view}</div>{below}</form>'
        '<div class="lab-announcer" aria-live="polite" aria-atomic="true"></div></section>'
    )


def _controls(lab: Lab, states: dict[str, FieldState], *, below: bool) -> str:
    """Disabled until the shell takes over, so that nothing looks alive with scripts off."""
    fields = "".join(
        _field(f"lab-{lab.name}-{name}", control, states[name])
        for name, control in controls_of(lab.form).items()
        if control.options.get("below", False) == below
    )
    place = "below" if below else "before"
    return fields and (
        f'<fieldset class="lab-controls" data-place="{place}" disabled>{fields}</fieldset>'
    )


def _field(field_id: str, control: Control[Any], state: FieldState) -> str:
    details = attributes(
        data_field=control.name,
        data_kind=control.kind,
        data_default=as_text(control.default),
        data_in_address=control.options["in_address"],
        data_enter_presses=control.options.get("enter_presses"),
        data_style=control.style if isinstance(control, Choice) else None,
        data_sets=json.dumps(state["sets"]) if state["sets"] else None,
        hidden=state["hidden"] or control.kind == "hidden",
    )
    hint = control.options.get("hint")
    note = f'<small class="lab-hint">{escape(hint)}</small>' if hint else ""
    return f'<div class="lab-field"{details}>{control.markup(field_id, state["high"])}{note}</div>'
