"""What chapter 9 computes, and what it claims about the results."""

# %% shy-twin
from dataclasses import replace

import settings

from detcore import samples
from detcore.evaluation import match

survey = samples.survey("street")
truth = survey.truth
bold = survey.detections
shy = replace(bold, scores=bold.scores / 2)  # same boxes, same order

bold_matching = match(truth, bold, match_iou=settings.MATCH_IOU)
shy_matching = match(truth, shy, match_iou=settings.MATCH_IOU)
bold_recall = bold_matching.counts(settings.MIN_SCORE).recall
shy_recall = shy_matching.counts(settings.MIN_SCORE).recall
assert bold_recall and shy_recall and shy_recall < bold_recall
assert shy_matching.counts(settings.MIN_SCORE / 2).recall == bold_recall

# %% dozen
import numpy as np

CARS = 8
hits = np.array([1, 0, 1, 1, 1, 0, 0, 1, 0, 1, 0, 0])  # 1 is correct

found = hits.cumsum()
shown = np.arange(1, len(hits) + 1)
precision = found / shown
recall = found / CARS
print(f"{precision[-1]:.3f} {recall[-1]:.3f}")  # after the last box

# %% never-found
never_found = CARS - hits.sum()

# %% area
# The best precision from each row down to the last.
envelope = np.maximum.accumulate(precision[::-1])[::-1]

heights = envelope[hits == 1]  # one strip for each correct box
ap = heights.sum() / CARS  # each strip is 1 / CARS wide
print(heights.round(3).tolist(), f"AP {ap:.3f}")

# %% try
from detcore.evaluation import Curve

order = "YNYYYNNYNYNN"  # best score first; Y is correct
mine = Curve.from_hits([mark == "Y" for mark in order], objects=CARS)
print(f"AP {mine.average_precision():.3f}")


# %% try-check
def ap_of(marks: str) -> float:
    correct = [mark == "Y" for mark in marks]
    return Curve.from_hits(correct, objects=CARS).average_precision() or 0


assert np.isclose(ap_of(order + "NNNNN"), ap), "false alarms at the bottom cost nothing"

wrong_on_top = ap_of("N" + order)
assert wrong_on_top < ap

correct_first = "".join(sorted(order, reverse=True))
sorted_ap = ap_of(correct_first)
assert sorted_ap == recall[-1], "perfect order leaves only the cars that were never found"

# %% methods
from detcore.evaluation import METHODS

dozen = Curve.from_hits(hits == 1, objects=CARS)
for method in METHODS:
    print(f"{method:10} {dozen.average_precision(method):.3f}")

# %% methods-check
areas = [dozen.average_precision(method) or 0 for method in METHODS]
least_area = min(areas)
most_area = max(areas)
assert np.isclose(dozen.average_precision("all-point") or 0, ap)
assert len({round(area, 3) for area in areas}) == len(METHODS), "no two rules agree"

# %% classes
from detcore.evaluation import curve

class_aps = {
    name: curve(bold_matching, name).average_precision("101-point") or 0
    for name in truth.class_names
}
mean_ap = sum(class_aps.values()) / len(class_aps)
print(f"mAP {mean_ap:.3f}")

# %% best-and-worst
from detcore.figures import class_name

scenes = len(survey.seeds)
ranking = sorted(class_aps, key=lambda name: class_aps[name], reverse=True)

best_class = class_name(ranking[0])
best_ap = class_aps[ranking[0]]
best_curve = curve(bold_matching, ranking[0])

worst_class = class_name(ranking[-1])
worst_ap = class_aps[ranking[-1]]
worst_curve = curve(bold_matching, ranking[-1])

for name in ranking:
    shy_ap = curve(shy_matching, name).average_precision("101-point")
    assert shy_ap == class_aps[name], "halving the scores changes no AP"

# %% coco
from detcore import evaluate

summary = evaluate(truth, bold).summary
print(f"AP {summary['AP']:.3f}  AP50 {summary['AP50']:.3f}")

# %% coco-check
loose_ap = summary["AP50"] or 0
assert (summary["AP"] or 0) < loose_ap and (summary["AP75"] or 0) < loose_ap
assert (summary["APs"] or 0) < (summary["APl"] or 0) / 2, "small objects do far worse"

# %% five-rules
voc_ap = evaluate(truth, bold, protocol="voc").summary["AP"]
voc07_ap = evaluate(truth, bold, protocol="voc07").summary["AP"]

trimmed = bold.take(bold.scores >= settings.MIN_SCORE)
trimmed_ap50 = evaluate(truth, trimmed).summary["AP50"]
assert (trimmed_ap50 or 0) < loose_ap, "dropping low scores cuts the curve short"

five_maps = [summary["AP"], summary["AP50"], voc_ap, voc07_ap, trimmed_ap50]
lowest = min(value or 0 for value in five_maps)
highest = max(value or 0 for value in five_maps)
