"""A lab is a title, its controls, and a `view` that returns HTML."""

import math

import settings

from detcore.figures import outputs
from detcore.live.controls import Form, Slider
from detcore.wording import t

TITLE = t("Change the length")


class Controls(Form):
    length = Slider(t("Length in metres"), 0.1, 10.0, step=0.1, default=settings.LENGTH)


def view(controls: Controls, data: None) -> str:
    seconds = 2 * math.pi * math.sqrt(controls.length / settings.GRAVITY)
    return outputs(
        ("period", t("Period in seconds"), seconds), ("swings", t("Swings a minute"), 60 / seconds)
    )
