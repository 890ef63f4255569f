"""The figures of chapter 6."""

from suppression.lesson import (
    boxes_left,
    bus,
    candidates,
    duplicates,
    far_car,
    front_of_bus,
    guesses,
    in_jam,
    its_scores,
    kept,
    limits,
    misses,
    near_car,
    passed,
    passing,
    strongest,
    top_classes,
    trace,
)

# isort: split

# %% all-boxes
from detcore import figures as fig
from detcore import samples
from detcore.wording import t

photo = samples.picture("astronaut")
everything = fig.Layer(candidates.boxes, "below", name="")
before = fig.figure(fig.picture(photo), photo.credit)
after = fig.figure(
    fig.picture(photo, everything),
    t("All {guesses:,} candidates.", guesses=guesses),
)
fig.show(fig.side_by_side(before, after, narrow=True))

# %% one-box
bars = [
    fig.Bar(fig.class_name(candidates.class_names[c]), its_scores[c], f"{its_scores[c]:.3f}")
    for c in top_classes
]
its_box = fig.Layer(candidates.boxes[strongest], "focus")
fig.show(
    fig.figure(
        fig.side_by_side(fig.picture(photo, its_box), fig.bar_chart(bars, high=1)),
        t("One candidate, and its highest scores."),
    )
)

# %% floor-figure
still_there = fig.Layer(passing.boxes, "a", name=t("Reach the minimum score"))
fig.show(
    fig.figure(
        fig.picture(photo, still_there),
        t("{passed} boxes are left. Most of them say the same thing.", passed=passed),
    )
)

# %% steps
panels = []
for step, keeper in enumerate(trace.kept[:4], start=1):
    losers = trace.removed_by(keeper)
    drawn = fig.picture(
        photo,
        fig.Layer(passing.boxes[losers], "suppressed"),
        fig.detections_layer(passing.take([keeper])),
    )
    suppressed = len(losers)
    story = t("Step {step}: keep one, suppress {suppressed}.", step=step, suppressed=suppressed)
    panels.append(fig.figure(drawn, story))
fig.show(fig.side_by_side(*panels, narrow=True))

# %% funnel
fig.show(
    fig.flow(
        (guesses, t("candidates")),
        (passed, t("reach the minimum score")),
        (kept, t("survive NMS")),
    )
)

# %% two-faults
duplicate = fig.picture(
    fig.Canvas(240, 140, t("A small box inside a long one")),
    fig.Layer([bus, front_of_bus], "kept", filled=True),
)
neighbour = fig.picture(
    fig.Canvas(240, 140, t("Two boxes that mostly overlap")),
    fig.Layer(far_car, "suppressed", filled=True),
    fig.Layer(near_car, "kept", filled=True),
)
fig.show(
    fig.side_by_side(
        fig.figure(duplicate, t("One bus, counted twice.")),
        fig.figure(neighbour, t("Two cars, counted once.")),
        narrow=True,
    )
)

# %% limits
from detcore.figures import words

fig.show(fig.picture(samples.picture("street-jam"), fig.Layer(in_jam.boxes, "kept")))
headers = [words.iou_limit, words.kept, t("Duplicates"), words.missed]
fig.show(fig.table(headers, zip(limits, boxes_left, duplicates, misses, strict=True)))
