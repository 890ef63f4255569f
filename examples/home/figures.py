"""The picture on the home page."""

from home.lesson import correct, found, guesses, kept, missed, street

# isort: split

# %% at-work
from detcore import figures as fig
from detcore.wording import t

# Only the larger boxes have room for a label.
names = fig.detections_layer(found).labels
widths = found.boxes[:, 2] - found.boxes[:, 0]
labels = [name if width > 100 else "" for name, width in zip(names, widths, strict=True)]
drawn = fig.picture(street, fig.Layer(found.boxes, "kept", labels, name=""))
caption = t(
    "A real detector on a drawn street: {guesses:,} guesses, {kept} boxes kept, {correct} of them "
    "correct, and {missed} objects missed.",
    guesses=guesses,
    kept=kept,
    correct=correct,
    missed=missed,
)
fig.show(fig.figure(drawn, caption))
