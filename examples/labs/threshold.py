"""Lab `threshold`: one slider, and the two kinds of mistake that it trades."""

from collections.abc import AsyncIterator
from dataclasses import dataclass

import numpy as np
import settings
from simulation import simulate

from detcore import samples
from detcore.evaluation import Counts, Matching, match
from detcore.figures import (
    Axis,
    Bar,
    Marker,
    Series,
    bar_chart,
    decimal,
    figure,
    line_chart,
    note,
    outputs,
    percent,
    side_by_side,
    words,
)
from detcore.live.controls import Choice, Form, Slider
from detcore.live.host import Host
from detcore.wording import nothing_detected, t

TITLE = t("Lab: move the threshold")
SIZES = {"small": words.small, "medium": words.medium, "large": words.large}
SOURCES = {
    "simulation": words.simulation,
    "street": t("Real detector"),
}


class Controls(Form):
    source = Choice(t("Answers from"), SOURCES, style="buttons", reloads=True)
    min_score = Slider(
        words.min_score, 0.0, 1.0, step=0.01, default=settings.MIN_SCORE, shown="{:.2f}"
    )


@dataclass(frozen=True)
class Answers:
    matching: Matching
    curve: Series
    floor: float  # answers below this score were not recorded


async def load(host: Host[Controls]) -> AsyncIterator[Answers]:
    if host.controls.source == "simulation":
        (truth, detections), floor = simulate(), 0.0
    else:
        survey = samples.survey("street")
        truth, detections, floor = survey.truth, survey.detections, survey.min_score
    matching = match(truth, detections, match_iou=settings.MATCH_IOU)
    stops = [matching.counts(step / 100) for step in range(101)]
    recall = np.array([stop.recall for stop in stops], dtype=np.float64)
    yield Answers(matching, Series("", recall, [stop.precision for stop in stops]), floor)


def view(controls: Controls, data: Answers) -> str:
    min_score = max(controls.min_score, data.floor)
    counts = data.matching.counts(min_score)
    badge = words.simulation if controls.source == "simulation" else ""
    return (
        outputs(
            ("shown", words.shown, counts.shown),
            ("precision", words.precision, percent(counts.precision)),
            ("recall", words.recall, percent(counts.recall)),
            ("f1", "F1", decimal(counts.f1, limits=(0, 1))),
        )
        + side_by_side(_curve(data, counts), _tallies(data.matching, counts))
        + figure("", _story(counts), badge=badge)
        + (note(_floor_note(data.floor)) if controls.min_score < data.floor else "")
    )


def _curve(data: Answers, counts: Counts) -> str:
    here = []
    if counts.precision is not None and counts.recall is not None:
        here = [Marker(counts.recall, counts.precision, f"{counts.min_score:.2f}")]
    return line_chart(
        [data.curve],
        Axis(words.recall, ticks=(0, 0.5, 1), form=".0%"),
        Axis(words.precision, form=".0%"),
        alt=t("Precision against recall, with a dot at the chosen threshold"),
        markers=here,
        height=190,
    )


def _tallies(matching: Matching, counts: Counts) -> str:
    verdicts = [
        Bar(words.correct, counts.tp, f"{counts.tp:,}", "correct"),
        Bar(words.false_alarms, counts.fp, f"{counts.fp:,}", "false-alarm"),
        Bar(words.missed, counts.fn, f"{counts.fn:,}", "missed"),
    ]
    sizes = [
        Bar(SIZES[size], of_size.recall, percent(of_size.recall))
        for size, of_size in matching.by_size(counts.min_score).items()
    ]
    return (
        bar_chart(verdicts, high=max(counts.objects, counts.fp))
        + note(t("Recall by the object's size"))
        + bar_chart(sizes, high=1)
    )


def _story(counts: Counts) -> str:
    if not counts.shown:
        return f"{t('Result')}: {nothing_detected(counts.min_score)}"
    return t(
        "Of {objects:,} objects, {tp:,} are found and {fn:,} are missed. False alarms: {fp:,}.",
        objects=counts.objects,
        tp=counts.tp,
        fn=counts.fn,
        fp=counts.fp,
    )


def _floor_note(floor: float) -> str:
    return t(
        "Answers below {floor:.2f} were not recorded, so these are the figures at {floor:.2f}.",
        floor=floor,
    )
