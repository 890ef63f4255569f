"""Lab `speed`: the time of each stage of a real detector, on the reader's own device."""

from collections.abc import AsyncIterator
from dataclasses import dataclass, field
from itertools import pairwise
from statistics import median

import settings

from detcore import nms, samples
from detcore.detectors import candidates_from
from detcore.figures import Bar, bar_chart, note, outputs, words
from detcore.live.controls import Button, Form, Slider
from detcore.live.host import Host, Pixels, Progress
from detcore.wording import t, t_as

TITLE = t("Lab: time it on this device")
MODEL, PICTURE, FRAMES = "street", "street-day", 20
STAGES = (
    t("Squeeze and network"),
    t("Decode the boxes"),
    t("Best class, minimum score"),
    "NMS",
)


class Controls(Form):
    min_score = Slider(
        words.min_score,
        0.0,
        1.0,
        step=0.01,
        default=settings.MIN_SCORE,
        shown="{:.2f}",
        reloads=True,
    )
    run = Button(t_as("a button that times the model", "Measure"), model=MODEL, reloads=True)


@dataclass
class Timings:
    """Milliseconds. The first frame, which may load the model, is kept apart from the others."""

    first: float | None = None
    frames: list[list[float]] = field(default_factory=list)
    into_nms: int = 0


async def load(host: Host[Controls]) -> AsyncIterator[Timings | Progress]:
    timings = Timings()
    if not host.controls.run:
        yield timings
        return
    yield Progress(t("Loading the detector…"))
    pixels = await host.picture(PICTURE)
    timings.first = sum((await _time_one_frame(host, pixels))[0])
    for done in range(FRAMES):
        yield Progress(t("Timing…"), done, FRAMES)
        stages, timings.into_nms = await _time_one_frame(host, pixels)
        timings.frames.append(stages)
        yield timings


def view(controls: Controls, data: Timings) -> str:
    if not data.frames:
        return bar_chart([Bar(stage, 0, "–") for stage in STAGES]) + note(
            t(
                "Nothing is measured yet. These times belong to your device, so the book cannot "
                "print them for you."
            )
        )
    typical = [median(times) for times in zip(*data.frames, strict=True)]
    totals = [sum(frame) for frame in data.frames]
    latency = median(totals)
    bars = [Bar(stage, taken, _ms(taken)) for stage, taken in zip(STAGES, typical, strict=True)]
    width, height = samples.graph(MODEL).input_size
    conditions = t(
        "Median of {count} frames, one at a time, on one core of this device. The network sees "
        "{width} × {height}. NMS is counted, on {into_nms:,} boxes; drawing is not.",
        count=len(totals),
        width=width,
        height=height,
        into_nms=data.into_nms,
    )
    return (
        outputs(
            ("latency", t("Latency"), _ms(latency)),
            ("fps", "FPS", f"{1000 / latency:.1f}" if latency else None),
            ("slowest", t("Slowest frame"), _ms(max(totals))),
            ("first", t("Warm-up frame"), _ms(data.first or 0)),
        )
        + bar_chart(bars, high=sum(typical))
        + note(conditions)
    )


async def _time_one_frame(host: Host[Controls], pixels: Pixels) -> tuple[list[float], int]:
    card = samples.card(MODEL)
    height, width = pixels.shape[:2]
    marks = [host.clock()]
    raw = await host.run_model(MODEL, pixels)
    marks.append(host.clock())
    candidates = candidates_from(card, raw, width, height)
    marks.append(host.clock())
    passing = candidates.best_class().above(host.controls.min_score)
    marks.append(host.clock())
    nms(passing.boxes, passing.scores, iou_limit=settings.IOU_LIMIT)
    marks.append(host.clock())
    return [1000 * (end - start) for start, end in pairwise(marks)], len(passing)


def _ms(milliseconds: float) -> str:
    return f"{milliseconds:,.{1 if milliseconds < 10 else 0}f} ms"
