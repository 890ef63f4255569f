"""The figures and tables of chapter 11."""

from teaching.lesson import (
    SHARED_CLASSES,
    ap50,
    cross_entropy,
    drawn_anchors,
    frozen,
    hardest,
    hardest_scores,
    history,
    new,
    positive,
    said,
    scenes,
    smooth_l1,
    steps,
    street,
    tuned,
)

# isort: split

# %% loop
from detcore import figures as fig
from detcore.wording import t, t_as

fig.show(
    fig.flow(
        (t("Show"), t("a few pictures")),
        (t_as("a step of training", "Guess"), t("every anchor answers")),
        (t_as("a step of training", "Measure"), t("how wrong: the loss")),
        (t("Nudge"), t("the weights, and repeat")),
    )
)

# %% transfer
origins = [
    fig.Bar(t("Borrowed and frozen"), frozen, f"{frozen:,}"),
    fig.Bar(t("Borrowed and fine-tuned"), tuned, f"{tuned:,}"),
    fig.Bar(t("New"), new, f"{new:,}", "b"),
]
fig.show(
    fig.figure(
        fig.bar_chart(origins),
        t("Where the street detector's weights came from."),
    )
)

# %% targets-figure
taught = fig.Layer(drawn_anchors[positive], "focus", name=t("Positive anchors"), thin=True)
fig.show(fig.picture(street, taught))

# %% penalties-figure
import numpy as np

slips = np.linspace(-3, 3, 61)
tried = np.linspace(0.01, 0.99, 99)
penalty = t("Loss")
for_boxes = fig.line_chart(
    [fig.Series("Smooth L1", slips, smooth_l1(slips))],
    fig.Axis(t("Error in one offset"), -3, 3, [-3, -1, 0, 1, 3]),
    fig.Axis(penalty, high=5),
    alt=t("A valley with a round floor and straight sides"),
    height=170,
)
for_scores = fig.line_chart(
    [
        fig.Series(t("Should be 1"), tried, cross_entropy(tried, np.ones(1))),
        fig.Series(t("Should be 0"), tried, cross_entropy(tried, np.zeros(1)), "b"),
    ],
    fig.Axis(fig.words.score),
    fig.Axis(penalty, high=5),
    alt=t("The loss soars as a score nears the wrong end"),
    height=170,
)
fig.show(fig.side_by_side(for_boxes, for_scores))

# %% mine-figure
from detcore.boxes import clip

outlines = drawn_anchors[hardest]
reach = [*outlines[:, :2].min(axis=0) - 60, *outlines[:, 2:].max(axis=0) + 60]
close_up = clip(reach, street.width, street.height).round()
mistaken = fig.Layer(
    outlines,
    "false-alarm",
    [f"{score:.2f}" for score in hardest_scores],
    name=t("The ten hardest negatives"),
)
fig.show(
    fig.figure(
        fig.picture(street, mistaken, crop=close_up),
        t("Each should have scored zero. The label is its highest score."),
    )
)

# %% curve
along = fig.Axis(t("Step"), 0, steps, [0, steps / 2, steps], ",.0f")
highest = int(max(history.box_loss.max(), history.score_loss.max())) + 1
losses = fig.line_chart(
    [
        fig.Series(t("Boxes"), history.step, history.box_loss, dots=True),
        fig.Series(t("Scores"), history.step, history.score_loss, "b", dots=True),
    ],
    along,
    fig.Axis(t("Loss on training scenes"), 0, highest, range(highest + 1)),
    alt=t("Both parts of the loss fall during training"),
)
marks = fig.line_chart(
    [fig.Series("", history.step, history.validation_ap50, "c", dots=True)],
    along,
    fig.Axis(t("AP50 on validation scenes")),
    alt=t("AP50 rises during training"),
)
fig.show(fig.side_by_side(losses, marks))

# %% away-scenes
bars = [
    fig.Bar(
        f"{fig.class_name(name)}: {model}",
        aps[name],
        f"{aps[name]:.2f}",
        "a" if model == "street" else "b",
    )
    for name in SHARED_CLASSES
    for model, aps in ap50.items()
]
fig.show(
    fig.figure(
        fig.bar_chart(bars, high=1),
        t(
            "AP50 on {scenes} drawn scenes, for the two classes that both detectors know.",
            scenes=scenes,
        ),
    )
)

# %% away-photos
import settings

from detcore import samples
from detcore.wording import nothing_detected

astronaut = samples.picture("astronaut")
panels = [
    fig.figure(
        fig.picture(astronaut, fig.detections_layer(found, "kept", name="")),
        model if len(found) else f"{model}: {nothing_detected(settings.MIN_SCORE)}",
    )
    for model, found in said.items()
]
fig.show(fig.figure(fig.side_by_side(*panels), astronaut.credit))
