"""What chapter 10 computes, and what it claims about the results."""

# %% mark-one-street
import settings

from detcore import samples
from detcore.evaluation import match

street = samples.picture("street-day")
key = samples.answer_key(street.name)
answers = samples.detections(street.name, min_score=settings.MIN_SCORE)
here = match(key, answers, match_iou=settings.MATCH_IOU)
in_street = here.counts()
assert in_street.tp and in_street.fn, "some objects are found and some are missed"

# %% survey
survey = samples.survey("street")
truth = survey.truth
matching = match(truth, survey.detections, match_iou=settings.MATCH_IOU)
overall = matching.counts(settings.MIN_SCORE)
print(f"all: {overall.tp} / {overall.objects}")

by_size = matching.by_size(settings.MIN_SCORE)
for size, counts in by_size.items():
    print(f"{size}: {counts.tp} / {counts.objects}")

# %% size-and-class
import numpy as np

from detcore.anchors import ssd_anchors
from detcore.boxes import area
from detcore.evaluation import SIZE_LIMITS, recall_interval
from detcore.evaluation.dataset import Flags
from detcore.figures import class_name

scenes = len(truth.pictures)


# A group is one flag for each object: is it in the group?
def recall_of(group: Flags) -> float:
    return matching.counts(settings.MIN_SCORE, objects=group).recall or 0


def interval_of(group: Flags) -> tuple[float, float] | None:
    return recall_interval(matching, settings.MIN_SCORE, objects=group)


size_band = np.digitize(truth.areas, SIZE_LIMITS)
small = size_band == 0
medium = size_band == 1
large = size_band == 2
assert recall_of(small) + 0.1 < recall_of(medium) < recall_of(large), "size matters"

classes = {name: truth.labels == label for label, name in enumerate(truth.class_names)}
class_recalls = {name: recall_of(group) for name, group in classes.items()}
ranking = sorted(classes, key=lambda name: class_recalls[name], reverse=True)
best_class = class_name(ranking[0])
best_recall = class_recalls[ranking[0]]
worst_class = class_name(ranking[-1])
worst_recall = class_recalls[ranking[-1]]

# How big is a typical small object, once the picture is squeezed for the network?
input_side = samples.graph("street").input_size[0]
small_boxes = truth.boxes[small & matching.counted]
small_widths = small_boxes[:, 2] - small_boxes[:, 0]
small_heights = small_boxes[:, 3] - small_boxes[:, 1]
seen_width = np.median(small_widths) * input_side / survey.width
seen_height = np.median(small_heights) * input_side / survey.height

smallest_anchor = area(ssd_anchors()).min() * input_side**2
assert seen_width * seen_height < smallest_anchor / 4, "far smaller than any anchor"

# %% bootstrap
import random

tp, fp, fn = matching.table(
    settings.MIN_SCORE, truth.picture, survey.detections.picture, scenes
).T  # each holds one count for every scene


def interval(pictures: int) -> tuple[float, float]:
    dice, recalls = random.Random(0), []
    for _ in range(1000):
        drawn = np.array(dice.choices(range(pictures), k=pictures))
        found, missed = tp[drawn].sum(), fn[drawn].sum()
        recalls.append(found / (found + missed))
    recalls.sort()
    return recalls[25], recalls[-26]  # cut 2.5% off each end


FEW = 12
few, many = interval(FEW), interval(scenes)
print(f"{FEW} scenes: {few[0]:.1%} to {few[1]:.1%}")
print(f"{scenes} scenes: {many[0]:.1%} to {many[1]:.1%}")

# %% bootstrap-check
from detcore.evaluation.resampling import LEVEL

level = LEVEL
narrower = (few[1] - few[0]) / (many[1] - many[0])
more_pictures = scenes // FEW
assert 2 < narrower < more_pictures / 2, "an interval narrows, but far slower than the set grows"
assert np.allclose(many, recall_interval(matching, settings.MIN_SCORE) or (), atol=0.01)

# %% day-and-night
light = survey.light[truth.picture]  # for each object, the light of its scene
lights = {name: light == name for name in ("day", "dusk", "rain", "night")}
by_day = recall_of(lights["day"])
by_night = recall_of(lights["night"])

light_recalls = [recall_of(group) for group in lights.values()]
light_gap = max(light_recalls) - min(light_recalls)
size_gap = recall_of(large) - recall_of(small)
assert light_gap < size_gap / 3, "light matters far less than size"

# %% clear-and-hidden
NEARLY_ALL = 0.9
ABOUT_HALF = 0.6
clear = survey.visible >= NEARLY_ALL
hidden = survey.visible < ABOUT_HALF
partly_hidden = ~clear & ~hidden

