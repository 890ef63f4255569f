"""What chapter 15 computes, and what it claims about the results."""

# %% attend
import numpy as np

from detcore.boxes import Floats


def attend(query: Floats, keys: Floats, values: Floats) -> tuple[Floats, Floats]:
    likeness = keys @ query / np.sqrt(len(query))
    shares = np.exp(likeness) / np.exp(likeness).sum()  # the softmax
    return shares, shares @ values


# Four cells. A key says [how wheel-like, how sky-like], and a value says [x, y].
keys = np.array([[0, 3], [3, 0], [3, 0], [0, 0]])
values = np.array([[50, 10], [20, 80], [60, 80], [90, 50]])

shares, answer = attend(np.array([2, 0]), keys, values)  # "where are the wheels?"
print(shares.round(3), answer.round())

# %% attend-check
wheels_share = shares[1:3].sum()
assert wheels_share > 0.95, "nearly all the attention goes to the wheels"
answer_x, answer_y = answer
assert abs(answer_x - 40) < 1, "the answer lies between them"

# %% queries
from detcore import samples

guesses = samples.candidates("football", "detr")  # a row for each query
best = guesses.best_class()
no_object = 1 - guesses.class_scores.sum(axis=1)

speaks = best.scores > no_object
print(len(guesses), "->", speaks.sum())

# %% queries-check
pitch = samples.picture("football")
query_count, speaking_count = len(guesses), int(speaks.sum())
assert speaking_count < query_count / 2, "most queries say that they have no object"

# %% looks
from sketches import share_inside

cats = samples.picture("cats")
attention = samples.outputs("cats", "detr")["attention"]  # (queries, rows, columns)
about_cats = samples.candidates("cats", "detr").best_class()
surest = np.argsort(-about_cats.scores, kind="stable")[:2]
assert about_cats.take(surest).names == ["cat", "cat"]

_, grid_rows, grid_columns = attention.shape
left, right = sorted(surest.tolist(), key=lambda query: about_cats.boxes[query, 0])
own_shares = [
    share_inside(attention[query], about_cats.boxes[query], cats.width, cats.height)
    for query in (left, right)
]
assert min(own_shares) > 0.6, "each query looks mostly at its own cat"

# %% greedy
from detcore.assignment import cheapest_pairs

# One row for each of two queries, and one column for each of two objects.
small_cost = np.array([[1, 2], [2, 9]])
rows, columns = cheapest_pairs(small_cost)
print(rows, columns, small_cost[rows, columns].sum())

# %% pair
from detcore import iou

key = samples.answer_key("football")
objects = key.take(~key.crowd)
labels = [guesses.class_names.index(name) for name in objects.names]

# One row for each query, and one column for each object.
misfit = 1 - iou(guesses.boxes, objects.boxes)
doubt = 1 - guesses.class_scores[:, labels]
cost = misfit + doubt
queries, owned = cheapest_pairs(cost.round(9))
print(cost.shape, "->", len(queries))

# %% pair-check
import math

import settings

greedy_total = int(small_cost[0, 0] + small_cost[1, 1])
best_total = int(small_cost[rows, columns].sum())
assert best_total < greedy_total

object_count = len(objects)
pairing_digits = len(str(math.perm(query_count, object_count)))
silenced_count = query_count - object_count

# Queries that fit an object well enough to count as correct, and are still taught to keep quiet.
fitting = iou(guesses.boxes, objects.boxes).max(axis=1) >= settings.MATCH_IOU
runners_up = np.setdiff1d(np.flatnonzero(fitting), queries)
runner_up_count = len(runners_up)
assert runner_up_count > 0

# %% duplicates
from detcore import evaluate
from detcore.evaluation import Verdict

raw = samples.coco_survey("detr-no-nms")
judged = evaluate(raw.truth, raw.detections)


def duplicates_at(min_score: float) -> tuple[int, int]:
    """Of the boxes at this score or above: the duplicates, and all."""
    shown = raw.detections.scores >= min_score
    verdicts = judged.mistakes.verdicts[shown]
    return int((verdicts == Verdict.DUPLICATE).sum()), len(verdicts)


print(*duplicates_at(0.5), sep=" / ")

# %% duplicates-check
from detcore import nms

photograph_count = len(raw.truth.pictures)
lenient, strict = 0.5, 0.9
lenient_duplicates, lenient_boxes = duplicates_at(lenient)
strict_duplicates, strict_boxes = duplicates_at(strict)
lenient_share, strict_share = lenient_duplicates / lenient_boxes, strict_duplicates / strict_boxes
assert 0 < strict_share < lenient_share < 0.2, "duplicates are few, and fewer among sure boxes"

# A one-stage detector before its NMS, for comparison.
dense = samples.candidates("street-day", "street-yolo").best_class().above(lenient)
dense_share = 1 - len(nms(dense.boxes, dense.scores, iou_limit=settings.IOU_LIMIT)) / len(dense)
assert dense_share > 0.5
