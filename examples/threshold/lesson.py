"""What chapter 8 computes, and what it claims about the results."""

# %% simulate
import settings
from simulation import simulate

from detcore.evaluation import match

truth, answers = simulate()
matching = match(truth, answers, match_iou=settings.MATCH_IOU)
now = matching.counts(settings.MIN_SCORE)
print(now.tp, now.fp, now.fn)

# %% totals
objects = len(truth)
answer_count = len(answers)

# %% shy-and-eager
shy = matching.counts(0.9)
assert shy.fp == 0 and shy.fn > shy.tp, "a high threshold makes no false alarm, and misses most"

eager = matching.counts(0.1)
assert eager.fp > now.fp and eager.tp >= now.tp

# %% by-hand
precision = now.tp / (now.tp + now.fp)
recall = now.tp / (now.tp + now.fn)
f1 = 2 * precision * recall / (precision + recall)
print(f"{precision:.2f} {recall:.2f} {f1:.2f}")

# %% every-tenth
from itertools import pairwise

from detcore.evaluation import Counts, Matching

assert precision == now.precision and recall == now.recall
wrong_share = 1 - precision


def at_every_tenth(results: Matching) -> list[Counts]:
    stops = [results.counts(tenths / 10) for tenths in range(1, 10)]
    for lower, higher in pairwise(stops):
        assert higher.tp <= lower.tp and higher.fp <= lower.fp, "raising it only takes answers away"
    return stops


simulated_stops = at_every_tenth(matching)

# %% wobble
from detcore.evaluation import Curve

# Three answers, best first: the top one is wrong, and the next two are right.
wobble = Curve.from_hits([False, True, True], objects=2).precision
assert wobble[2] > wobble[1], "dropping the lowest answer lowers precision"

# %% real
from detcore import samples

survey = samples.survey("street")
real = match(survey.truth, survey.detections, match_iou=settings.MATCH_IOU)
real_now = real.counts(settings.MIN_SCORE)
print(real_now.tp, real_now.fp, real_now.fn)

# %% real-sweep
scenes = len(survey.seeds)
real_stops = at_every_tenth(real)

levels = [hundredths / 100 for hundredths in range(5, 100)]
hundredth_stops = [real.counts(level) for level in levels]

sizes = real.by_size(settings.MIN_SCORE)
assert (sizes["small"].recall or 0) < (sizes["large"].recall or 0) - 0.2

strict = real.by_size(0.7)
small_kept = strict["small"].tp / sizes["small"].tp
large_kept = strict["large"].tp / sizes["large"].tp
assert small_kept < large_kept, "a higher threshold loses the small objects first"

# %% cost
from detcore.evaluation import lowest_cost

PRICE = 5
warning = lowest_cost(real.sweep(), miss=PRICE, false_alarm=1)
fines = lowest_cost(real.sweep(), miss=1, false_alarm=PRICE)
assert warning and fines and warning.min_score < fines.min_score
print(f"{warning.min_score:.2f} {fines.min_score:.2f}")


# %% cost-per-scene
def cost_of_warnings(counts: Counts) -> float:
    return (PRICE * counts.fn + counts.fp) / scenes


def cost_of_fines(counts: Counts) -> float:
    return (counts.fn + PRICE * counts.fp) / scenes


warning_costs = [cost_of_warnings(stop) for stop in hundredth_stops]
fines_costs = [cost_of_fines(stop) for stop in hundredth_stops]

# The threshold, and the cost, at the bottom of each curve.
cheapest = [
    (warning.min_score, cost_of_warnings(warning)),
    (fines.min_score, cost_of_fines(fines)),
]

lowest = hundredth_stops[0]
assert lowest.fn > lowest.objects / 4, "no threshold finds nearly everything"
