"""Evaluate the reader's own labels and detections, as `detcore evaluate` does."""

import os
from collections.abc import AsyncIterator
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

import settings

from detcore import figures, formats, report, samples
from detcore.evaluation import PROTOCOLS, Evaluation, Goals
from detcore.figures import words
from detcore.live.actions import Download, download_button
from detcore.live.controls import (
    Button,
    Choice,
    Files,
    Form,
    Hidden,
    Number,
    Options,
    Slider,
    Text,
    Toggle,
)
from detcore.live.host import Chosen, Host, Progress, size_within
from detcore.wording import InputError, t

TITLE = t("Lab: evaluate your own detector")

SAMPLE, SAMPLE_SCENES = "street", 100
MOST_PICTURES_OPENED = 60
LONGEST_SIDE = 640
ENCODINGS = {
    "utf-8": "UTF-8",
    "cp874": t("Thai Windows (cp874)"),
    "cp1252": t("Western Windows (cp1252)"),
    "utf-16": "UTF-16",
}

STYLE = f"<style>{report.stylesheet()}</style>"

USE_OWN: Options = {"sets": {"own": True}}
RULE: Options = {"reloads": True, "shown_when": lambda controls: controls.rules}
GOAL: Options = {"shown_when": lambda controls: controls.rules}


def _reading(flag: str) -> Options:
    """Messages name the command's flag. A value may be private: it stays out of the address."""
    return {"reloads": True, "in_address": False, "hint": flag, "shown_when": lambda c: c.reading}


def _share(label: str, default: float) -> Slider[float]:
    return Slider(label, 0.0, 1.0, step=0.01, default=default, shown="{:.0%}", **GOAL)


def _price(label: str, default: float) -> Number[float]:
    return Number(label, 0.0, 1e6, step=0.1, default=default, **GOAL)


class Controls(Form):
    truth = Files(t("1. Labels"), many=True, **USE_OWN)
    detections = Files(t("2. Detections"), many=True, **USE_OWN)
    images = Files(t("3. Pictures (optional)"), many=True, **USE_OWN)
    sample = Button(
        t("Back to the sample"),
        sets={"own": False},
        shown_when=lambda controls: controls.own,
    )
    own = Hidden(False, reloads=True, in_address=False)

    reading = Toggle(t("Show options for reading files"))
    rename = Text(
        t("Rename or merge classes"),
        **_reading("motorbike=motorcycle; bus,truck=heavy (--rename)"),
    )
    ignore = Text(t("Ignore classes"), **_reading("--ignore"))
    split = Text(t("Part of data.yaml"), **_reading("--split"))
    names = Files(t("Labels' class list"), **_reading("--names"))
    detection_names = Files(t("Detector's class list"), **_reading("--detection-names"))
    class_offset = Choice(
        t("Shift class numbers"),
        {"": t("No, but check them"), "-1": "−1", "0": "0", "1": "+1"},
        **_reading("--class-offset"),
    )
    encoding = Choice(t("Labels' text"), ENCODINGS, **_reading("--encoding"))
    detection_encoding = Choice(
        t("Detections' text"), ENCODINGS, **_reading("--detection-encoding")
    )
    skip_unknown_pictures = Toggle(
        t("Skip pictures that the labels lack"),
        **_reading("--skip-unknown-pictures"),
    )

    rules = Toggle(t("Show rules and goals"))
    protocol = Choice(t("Scoring rules"), {name: name for name in PROTOCOLS}, **RULE)
    match_iou = Slider(
        t("IoU for a match"),
        0.05,
        0.95,
        step=0.05,
        default=settings.MATCH_IOU,
        shown="{:.2f}",
        **RULE,
    )
    required_precision = _share(t("Required precision"), Goals.precision)
    required_recall = _share(t("Required recall"), Goals.recall)
    miss_cost = _price(t("Price of a miss"), Goals.miss_cost)
    false_alarm_cost = _price(t("Price of a false alarm"), Goals.false_alarm_cost)

    min_score = Slider(
        words.min_score, 0.0, 1.0, step=0.01, default=settings.MIN_SCORE, shown="{:.2f}"
    )


@dataclass(frozen=True)
class Data:
    """`evaluation` is None while there is nothing to report, and `remark` then says why."""

    evaluation: Evaluation | None
    remark: str = ""
    urls: dict[str, str] = field(default_factory=dict)
    # Small copies for the report. The originals may say where and by whom they were taken.
    embedded: dict[str, str] = field(default_factory=dict)


