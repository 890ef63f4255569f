"""The numbers and claims of chapter 6."""

# %% candidates
from detcore import samples

candidates = samples.candidates("astronaut")
guesses, classes = candidates.class_scores.shape
print(candidates.boxes.shape)
print(candidates.class_scores.shape)

# %% strongest
import numpy as np

from detcore.figures import class_name

strongest = candidates.class_scores.max(axis=1).argmax()
its_scores = candidates.class_scores[strongest]
top_score = its_scores.max()

top_classes = np.argsort(-its_scores, kind="stable")[:6]  # best first
top_name = class_name(candidates.class_names[top_classes[0]])  # in the reader's language

sums = candidates.class_scores.sum(axis=1)
least_sum = sums.min()
most_sum = sums.max()
assert least_sum < 0.9 and most_sum > 1.1, "the scores need not add up to one"

# %% floor
import settings

best = candidates.best_class()
passing = best.above(settings.MIN_SCORE)
print(len(best), "->", len(passing))

# %% dropped
passed = len(passing)
dropped = len(best) - passed
assert dropped > 0.9 * guesses, "nearly all candidates are background"

# %% ten-lines
from detcore import iou
from detcore.boxes import Floats


def plain_nms(boxes: Floats, scores: Floats) -> list[int]:
    waiting = np.argsort(-scores, kind="stable")  # best first
    kept = []
    while len(waiting):
        winner, others = waiting[0], waiting[1:]
        kept.append(int(winner))
        overlap = iou(boxes[winner], boxes[others])[0]
        waiting = others[overlap <= settings.IOU_LIMIT]
    return kept


survivors = passing.take(plain_nms(passing.boxes, passing.scores))
print(survivors.names, survivors.scores.round(2))

# %% trace
from detcore import nms_trace

# A trace records which winner suppressed each box.
trace = nms_trace(passing.boxes, passing.scores, iou_limit=settings.IOU_LIMIT)
assert trace.kept.tolist() == plain_nms(passing.boxes, passing.scores)

first_winner = trace.kept[0]
first_removed = len(trace.removed_by(first_winner))

# %% survivors
from detcore import nms

kept = len(survivors)
assert survivors.names[0] == "Person"
assert "Bottle" in survivors.names, "the model shuttle is taken for a bottle"

# NMS first and the minimum score second leaves the same boxes.
nms_first = best.take(nms(best.boxes, best.scores, iou_limit=settings.IOU_LIMIT))
assert np.array_equal(nms_first.above(settings.MIN_SCORE).boxes, survivors.boxes)

# %% two-pairs
bus = [20, 30, 220, 110]
front_of_bus = [24, 34, 90, 108]
nested_iou = iou(bus, front_of_bus).item()
buses_left = nms([bus, front_of_bus], [0.9, 0.6], iou_limit=settings.IOU_LIMIT)
assert len(buses_left) == 2, "the duplicate survives"

near_car = [60, 45, 180, 115]
far_car = [75, 35, 190, 102]
neighbour_iou = iou(near_car, far_car).item()
cars_left = nms([near_car, far_car], [0.9, 0.8], iou_limit=settings.IOU_LIMIT)
assert len(cars_left) == 1, "a real car is lost"

# %% try-limits
from detcore.evaluation import Mistakes, match

jam = samples.candidates("street-jam").best_class().above(settings.MIN_SCORE)
key = samples.answer_key("street-jam")
in_jam = jam.take(nms(jam.boxes, jam.scores, iou_limit=settings.IOU_LIMIT))

limits = [0.1, 0.3, 0.5, 0.7, 0.9]
boxes_left = []
duplicates = []
misses = []
for limit in limits:
    answer = jam.take(nms(jam.boxes, jam.scores, iou_limit=limit))
    matching = match(key, answer, match_iou=settings.MATCH_IOU)
    tally = Mistakes(matching).tally(0)  # whatever the score
    boxes_left.append(len(answer))
    duplicates.append(tally["duplicate"])
    misses.append(tally["missed"])

lost_neighbours = misses[0] - misses[-1]
assert lost_neighbours > 1, "a low limit loses neighbours"

most_duplicates = duplicates[-1]
assert most_duplicates > duplicates[0] + 1, "a high limit leaves duplicates"

# np.ptp is the largest value less the smallest.
assert np.ptp(misses[1:-1]) + np.ptp(duplicates[1:-1]) <= 3, "the middle limits differ little"
never_found = min(misses)

# %% per-class
one_vehicle = [[10, 10, 110, 60], [11, 10, 111, 61], [10, 11, 109, 60]]
its_names = ["car", "truck", "bus"]
doubts = [0.62, 0.57, 0.44]

print(nms(one_vehicle, doubts, iou_limit=settings.IOU_LIMIT))
print(nms(one_vehicle, doubts, iou_limit=settings.IOU_LIMIT, labels=its_names))

# %% soft
from detcore import soft_nms

scores = [0.9, 0.8]
_, lowered = soft_nms([near_car, far_car], scores, iou_limit=settings.IOU_LIMIT)
print(lowered.round(2))
assert 0 < lowered[1] < scores[1]
