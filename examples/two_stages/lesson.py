"""What chapter 13 computes, and what it claims about the results."""

# %% propose
from detcore import nms, samples
from detcore.boxes import Floats

guesses = samples.candidates("street-day")
objectness = guesses.class_scores.max(axis=1)  # forget which class


def propose(count: int) -> Floats:
    # A lenient limit, so that close neighbours both get a look.
    best = nms(guesses.boxes, objectness, iou_limit=0.7, max_kept=count)
    return guesses.boxes[best]


regions = propose(60)
print(len(guesses), "->", len(regions))

# %% classify
import settings

from detcore import iou
from detcore.detections import Candidates, Detections


def classify(regions: Floats) -> Detections:
    # One row for each region: which candidates lie on it?
    pooled = iou(regions, guesses.boxes) >= settings.MATCH_IOU
    scores = (pooled[:, :, None] * guesses.class_scores).max(axis=1)
    votes = pooled * objectness
    boxes = votes @ guesses.boxes / votes.sum(axis=1, keepdims=True)
    return Candidates(boxes, scores, guesses.class_names).best_class()


def tidy(named: Detections) -> Detections:
    likely = named.above(settings.MIN_SCORE)
    limit = settings.IOU_LIMIT
    return likely.take(nms(likely.boxes, likely.scores, iou_limit=limit))


answers = tidy(classify(regions))
print(len(regions), "->", len(answers))

# %% mark-both
from detcore.evaluation import match

key = samples.answer_key("street-day")
matching = match(key, answers, match_iou=settings.MATCH_IOU)
two_stage = matching.counts()

usual_answers = samples.detections("street-day", min_score=settings.MIN_SCORE)
one_stage = match(key, usual_answers, match_iou=settings.MATCH_IOU).counts()
assert abs(two_stage.tp - one_stage.tp) <= two_stage.objects / 4, "about as good as one stage"

# %% try
budget = 5  # how many regions the first stage may propose
result = match(key, tidy(classify(propose(budget))))
print(result.counts().tp, "/", result.counts().objects)

# %% try-check
import numpy as np

from detcore.evaluation import Counts


def counts_with(budget: int) -> Counts:
    return match(key, tidy(classify(propose(budget)))).counts()


few = counts_with(5)
some = counts_with(60)
many = counts_with(300)
assert few.tp <= 5 < some.tp and abs(many.tp - some.tp) <= 1

last = classify(propose(300)[60:])
assert np.median(last.scores) < settings.MIN_SCORE, "the last proposals score too low"

# %% yolo-fill
from detcore.boxes import area, convert, to_fractions, to_pixels

CELLS = 7
street = samples.picture("street-day")
wanted = key.take(~key.crowd)
fractions = to_fractions(wanted.boxes, street.width, street.height)
centred = convert(fractions, "xyxy", "cxcywh")

# For each cell: x, y, √width, √height, objectness, and a score for each class.
output = np.zeros((CELLS, CELLS, 5 + len(key.class_names)))
owners = np.full((CELLS, CELLS), -1)  # the object in each cell, or -1

# Smallest first, so the largest object in a cell is the one that stays.
for index in np.argsort(area(fractions), kind="stable"):
    centre_x, centre_y, width, height = centred[index]
    column = int(centre_x * CELLS)
    row = int(centre_y * CELLS)
    within_x = centre_x * CELLS - column
    within_y = centre_y * CELLS - row
    one_class = np.arange(len(key.class_names)) == wanted.labels[index]
    output[row, column] = [within_x, within_y, np.sqrt(width), np.sqrt(height), 1, *one_class]
    owners[row, column] = index

owned = owners[owners >= 0]  # the objects that kept a cell, row by row

# %% yolo-decode
row_of, column_of = np.indices((CELLS, CELLS)).reshape(2, -1)
cells = output.reshape(CELLS * CELLS, -1)

x = (column_of + cells[:, 0]) / CELLS  # from "within my cell"...
y = (row_of + cells[:, 1]) / CELLS  # ...to "within the picture"
sizes = cells[:, 2:4] ** 2
corners = convert(np.column_stack([x, y, sizes]), "cxcywh", "xyxy")
pixels = to_pixels(corners, street.width, street.height)
scores = cells[:, 4:5] * cells[:, 5:]  # objectness × class score

every_cell = Candidates(pixels, scores, key.class_names)
decoded = every_cell.best_class().above(settings.MIN_SCORE)
print(len(every_cell), "->", len(decoded))

# %% yolo-check
assert np.allclose(decoded.boxes, wanted.boxes[owned]), "decoding gives the true boxes back"
assert np.array_equal(decoded.labels, wanted.labels[owned])

object_count = len(wanted)
held = len(owned)
assert held < object_count
crowded_out = np.delete(wanted.boxes, owned, axis=0)

# %% detr-setup
from sketches import largest

from detcore.anchors import match_anchors, ssd_anchors

names = ["tuk-tuk", "car", "truck"]
vehicles = np.array([largest(key, name) for name in names])
labels = [key.class_names.index(name) for name in names]

taught = match_anchors(ssd_anchors(), to_fractions(vehicles, street.width, street.height))
anchors_taught = np.count_nonzero(taught >= 0)
assert anchors_taught > len(vehicles), "SSD teaches several anchors to answer for one object"

# The two candidates that fit each vehicle best, from left to right.
best_first = np.argsort(-iou(vehicles, guesses.boxes), axis=1, kind="stable")
closest = best_first[:, :2].ravel()
left_edges = guesses.boxes[closest, 0]
six = closest[np.argsort(left_edges, kind="stable")]
six_boxes = guesses.boxes[six]
six_scores = guesses.class_scores[six]

# %% detr-assign
from itertools import permutations

# One row for each guess, and one column for each vehicle.
cost = (1 - iou(six_boxes, vehicles)) + (1 - six_scores[:, labels])

pairings = list(permutations(range(len(cost)), len(vehicles)))
chosen = min(pairings, key=lambda rows: cost[rows, [0, 1, 2]].sum())
print(len(pairings), ["ABCDEF"[row] for row in chosen])

# %% detr-check
pairing_count = len(pairings)

chosen_boxes = six_boxes[list(chosen)]
fits = iou(chosen_boxes, vehicles).diagonal()
assert (fits >= settings.MATCH_IOU).all(), "each vehicle is given a guess that fits it"
