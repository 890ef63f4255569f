"""The controls that a lab's form is made of."""

from detcore.press.live.controls import (
    Button,
    Camera,
    Choice,
    Files,
    Hidden,
    Number,
    Slider,
    Text,
    Toggle,
)
from detcore.press.live.form import FieldValue, Form, Options

__all__ = [
    "Button", "Camera", "Choice", "FieldValue", "Files", "Form", "Hidden", "Number", "Options",
    "Slider", "Text", "Toggle",
]  # fmt: skip
