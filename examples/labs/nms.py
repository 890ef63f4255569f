"""Lab `nms`: from a detector's raw candidates to a few boxes, one step at a time."""

from collections.abc import AsyncIterator
from dataclasses import dataclass, replace

import numpy as np
import settings

from detcore import nms, nms_trace, samples, soft_nms
from detcore.boxes import Indices
from detcore.detections import Detections
from detcore.figures import (
    Layer,
    Style,
    class_name,
    detections_layer,
    note,
    outputs,
    picture,
    words,
)
from detcore.figures.pictures import Backdrop
from detcore.live.actions import bound, set_button
from detcore.live.controls import Choice, Form, Slider, Toggle
from detcore.live.host import Host
from detcore.wording import nothing_detected, t

TITLE = t("Lab: from every guess to a few boxes")
MOST_LABELS = 25  # more than this hide the picture
MOST_BOLD = 80
BEST_FEW = 5  # stay bold in a larger crowd
EVERY_STEP = 100_000
# A step belongs to one run of NMS, so whatever changes the run shows all of the new one.
NEW_RUN = {"step": EVERY_STEP}
CROWDED = "street-crowd"  # at the book's settings, each variant of NMS keeps a box more here

PICTURES = {
    "astronaut": t("Photo: astronaut"),
    "coffee": t("Photo: coffee"),
    "chelsea": t("Photo: cat"),
    "camera": t("Photo: photographer"),
    "street-day": t("Street: daytime"),
    "street-jam": t("Street: traffic jam"),
    "street-night": t("Street: night"),
    CROWDED: t("Street: crowded"),
}


def _share(label: str, default: float) -> Slider[float]:
    return Slider(label, 0.0, 1.0, step=0.01, default=default, shown="{:.2f}", sets=NEW_RUN)


class Suppression(Form):
    """The controls that any lab needs to tidy up raw candidates."""

    min_score = _share(words.min_score, settings.MIN_SCORE)
    iou_limit = _share(words.iou_limit, settings.IOU_LIMIT)
    nms = Toggle("NMS", default=True, sets=NEW_RUN)
    per_class = Toggle(t("Per class"), sets=NEW_RUN)
    soft = Toggle("Soft-NMS", sets=NEW_RUN)
    rejected = Toggle(t("Show low scores in grey"), default=False)
    step = Slider(
        t("Step of NMS"),
        0,
        EVERY_STEP,
        step=1,
        default=EVERY_STEP,
        buttons=True,
        below=True,
        shown_when=lambda controls: controls.nms and not controls.soft,
    )


class Controls(Suppression):
    picture = Choice(words.picture, PICTURES, reloads=True, sets=NEW_RUN)


@dataclass(frozen=True)
class Guesses:
    """A picture, and each candidate with its best class."""

    backdrop: Backdrop
    best: Detections
    # For each class, the group within which "per class" lets boxes compete. By default, itself.
    groups: Indices | None = None


@dataclass(frozen=True)
class Stage:
    """Where the tidying stands: the boxes kept so far, the others to draw, and what happened."""

    kept: Detections
    story: str
    under: tuple[Layer, ...] = ()
    over: tuple[Layer, ...] = ()
    steps: int = 0


async def load(host: Host[Controls]) -> AsyncIterator[Guesses]:
    name = host.controls.picture
    yield Guesses(samples.picture(name), samples.candidates(name).best_class())


def view(controls: Controls, data: Guesses) -> str:
    stage = tidy_up(controls, data)
    is_variant = controls.nms and (controls.per_class or controls.soft)
    if not (is_variant and len(stage.kept) >= max(1, stage.steps)):
        return draw(controls, data, stage)

    # A variant often changes a box or two, or none, so the lab points out which.
    usual = Suppression(min_score=controls.min_score, iou_limit=controls.iou_limit)
    plain = {box.tobytes() for box in tidy_up(usual, data).kept.boxes}
    spared = stage.kept.take([box.tobytes() not in plain for box in stage.kept.boxes])
    if not len(spared):
        story = f"{stage.story} {t('Here plain NMS keeps the same boxes.')}"
        return draw(controls, data, replace(stage, story=story)) + _example_button()
    comparison = t("Plain NMS keeps {plain:,}, and removes what is marked.", plain=len(plain))
    marked = _layer(spared, "focus", t("Plain NMS removes these"))
    return draw(controls, data, replace(stage, story=f"{stage.story} {comparison}", over=(marked,)))


