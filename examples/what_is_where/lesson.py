"""The numbers and claims of chapter 1."""

# %% frame-size
from detcore import samples

frame = samples.picture("street-day")
values = frame.width * frame.height * 3  # red, green and blue

# %% ask
import settings

found = samples.detections("street-day", min_score=settings.MIN_SCORE)
for row in range(3):
    print(found.names[row], found.scores[row].round(2), found.boxes[row].round())

# %% first-line
from detcore import figures as fig

first_name = fig.class_name(found.names[0])  # in the reader's language
first_score = found.scores[0]
left, top, right, bottom = found.boxes[0]

# %% stage-counts
side = samples.graph("street").input_size[0]

candidates = samples.candidates("street-day")
guesses = len(candidates)

passing = candidates.best_class().above(settings.MIN_SCORE)
passed = len(passing)

kept = len(found)
assert guesses > passed > kept

# %% judge
import numpy as np

from detcore import iou
from detcore.boxes import area
from detcore.evaluation import match

key = samples.answer_key("street-day")
judged = match(key, found, match_iou=settings.MATCH_IOU)
counts = judged.counts()
assert counts.fp > 1 and counts.fn > 1, "it makes both kinds of mistake"

areas = area(key.boxes)
assert np.median(areas[judged.missed()]) < np.median(areas), "the missed are mostly small"

# The two minimum scores that you are about to try.
strict = samples.detections("street-day", min_score=0.9)
lax = samples.detections("street-day", min_score=0.05)
assert len(strict) < kept < len(lax)
best_overlaps = iou(lax.boxes, key.boxes).max(axis=1)
assert best_overlaps.min() < 0.1, "a low minimum shows boxes on nothing"

# %% try
min_score = settings.MIN_SCORE
answer = samples.detections("street-day", min_score=min_score)
print(len(answer))
fig.show(fig.picture(frame, fig.Layer(answer.boxes, "kept")))
