"""The figures of chapter 7."""

from right_or_wrong.lesson import (
    answers,
    corner,
    key,
    kinds,
    made_up,
    matching,
    real,
    scenes,
    street,
    total,
    verdicts,
)

# isort: split

# %% truth
from detcore import figures as fig
from detcore.wording import t

true_boxes = fig.Layer(key.boxes, "truth", [fig.class_name(name) for name in key.names])
corner_alt = t(
    "A drawn street corner with a taxi, a truck, a motorcycle, two people and a lamp post"
)
fig.show(fig.picture(street, true_boxes, crop=corner, alt=corner_alt))

# %% answers
from detcore.figures import words

tags = [
    f"{letter} {fig.class_name(name)} {score:.2f}"
    for letter, (name, score, _) in zip("ABCDE", made_up, strict=True)
]
said = fig.Layer(answers.boxes, "focus", tags, name=t("Answers"))
by_score = t("The letters run from the best score down.")
drawn = fig.picture(street, said, crop=corner, alt=corner_alt)
fig.show(fig.figure(drawn, by_score, badge=words.simulation))

# %% verdicts
from dataclasses import replace

from marking import marked

missed, alarms, correct = marked(matching)
rulings = [f"{letter} {one.wording}" for letter, one in zip("ABCDE", verdicts, strict=True)]
on_boxes = fig.picture(
    street,
    replace(alarms, labels=rulings[1:]),
    replace(correct, labels=rulings[:1]),
    crop=corner,
    alt=corner_alt,
)
on_objects = fig.picture(street, missed, crop=corner, alt=corner_alt)
fig.show(
    fig.figure(
        fig.side_by_side(on_boxes, on_objects),
        t("A verdict for each box, and the objects that no box claimed."),
        badge=words.simulation,
    )
)

# %% real-figure
unclaimed, *judged = marked(real)
road = [0, 180, street.width, street.height]
fig.show(fig.picture(street, *judged, crop=road))
fig.show(fig.picture(street, unclaimed, crop=road))

# %% tally
from detcore.evaluation.mistakes import WORDING

bars = [fig.Bar(t(WORDING["correct"]), total.tp, f"{total.tp:,}", "correct")]
bars += [
    fig.Bar(t(WORDING[kind]), count, f"{count:,}", "missed" if kind == "missed" else "false-alarm")
    for kind, count in kinds.items()
]
fig.show(
    fig.figure(
        fig.bar_chart(bars),
        t("The street detector on {scenes} unseen scenes.", scenes=scenes),
    )
)
