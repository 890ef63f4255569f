"""The controls of lab `your-data`: the files, and the options of `detcore evaluate`."""

from collections.abc import Callable
from itertools import chain
from typing import Any

import numpy as np
import settings

from detcore.evaluation import PROTOCOLS, Goals
from detcore.figures import words
from detcore.live.controls import (
    Button,
    Choice,
    FieldValue,
    Files,
    Form,
    Number,
    Options,
    Slider,
    Text,
    Toggle,
)
from detcore.wording import t

FILES = ("truth", "detections", "second", "images", "names", "detection_names", "second_names")
ENCODINGS = {
    "utf-8": "UTF-8",
    "cp874": t("Thai Windows (cp874)"),
    "cp1252": t("Western Windows (cp1252)"),
    "utf-16": "UTF-16",
}
OFFSETS = {"": t("No, but check them"), "-1": "−1", "0": "0", "1": "+1"}
# What was given for one side's files must not pass, unseen, to the next files of that side.
GOES_WITH = {
    "truth": ("images", "names", "split", "count_crowds"),
    "detections": ("detection_names", "class_offset", "as_written", "skip_unknown_pictures"),
    "second": ("second_names", "second_offset"),
}
OTHER_READING = ("rename", "ignore", "encoding", "detection_encoding")


def has_files(controls: "Controls") -> bool:
    return any(getattr(controls, name) for name in FILES)


def _defaults(*names: str) -> dict[str, FieldValue]:
    return {name: getattr(Controls, name).default for name in names}


def _side(name: str) -> Options:
    return {"sets": lambda controls: _defaults(*GOES_WITH[name]) if getattr(controls, name) else {}}


def _everything(controls: "Controls") -> dict[str, FieldValue]:
    return _defaults(*GOES_WITH, *chain(*GOES_WITH.values()), *OTHER_READING)


def _under(toggle: str, name: str) -> Callable[[Any], bool]:
    """An option that is in use stays on show, since the figures depend on it."""
    return lambda controls: (
        getattr(controls, toggle) or getattr(controls, name) != getattr(Controls, name).default
    )


def _reading(name: str, example: str = "") -> Options:
    """Messages name the command's flag. A value may be private: it stays out of the address."""
    flag = f"--{name.replace('_', '-')}"
    return {
        "reloads": True,
        "in_address": False,
        "hint": f"{example} ({flag})" if example else flag,
        "shown_when": _under("reading", name),
    }


def _second(flag: str) -> Options:
    def is_shown(controls: "Controls") -> object:
        in_use = controls.second_names or controls.second_offset
        return in_use or (controls.reading and controls.second)

    return {"reloads": True, "in_address": False, "hint": flag, "shown_when": is_shown}


def _rule(name: str) -> Options:
    return {"reloads": True, "shown_when": _under("rules", name)}


def _goal(name: str) -> Options:
    """A comparison takes each detector at its own best threshold, so it has no goals."""
    return {"shown_when": lambda controls: _under("rules", name)(controls) and not controls.second}


def _share(label: str, default: float, name: str) -> Slider[float]:
    return Slider(label, 0.0, 1.0, step=0.01, default=default, shown="{:.0%}", **_goal(name))


def _price(label: str, default: float, name: str) -> Number[float]:
    return Number(label, 0.0, 1e6, step=0.1, default=default, **_goal(name))


class Controls(Form):
    truth = Files(t("1. Labels"), many=True, **_side("truth"))
    detections = Files(t("2. Detections"), many=True, **_side("detections"))
    images = Files(t("3. Pictures (optional)"), many=True)
    second = Files(t("4. Second detections, to compare (optional)"), many=True, **_side("second"))
    sample = Button(t("Back to the sample"), sets=_everything, shown_when=has_files)

    reading = Toggle(t("Show options for reading files"))
    rename = Text(
        t("Rename or merge classes"), **_reading("rename", "motorbike=motorcycle; bus,truck=heavy")
    )
    ignore = Text(t("Ignore classes"), **_reading("ignore"))
    split = Text(t("Split, such as val"), **_reading("split"))
    names = Files(t("Labels' class list"), **_reading("names"))
    detection_names = Files(t("Detector's class list"), **_reading("detection_names"))
    class_offset = Choice(t("Shift class numbers"), OFFSETS, **_reading("class_offset"))
    second_names = Files(t("Second detector's class list"), **_second("--detection-names-b"))
    second_offset = Choice(
        t("Shift the second detector's class numbers"), OFFSETS, **_second("--class-offset-b")
    )
    encoding = Choice(t("Labels' text"), ENCODINGS, **_reading("encoding"))
    detection_encoding = Choice(t("Detections' text"), ENCODINGS, **_reading("detection_encoding"))
    skip_unknown_pictures = Toggle(
        t("Skip pictures that the labels lack"), **_reading("skip_unknown_pictures")
    )
    count_crowds = Toggle(t("Count crowds as ordinary objects"), **_reading("count_crowds"))
    as_written = Toggle(t("Take the detections' boxes as written"), **_reading("as_written"))

    rules = Toggle(t("Show rules and goals"))
    protocol = Choice(t("Scoring rules"), {name: name for name in PROTOCOLS}, **_rule("protocol"))
    match_iou = Slider(
        t("IoU for a match"),
        0.05,
        0.95,
        step=0.05,
        default=settings.MATCH_IOU,
        shown="{:.2f}",
        **_rule("match_iou"),
    )
    required_precision = _share(t("Required precision"), Goals.precision, "required_precision")
    required_recall = _share(t("Required recall"), Goals.recall, "required_recall")
    miss_cost = _price(t("Price of a miss"), Goals.miss_cost, "miss_cost")
    false_alarm_cost = _price(
        t("Price of a false alarm"), Goals.false_alarm_cost, "false_alarm_cost"
    )

    # It reloads because each threshold has its own worst pictures to open.
    min_score = Slider(
        words.min_score,
        0.0,
        1.0,
        step=0.001,
        default=settings.MIN_SCORE,
        shown=lambda score: np.format_float_positional(score, min_digits=2),
        buttons=True,
        reloads=True,
        shown_when=lambda controls: not controls.second,
    )
