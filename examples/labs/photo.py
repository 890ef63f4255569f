"""Lab `photo`: the real detector on the reader's own picture or camera, on their own device."""

import asyncio
from collections.abc import AsyncIterator, Awaitable
from dataclasses import dataclass, replace
from pathlib import Path

from detcore import samples
from detcore.boxes import clip, convert
from detcore.detections import Candidates, Detections
from detcore.detectors import suppression_groups
from detcore.figures import Canvas, class_name, figure, note, picture, table
from detcore.handbook.host import DETR_SIDE
from detcore.live.controls import Camera, Files, Toggle
from detcore.live.host import Host, Pixels, Progress, size_within
from detcore.picture_files import picture_size
from detcore.wording import t
from labs import nms

TITLE = t("Lab: your own picture")
MODEL, LARGE_MODEL, SAMPLE = "photo", "detr", "astronaut"
LONGEST_SIDE_SHOWN = 1600
MOST_ROWS = 20


class Controls(nms.Suppression):
    own = Files(
        t("Choose a picture"), accept="image/*", model=MODEL, sets={"camera": False, **nms.NEW_RUN}
    )
    camera = Camera(t("Use the camera"), model=MODEL, sets={"own": 0, **nms.NEW_RUN})
    large = Toggle(
        t("Use DETR, which knows motorcycles, buses and trucks"),
        model=LARGE_MODEL,
        reloads=True,
        in_address=False,  # a link must not start so large a download
        sets=lambda controls: {
            "min_score": samples.card(MODEL if controls.large else LARGE_MODEL).selection.min_score,
            **nms.NEW_RUN,
        },
    )
    # On, as in `detcore detect`, so that the lab and the command give the same boxes.
    per_class = nms.Suppression.per_class.but(default=True)
    step = nms.Suppression.step.but(below=False)


@dataclass(frozen=True)
class Look:
    """One picture: the detector's guesses, and the small copy that they were made from."""

    guesses: nms.Guesses
    squeezed: Canvas
    is_from_camera: bool = False
    remark: str = ""


async def load(host: Host[Controls]) -> AsyncIterator[Look | Progress]:
    if host.controls.camera:
        async for frame in host.camera():
            look = await _look(host, frame, t("The view from your camera"))
            yield replace(look, is_from_camera=True)
    elif host.controls.own:
        yield Progress(t("Looking at your picture…"))
        yield await _look_at_file(host, (await host.files("own")).paths[0])
    elif host.changed == {"camera"} and host.previous and host.previous.is_from_camera:
        yield replace(host.previous, remark=t("The camera is off. This is its last frame."))
    else:
        if host.controls.large:
            yield Progress(t("Looking at the sample…"))
        about = samples.picture(SAMPLE).description
        recorded = None if host.controls.large else _recorded()
        look = await _look(host, await host.picture(SAMPLE), about, guessing=recorded)
        yield replace(look, remark=t("This is a sample picture. Choose one of your own."))


def view(controls: Controls, data: Look) -> str:
    stage = nms.tidy_up(controls, data.guesses)
    seen = figure(
        picture(data.squeezed, pixelated=True),
        t(
            "The {width} × {height} pixels that the network sees",
            width=data.squeezed.width,
            height=data.squeezed.height,
        ),
    )
    remark = note(data.remark) if data.remark else ""
    return remark + nms.draw(controls, data.guesses, stage) + _scores(stage.kept) + seen


async def _recorded() -> Candidates:
    return samples.candidates(SAMPLE)


async def _look_at_file(host: Host[Controls], path: Path) -> Look:
    pixels = await host.decode(path)
    height, width = pixels.shape[:2]
    # The browser shrinks a very large picture, but its boxes are told in the file's own pixels.
    scale = max(picture_size(path) or (width, height)) / max(width, height)
    look = await _look(host, pixels, t("Your picture"), scale)
    shrunk = t(
        "Your picture was shrunk to {width:,} × {height:,} to fit in this tab. The table is in "
        "the pixels of your file.",
        width=width,
        height=height,
    )
    return replace(look, remark=shrunk) if scale > 1 else look


async def _look(
    host: Host[Controls],
    pixels: Pixels,
    about: str,
    scale: float = 1,
    guessing: Awaitable[Candidates] | None = None,
) -> Look:
    model = LARGE_MODEL if host.controls.large else MODEL
    height, width = pixels.shape[:2]
    seen_size = samples.card(model).input.size or _detr_size(width, height)
    shown_size = size_within(pixels, LONGEST_SIDE_SHOWN)
    # Together, so that the page gets the pictures ready while the network runs.
    whole, squeezed, found = await asyncio.gather(
        host.show(pixels, size=shown_size),
        host.show(pixels, size=seen_size),
        guessing or host.detect(model, pixels),
    )
    backdrop = Canvas(width * scale, height * scale, about, whole)
    best = found.best_class()
    inside = replace(best, boxes=clip(best.boxes, width, height) * scale)
    return Look(
        nms.Guesses(backdrop, inside, suppression_groups(samples.card(model))),
        Canvas(*seen_size, about, squeezed),
    )


def _detr_size(width: int, height: int) -> tuple[int, int]:
    """DETR keeps the picture's proportions, and shrinks a very long one further."""
    scale = DETR_SIDE / max(min(width, height), max(width, height) * 0.6)
    return max(1, int(width * scale)), max(1, int(height * scale))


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
