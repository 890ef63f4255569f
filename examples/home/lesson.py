"""The numbers of the home page."""

# %% one-frame
import settings

from detcore import samples
from detcore.evaluation import match

street = samples.picture("street-day")
candidates = samples.candidates("street-day", "street-yolo")
guesses = len(candidates)

found = samples.detections("street-day", "street-yolo", settings.MIN_SCORE)
kept = len(found)

key = samples.answer_key("street-day")
counts = match(key, found, match_iou=settings.MATCH_IOU).counts()
correct = counts.tp
missed = counts.fn
assert 0 < missed < correct / 2, "it finds most things, but not all"