async def load(host: Host[Controls]) -> AsyncIterator[Data | Progress]:
    controls = host.controls
    # If the files are refused, no earlier report may be left on show as if it were theirs.
    yield Data(None, t("No report yet."))
    if not controls.own:
        yield _sample(controls)
        return
    fields = ("truth", "detections", "images", "names", "detection_names")
    chosen = {name: await host.files(name) for name in fields}
    paths = {name: _outermost(files) for name, files in chosen.items()}
    if paths["truth"] is None or paths["detections"] is None:
        missing = Controls.truth if paths["truth"] is None else Controls.detections
        yield Data(None, t("Now add: {label}", label=missing.label))
        return
    yield Progress(t("Reading your files"))
    images = chosen["images"].folder if paths["images"] else None
    try:
        evaluation = formats.evaluate(
            paths["truth"],
            paths["detections"],
            images=images,
            names=paths["names"],
            detection_names=paths["detection_names"],
            class_offset=int(controls.class_offset) if controls.class_offset else None,
            split=controls.split.strip() or None,
            encoding=controls.encoding,
            detection_encoding=controls.detection_encoding,
            skip_unknown_pictures=controls.skip_unknown_pictures,
            **_rules(controls),
        )
    except InputError as error:
        raise InputError(_with_own_names(str(error), chosen)) from None
    files = formats.find_pictures(evaluation.truth.pictures.names, paths["truth"], images)
    data = Data(evaluation)
    yield data
    wanted = _worst_at_any_threshold(evaluation, controls.min_score, files)
    for done, name in enumerate(wanted):
        yield Progress(t("Opening the worst pictures"), done, len(wanted))
        try:
            pixels = await host.decode(files[name])
        except InputError as error:
            data = replace(data, remark=_with_own_names(str(error), chosen))
            continue
        size = size_within(pixels, LONGEST_SIDE)
        data.urls[name] = await host.show(pixels, size=size)
        data.embedded[name] = await host.embed(pixels, size=size)
    yield data


def view(controls: Controls, data: Data) -> str:
    opening = STYLE + (figures.note(data.remark) if data.remark else "")
    if data.evaluation is None:
        return opening
    buttons = (
        download_button(t("Download the report"), "report"),
        download_button(t("Classes as CSV"), "classes"),
        download_button(t("Thresholds as CSV"), "thresholds"),
    )
    body = report.html_body(_as_set(data.evaluation, controls), data.urls.get)
    return f"{opening}<p>{' '.join(buttons)}</p>{body}"


def download(controls: Controls, data: Data, kind: str) -> Download:
    assert data.evaluation is not None
    evaluation = _as_set(data.evaluation, controls)
    if write := {"classes": report.as_csv, "thresholds": report.sweep_csv}.get(kind):
        return Download(f"{kind}.csv", "\ufeff" + write(evaluation), "text/csv")
    return Download("report.html", report.html_page(evaluation, picture_url=data.embedded.get))


def _sample(controls: Controls) -> Data:
    survey = samples.survey(SAMPLE, SAMPLE_SCENES)
    remark = t(
        "The built-in sample: the {model} detector on {sample_scenes} drawn scenes, without their "
        "pictures.",
        model=survey.model,
        sample_scenes=SAMPLE_SCENES,
    )
    return Data(formats.evaluate(survey.truth, survey.detections, **_rules(controls)), remark)


def _rules(controls: Controls) -> dict[str, Any]:
    return {
        "protocol": controls.protocol,
        "match_iou": controls.match_iou,
        "rename": formats.parse_renames(controls.rename.split(";")),
        "ignore": formats.parse_names(controls.ignore.split(";")),
    }


def _as_set(evaluation: Evaluation, controls: Controls) -> Evaluation:
    goals = Goals(
        controls.required_precision,
        controls.required_recall,
        controls.miss_cost,
        controls.false_alarm_cost,
    )
    return evaluation.at(controls.min_score, goals)


def _outermost(chosen: Chosen) -> Path | None:
    """What the reader gave: one file, one folder, or several things side by side."""
    tops = {path.relative_to(chosen.folder).parts[0] for path in chosen.paths}
    return chosen.folder / tops.pop() if len(tops) == 1 else chosen.folder if tops else None


def _with_own_names(message: str, chosen: dict[str, Chosen]) -> str:
    """The browser keeps files in folders that the reader has never seen."""
    for name, files in chosen.items():
        if files.paths:
            message = message.replace(f"{files.folder}{os.sep}", "")
            message = message.replace(str(files.folder), name)
    return message


def _worst_at_any_threshold(
    evaluation: Evaluation, min_score: float, files: dict[str, Path]
) -> list[str]:
    """The pictures that the slider can bring into the report, the nearest thresholds first."""
    wanted: dict[str, None] = {}
    for percent in sorted(range(101), key=lambda percent: abs(percent / 100 - min_score)):
        if not files or len(wanted) >= MOST_PICTURES_OPENED:
            break
        shown = report.pictures_shown(evaluation.at(percent / 100))
        wanted |= dict.fromkeys(name for name in shown if name in files)
    return list(wanted)
