"""Lab `resolution`: the real detector on ever fewer pixels and ever less light."""

from collections.abc import AsyncIterator
from dataclasses import dataclass, replace

import settings
from marking import marked

from detcore import samples
from detcore.detectors import select
from detcore.evaluation import Counts, Matching, match
from detcore.figures import (
    Bar,
    Canvas,
    bar_chart,
    figure,
    note,
    outputs,
    percent,
    picture,
    side_by_side,
    words,
)
from detcore.live.controls import Button, Choice, Form, Slider
from detcore.live.host import Host, Pixels, Progress
from detcore.wording import nothing_detected, t
from labs._pixels import coarsen, dim

TITLE = t("Lab: find where it breaks")
MODEL = "street"
WIDTHS = (32, 64, 80, 128, 160, 256, 320, 640, 1280)  # each divides a scene into whole squares
BRIGHTNESS = (1, 2, 5, 10, 20, 30, 50, 70, 100)  # per cent
BEST = len(WIDTHS) - 1
SCENES = {
    "street-day": t("Day"),
    "street-jam": t("Traffic jam"),
    "street-rain": t("Rain"),
    "street-night": t("Night"),
}
WIDTH_LABEL = t("Picture's width")
BRIGHTNESS_LABEL = t("Brightness")

Trial = tuple[str, int, int]  # scene, step of width, step of brightness


def _width_text(step: int) -> str:
    return f"{WIDTHS[step]:,} px"


def _brightness_text(step: int) -> str:
    return f"{BRIGHTNESS[step]}%"


class Controls(Form):
    scene = Choice(words.picture, SCENES, reloads=True)
    width = Slider(WIDTH_LABEL, 0, BEST, step=1, default=BEST, shown=_width_text, reloads=True)
    brightness = Slider(
        BRIGHTNESS_LABEL, 0, BEST, step=1, default=BEST, shown=_brightness_text, reloads=True
    )
    run = Button(t("Start the detector"), model=MODEL, reloads=True)


@dataclass(frozen=True)
class Look:
    """`matching` is None while the detector has not seen this version of the picture."""

    scene: str
    backdrop: Canvas
    matching: Matching | None
    tried: dict[Trial, Counts]
    original: Pixels | None = None


async def load(host: Host[Controls]) -> AsyncIterator[Look | Progress]:
    controls, previous = host.controls, host.previous
    scene, key = samples.picture(controls.scene), samples.answer_key(controls.scene)
    backdrop = Canvas(scene.width, scene.height, scene.description, scene.url)
    trial = controls.scene, controls.width, controls.brightness
    if not controls.run and controls.width == controls.brightness == BEST:
        recorded = samples.detections(scene.name, min_score=settings.MIN_SCORE)
        matching = match(key, recorded, match_iou=settings.MATCH_IOU)
        yield Look(scene.name, backdrop, matching, {trial: matching.counts()})
        return

    if "run" in host.changed:
        yield Progress(t("Loading the detector…"))
    original = previous.original if previous and previous.scene == scene.name else None
    if original is None:
        original = await host.picture(scene.name)
    factor = scene.width // WIDTHS[controls.width]
    pixels = dim(coarsen(original, factor), BRIGHTNESS[controls.brightness])
    backdrop = replace(backdrop, url=await host.show(pixels, exact=controls.width < BEST))
    if not controls.run:
        yield Look(scene.name, backdrop, None, {}, original)
        return

    height, width = pixels.shape[:2]
    guesses = await host.detect(MODEL, pixels)
    found = select(samples.card(MODEL), guesses, width, height, min_score=settings.MIN_SCORE)
    at_full_size = replace(found, boxes=found.boxes * factor)
    matching = match(key, at_full_size, match_iou=settings.MATCH_IOU)
    tried = previous.tried if previous and "run" not in host.changed else {}
    yield Look(scene.name, backdrop, matching, tried | {trial: matching.counts()}, original)


def view(controls: Controls, data: Look) -> str:
    layers = marked(data.matching) if data.matching else []
    drawn = picture(data.backdrop, *layers, pixelated=controls.width < BEST)
    if data.matching is None:
        invitation = t(
            "How many objects can you still make out? Press “Start the detector” for its answer."
        )
        return drawn + note(invitation, announce=True)
    counts = data.matching.counts()
    results = outputs(
        ("found", words.found, counts.tp),
        ("missed", words.missed, counts.fn),
        ("false_alarms", words.false_alarms, counts.fp),
        ("recall", words.recall, percent(counts.recall)),
    )
    story = note(_story(controls, data.matching), announce=True)
    return drawn + results + story + _notebook(controls, data.tried, counts.objects)


def _story(controls: Controls, matching: Matching) -> str:
    width, brightness = _width_text(controls.width), _brightness_text(controls.brightness)
    setting = t("At {width} and {brightness} brightness", width=width, brightness=brightness)
    if not len(matching.detections):
        return t(
            "{setting}: {nothing}.", setting=setting, nothing=nothing_detected(settings.MIN_SCORE)
        )
    large, medium, small = (
        t("{tp} of {objects}", tp=band.tp, objects=band.objects)
        for band in map(matching.by_size().__getitem__, ("large", "medium", "small"))
    )
    return t(
        "{setting} it finds {large} large objects, {medium} medium and {small} small.",
        setting=setting,
        large=large,
        medium=medium,
        small=small,
    )


def _notebook(controls: Controls, tried: dict[Trial, Counts], objects: int) -> str:
    """What was found at each step of either slider that has been tried, with the other held."""
    scene, width, brightness = now = controls.scene, controls.width, controls.brightness

    def bar(label: str, trial: Trial) -> Bar:
        if trial not in tried:
            return Bar(label, 0, "–")
        found = tried[trial].tp
        return Bar(label, found, str(found), "focus" if trial == now else "a")

    steps = range(BEST, -1, -1)
    by_width = [bar(_width_text(step), (scene, step, brightness)) for step in steps]
    by_brightness = [bar(_brightness_text(step), (scene, width, step)) for step in steps]
    held_brightness, held_width = _brightness_text(brightness), _width_text(width)
    return side_by_side(
        figure(
            bar_chart(by_width, high=objects),
            t(
                "Found at each width you try, at {held_brightness} brightness.",
                held_brightness=held_brightness,
            ),
        ),
        figure(
            bar_chart(by_brightness, high=objects),
            t("Found at each brightness you try, at {held_width}.", held_width=held_width),
        ),
        narrow=True,
    )