clear_recall = recall_of(clear)
hidden_recall = recall_of(hidden)
assert hidden_recall < clear_recall, "occlusion costs recall"

# Compare objects of one size, in case the hidden ones are just the small ones.
clear_medium = recall_of(clear & medium)
hidden_medium = recall_of(hidden & medium)
assert hidden_medium < clear_medium, "it is not size in disguise"
assert clear_medium - hidden_medium > by_day - by_night, "and it costs more than the night"

# %% cheaper-cameras
shrunk = [samples.survey(f"street-{width}") for width in (320, 160, 80)]
repeated = len(shrunk[0].truth.pictures)
full_size = samples.survey("street", count=repeated)  # the same scenes

cameras = [full_size, *shrunk]
widths = [camera.width for camera in cameras]
fewer_pixels = (widths[0] // widths[1]) ** 2

results = [
    match(camera.truth, camera.detections, match_iou=settings.MATCH_IOU) for camera in cameras
]
results_by_size = [result.by_size(settings.MIN_SCORE) for result in results]
falling = [result.counts(settings.MIN_SCORE).recall or 0 for result in results]
assert falling[1] > 0.9 * falling[0], "the first cut leaves nearly all of the recall"
assert falling[1] > falling[2] > falling[3] and falling[3] < falling[0] / 2, "then it falls fast"

# %% windows
from detcore.detectors import tile_windows

tiled = samples.survey("street-tiles")
windows = tile_windows(street.width, street.height, tiled.tiles)
for window in windows:
    print(window)

# %% with-tiles
runs = len(windows)
tiles = runs - 1  # the first window is the whole picture
tile_width = windows[1][2] - windows[1][0]
zoom = street.width / tile_width

whole = results[0]
with_tiles = match(tiled.truth, tiled.detections, match_iou=settings.MATCH_IOU)

before = whole.by_size(settings.MIN_SCORE)
after = with_tiles.by_size(settings.MIN_SCORE)
assert after["small"].tp > before["small"].tp, "tiles find more small objects"
assert after["small"].tp < after["small"].objects, "but not all of them"

alarms_before = whole.counts(settings.MIN_SCORE).fp
alarms_after = with_tiles.counts(settings.MIN_SCORE).fp
assert alarms_after > alarms_before, "and they add false alarms"

# %% cancelling
machine, true = tp + fp, tp + fn  # for every scene
error = machine - true
assert (error == fp - fn).all()

exact = np.flatnonzero(error == 0)
luckiest = exact[fn[exact].argmax()]
print("machine", machine[luckiest], "true", true[luckiest])

# %% count-errors
lucky_misses = int(fn[luckiest])
assert lucky_misses > 1

exact_scenes = len(exact)
assert exact_scenes < scenes / 2, "an exact count is not usual"

typical_count = true.mean()
typical_error = np.abs(error).mean()

# %% correction
checked = np.arange(scenes) < 100  # the scenes that someone checks
factor = true[checked].sum() / machine[checked].sum()

raw = machine[~checked].sum()
corrected, really = raw * factor, true[~checked].sum()
print(f"machine {raw}, factor {factor:.2f}")
print(f"corrected {corrected:.0f}, true {really}")

# %% correction-by-class
checked_scenes = int(checked.sum())
other_scenes = scenes - checked_scenes
assert abs(corrected / really - 1) < 0.1, "the corrected total is close"
assert abs(factor - 1) < 0.1, "misses and false alarms nearly cancel"

# Count by class. Whatever lies in a checked scene goes into one spare group, which we drop.
spare = len(classes)
detections = survey.detections
object_groups = np.where(checked[truth.picture], spare, truth.labels)
answer_groups = np.where(checked[detections.picture], spare, detections.labels)
tallies = matching.table(settings.MIN_SCORE, object_groups, answer_groups, spare + 1)
class_tp, class_fp, class_fn = tallies[:spare].T

estimates = (class_tp + class_fp) * factor
actuals = class_tp + class_fn
assert actuals.sum() == really and np.isclose(estimates.sum(), corrected)

slips = estimates / actuals - 1
shortest = int(slips.argmin())
short_class = class_name(truth.class_names[shortest])
short_by = -slips[shortest]
assert short_by > 0.15 and slips.max() > 0, "one class is far too low, and another too high"

# %% count-silences
shown = survey.detections.take(survey.detections.scores >= settings.MIN_SCORE)
present = truth.take(matching.counted)

# Each (scene, class) pair is one question, such as "is there a bus in this scene?"
questions = scenes * len(truth.class_names)
reported = set(zip(shown.picture, shown.labels, strict=True))
there = set(zip(present.picture, present.labels, strict=True))

silences = questions - len(reported)
false_silences = len(there - reported)
assert 0 < false_silences < silences, "silence is sometimes right and sometimes wrong"
