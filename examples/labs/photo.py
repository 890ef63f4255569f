"""Lab `photo`: the real detector on the reader's own picture or camera, on their own device."""

import asyncio
from collections.abc import AsyncIterator, Awaitable
from dataclasses import dataclass, replace

from detcore import samples
from detcore.boxes import clip, convert
from detcore.detections import Candidates, Detections
from detcore.detectors import suppression_groups
from detcore.figures import Canvas, class_name, figure, picture, side_by_side, table
from detcore.live.controls import Camera, Files
from detcore.live.host import Host, Pixels, Progress, size_within
from detcore.wording import t
from labs import nms

TITLE = t("Lab: your own picture")
MODEL, SAMPLE = "photo", "astronaut"
NETWORK_SIZE = (300, 300)
LONGEST_SIDE_SHOWN = 1600
MOST_ROWS = 20


class Controls(nms.Suppression):
    own = Files(
        t("Choose a picture"), accept="image/*", model=MODEL, sets={"camera": False, **nms.NEW_RUN}
    )
    camera = Camera(t("Use the camera"), model=MODEL, sets=nms.NEW_RUN)
    # On, as in `detcore detect`, so that the lab and the command give the same boxes.
    per_class = nms.Suppression.per_class.but(default=True)
    step = nms.Suppression.step.but(below=False)


@dataclass(frozen=True)
class Look:
    """One picture: the detector's guesses, and the small copy that they were made from."""

    guesses: nms.Guesses
    squeezed: Canvas


async def load(host: Host[Controls]) -> AsyncIterator[Look | Progress]:
    if host.controls.camera:
        async for frame in host.camera():
            about = t("The view from your camera")
            yield await _look(host, frame, host.detect(MODEL, frame), about)
    elif "own" in host.changed:
        yield Progress(t("Looking at your picture…"))
        pixels = await host.decode((await host.files("own")).paths[0])
        about = t("Your picture")
        yield await _look(host, pixels, host.detect(MODEL, pixels), about)
    elif host.previous:
        yield host.previous  # the camera was turned off, and its last frame stays to be studied
    else:
        about = samples.picture(SAMPLE).description
        yield await _look(host, await host.picture(SAMPLE), _recorded(), about)


def view(controls: Controls, data: Look) -> str:
    stage = nms.tidy_up(controls, data.guesses)
    seen = figure(
        picture(data.squeezed, pixelated=True),
        t("The 300 × 300 pixels that the network sees"),
    )
    return nms.draw(controls, data.guesses, stage) + side_by_side(seen, _scores(stage.kept))


async def _recorded() -> Candidates:
    return samples.candidates(SAMPLE)


async def _look(
    host: Host[Controls], pixels: Pixels, guessing: Awaitable[Candidates], about: str
) -> Look:
    height, width = pixels.shape[:2]
    shown_size = size_within(pixels, LONGEST_SIDE_SHOWN)
    # Together, so that the page gets the pictures ready while the network runs.
    whole, squeezed, found = await asyncio.gather(
        host.show(pixels, size=shown_size), host.show(pixels, size=NETWORK_SIZE), guessing
    )
    backdrop = Canvas(width, height, about, whole)
    best = found.best_class()
    inside = replace(best, boxes=clip(best.boxes, width, height))
    return Look(
        nms.Guesses(backdrop, inside, suppression_groups(samples.card(MODEL))),
        Canvas(*NETWORK_SIZE, about, squeezed),
    )


def _scores(kept: Detections) -> str:
    if not len(kept):
        return ""
    boxes = convert(kept.boxes[:MOST_ROWS], "xyxy", "xywh").tolist()
    rows = [
        (class_name(name), score, *(f"{side:.0f}" for side in box))
        for name, score, box in zip(kept.names, kept.scores.tolist(), boxes, strict=False)
    ]
    caption = t("The best {shown} of {kept:,} kept, in pixels", shown=len(rows), kept=len(kept))
    if len(rows) == len(kept):
        caption = t("The boxes kept, in pixels")
    sides = ["x", "y", t("Width"), t("Height")]
    return table([t("Class"), t("Score"), *sides], rows, caption=caption)