def tidy_up(controls: Suppression, data: Guesses) -> Stage:
    passing = data.best.above(controls.min_score)
    if not len(passing):
        return Stage(passing, f"{t('Result')}: {nothing_detected(controls.min_score)}")
    if not controls.nms:
        story = t("NMS is off, so every box that reaches the minimum score stays.")
        return Stage(passing.take(np.argsort(-passing.scores, kind="stable")), story)
    groups = passing.labels if data.groups is None else data.groups[passing.labels]
    labels = groups if controls.per_class else None
    return (_soft if controls.soft else _greedy)(controls, passing, labels)


def draw(controls: Suppression, data: Guesses, stage: Stage) -> str:
    is_low = data.best.scores < controls.min_score
    low = [Layer(data.best.boxes[is_low], "below")] if controls.rejected else []
    kept = stage.kept
    kept_label = t("Kept so far") if len(kept) < stage.steps else words.kept
    winners = [_layer(kept, "kept")]
    if len(kept) > MOST_BOLD:
        winners.append(_layer(kept.take(np.arange(BEST_FEW)), "kept"))
    return (
        picture(data.backdrop, *low, *stage.under, *winners, *stage.over)
        + outputs(
            ("candidates", t("Candidates"), len(data.best)),
            ("passing", t("Reach the minimum"), int((~is_low).sum())),
            ("kept", kept_label, len(kept)),
        )
        + note(stage.story, announce=True)
        + bound("step", stage.steps)
    )


def _layer(found: Detections, style: Style, name: str | None = None) -> Layer:
    if len(found) <= MOST_LABELS:
        return detections_layer(found, style, name)
    return Layer(found.boxes, style, name=name, thin=len(found) > MOST_BOLD)


def _example_button() -> str:
    usual = {"min_score": settings.MIN_SCORE, "iou_limit": settings.IOU_LIMIT}
    label = t("Show a picture where it matters")
    return f"<p>{set_button(label, picture=CROWDED, **usual, **NEW_RUN)}</p>"


def _greedy(controls: Suppression, passing: Detections, labels: Indices | None) -> Stage:
    stays = nms(passing.boxes, passing.scores, labels=labels, iou_limit=controls.iou_limit)
    steps = len(stays)
    done = stays[: controls.step]
    kept = passing.take(done)
    if controls.step >= steps:
        gone = Layer(np.delete(passing.boxes, stays, axis=0), "suppressed")
        story = t(
            "NMS kept {steps:,} and suppressed {count:,}. Step back to watch it.",
            steps=steps,
            count=len(passing) - steps,
        )
        return Stage(kept, story, (gone,), steps=steps)

    # Only a reader who is stepping needs to know which box removed which.
    trace = nms_trace(passing.boxes, passing.scores, labels=labels, iou_limit=controls.iou_limit)
    is_waiting = ~np.isin(trace.suppressed_by, done)
    is_waiting[done] = False
    count = int(is_waiting.sum())
    waiting = Layer(passing.boxes[is_waiting], "a", name=t("Waiting"), thin=True)
    if not len(done):
        story = t("Before the first step. Boxes waiting, best score first: {count:,}.", count=count)
        return Stage(kept, story, (waiting,), steps=steps)

    newest, removed = passing.take(done[-1:]), trace.removed_by(done[-1])
    name = f"{class_name(newest.names[0])} {newest.scores[0]:.2f}"
    story = t(
        "Step {step:,} keeps {name}. It suppresses {suppressed:,}; {waiting:,} still wait.",
        step=len(done),
        name=name,
        suppressed=len(removed),
        waiting=count,
    )
    under = (waiting, Layer(passing.boxes[removed], "suppressed"))
    focus = Layer(newest.boxes, "focus", name=t("This step"))
    return Stage(kept, story, under, (focus,), steps)


def _soft(controls: Suppression, passing: Detections, labels: Indices | None) -> Stage:
    stays, scores = soft_nms(
        passing.boxes,
        passing.scores,
        labels=labels,
        iou_limit=controls.iou_limit,
        min_score=controls.min_score,
    )
    gone = np.delete(passing.boxes, stays, axis=0)
    lowered = int((scores < passing.scores[stays]).sum())
    story = t(
        "Soft-NMS pushed {count:,} below the minimum. Kept with a lower score: {lowered:,}.",
        count=len(gone),
        lowered=lowered,
    )
    return Stage(replace(passing.take(stays), scores=scores), story, (Layer(gone, "suppressed"),))
