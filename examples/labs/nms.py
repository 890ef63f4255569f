"""Lab `nms`: from a detector's raw candidates to a few boxes, one step at a time."""

from collections.abc import AsyncIterator
from dataclasses import dataclass, replace

import numpy as np
import settings

from detcore import nms, nms_trace, samples, soft_nms
from detcore.boxes import Indices
from detcore.detections import Detections
from detcore.figures import Layer, class_name, detections_layer, note, outputs, picture, words
from detcore.figures.pictures import Backdrop
from detcore.live.actions import bound
from detcore.live.controls import Choice, Form, Slider, Toggle
from detcore.live.host import Host
from detcore.wording import nothing_detected, t

TITLE = t("Lab: from every guess to a few boxes")
MOST_LABELS = 25  # more than this hide the picture
MOST_BOLD = 80
EVERY_STEP = 100_000

PICTURES = {
    "astronaut": t("Photo: astronaut"),
    "coffee": t("Photo: coffee"),
    "chelsea": t("Photo: cat"),
    "camera": t("Photo: photographer"),
    "street-day": t("Street: daytime"),
    "street-jam": t("Street: traffic jam"),
    "street-night": t("Street: night"),
}


class Suppression(Form):
    """The controls that any lab needs to tidy up raw candidates."""

    min_score = Slider(
        words.min_score, 0.0, 1.0, step=0.01, default=settings.MIN_SCORE, shown="{:.2f}"
    )
    iou_limit = Slider(
        words.iou_limit, 0.0, 1.0, step=0.01, default=settings.IOU_LIMIT, shown="{:.2f}"
    )
    nms = Toggle("NMS", default=True)
    per_class = Toggle(t("Per class"), default=False)
    soft = Toggle("Soft-NMS", default=False)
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
    picture = Choice(words.picture, PICTURES, reloads=True)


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


def view(controls: Suppression, data: Guesses) -> str:
    return draw(controls, data, tidy_up(controls, data))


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
    if len(kept) <= MOST_LABELS:
        winners = detections_layer(kept)
    else:
        winners = Layer(kept.boxes, "kept", thin=len(kept) > MOST_BOLD)
    return (
        picture(data.backdrop, *low, *stage.under, winners, *stage.over)
        + outputs(
            ("candidates", t("Candidates"), len(data.best)),
            ("passing", t("Reach the minimum"), int((~is_low).sum())),
            ("kept", words.kept, len(kept)),
        )
        + note(stage.story, announce=True)
        + bound("step", stage.steps)
    )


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
