"""The figures of chapter 1."""

from what_is_where.lesson import (
    candidates,
    counts,
    found,
    frame,
    guesses,
    judged,
    kept,
    key,
    passed,
    passing,
    side,
)

# isort: split

# %% frame
from detcore import figures as fig
from detcore.wording import t

fig.show(
    fig.figure(
        fig.picture(frame),
        t("One frame from our traffic camera."),
    )
)

# %% three-questions
import numpy as np

# A tiny picture: c is a pixel of the car, and p a pixel of the person.
SKETCH = """
........................
...................pp...
...................pp...
..................pppp..
.....ccccccc.....pppppp.
....ccccccccc....p.pp.p.
.ccccccccccccccc...pp...
.ccccccccccccccc..p..p..
.ccccccccccccccc..p..p..
...cc.......cc....p..p..
........................
"""
sketch = np.array([list(row) for row in SKETCH.split()])
names = [fig.class_name("car"), fig.class_name("person")]
corners = []
for letter in "cp":
    rows, columns = np.nonzero(sketch == letter)
    corners.append([columns.min(), rows.min(), columns.max() + 1, rows.max() + 1])


def painted(letter: str, style: fig.Style) -> str:
    squares = "".join(f"M{x} {y}h1v1h-1z" for y, x in np.argwhere(sketch == letter))
    return f'<path class="fig-solid is-{style}" d="{squares}"/>'


canvas = fig.Canvas(24, 11, t("A car and a person"))
grey = painted("c", "ignored") + painted("p", "ignored")
answers = [
    (fig.picture(canvas, content=grey), t("Classification: “a car”")),
    (
        fig.picture(canvas, fig.Layer(corners, "kept", names, name=""), content=grey),
        t("Detection: a box for each"),
    ),
    (
        fig.picture(canvas, content=painted("c", "a") + painted("p", "b")),
        t("Segmentation: every pixel"),
    ),
]
fig.show(fig.side_by_side(*(fig.figure(*answer) for answer in answers), narrow=True))

# %% first-answer
fig.show(fig.picture(frame, fig.detections_layer(found.take([0, 1, 2]), name="")))

# %% pipeline
stages = [
    (
        fig.picture(fig.Canvas(frame.height, frame.height, frame.description, frame.url)),
        t("1. Squeeze to {side} × {side}", side=side),
    ),
    (
        fig.picture(frame, fig.Layer(candidates.boxes, "below", name="")),
        t("2. Guess {guesses:,} boxes", guesses=guesses),
    ),
    (
        fig.picture(frame, fig.Layer(passing.boxes, "focus", name="", thin=True)),
        t("3. Drop the weak: {passed} left", passed=passed),
    ),
    (
        fig.picture(frame, fig.Layer(found.boxes, "kept", name="")),
        t("4. Drop the duplicates: {kept} left", kept=kept),
    ),
]
squeezed = f'<div style="width:56.25%;margin:auto">{stages[0][0]}</div>'
stages[0] = squeezed, stages[0][1]
fig.show(fig.side_by_side(*(fig.figure(*stage) for stage in stages)))

# %% judged
from detcore.figures import words

fig.show(
    fig.picture(
        frame,
        fig.Layer(found.boxes[judged.correct], "correct"),
        fig.Layer(found.boxes[judged.false_alarm], "false-alarm"),
        fig.Layer(key.boxes[judged.missed()], "missed"),
    )
)
fig.show(
    fig.outputs(
        ("correct", words.correct, counts.tp),
        ("false-alarms", words.false_alarms, counts.fp),
        ("missed", words.missed, counts.fn),
    )
)
