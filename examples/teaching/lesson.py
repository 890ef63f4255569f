"""What chapter 11 computes, and what it claims about the results."""

# %% count-weights
from detcore import samples

graph = samples.graph("street")
backbone = ("stages.0.", "stages.1.")
frozen_layers = [layer for layer in graph.layers if layer.name.startswith("frozen")]
tuned_layers = [layer for layer in graph.layers if layer.name.startswith(backbone)]

frozen = sum(layer.weights for layer in frozen_layers)
tuned = sum(layer.weights for layer in tuned_layers)
new = graph.weights - frozen - tuned
assert 0 < frozen < new < tuned, "most of the weights are borrowed"
borrowed_share = (frozen + tuned) / graph.weights

frozen_share = frozen / graph.weights
frozen_work = sum(layer.multiply_adds for layer in frozen_layers)
frozen_work_share = frozen_work / graph.multiply_adds
assert frozen_work_share > 10 * frozen_share

# %% targets
import numpy as np

from detcore.anchors import encode, match_anchors, ssd_anchors
from detcore.boxes import to_fractions

street = samples.picture("street-day")
key = samples.answer_key("street-day")
boxes = to_fractions(key.boxes, street.width, street.height)
anchors = ssd_anchors()

owner = match_anchors(anchors, boxes[~key.crowd])  # an object, or -1
positive = owner >= 0
on_hidden = match_anchors(anchors, boxes[key.crowd]) >= 0
negative = ~positive & ~on_hidden

objects = np.flatnonzero(~key.crowd)[owner[positive]]
wanted_offsets = encode(boxes[objects], anchors[positive])
wanted_scores = np.zeros((len(anchors), len(key.class_names)))
wanted_scores[positive, key.labels[objects]] = 1
print(f"positive {positive.sum()}, negative {negative.sum()}")

# %% count-targets
from detcore.boxes import to_pixels

anchor_count = len(anchors)
positives = positive.sum()
negatives = negative.sum()
ignored = anchor_count - positives - negatives

# How often a network that always said "nothing here" would be right.
lazy_share = negatives / (positives + negatives)
assert lazy_share > 0.9

drawn_anchors = to_pixels(anchors, street.width, street.height)

# %% penalties
from detcore.boxes import Floats


def smooth_l1(error: Floats) -> Floats:
    size = np.abs(error)
    return np.where(size < 1, size**2 / 2, size - 0.5)


def cross_entropy(score: Floats, wanted: Floats) -> Floats:
    return -np.log(np.where(wanted == 1, score, 1 - score))


# %% mine
NEGATIVES_PER_POSITIVE = 3

scores = samples.candidates("street-day").class_scores
errors = cross_entropy(scores, wanted_scores).sum(axis=1)  # by anchor

worst_first = np.argsort(-errors.round(9), kind="stable")
only_negatives = worst_first[negative[worst_first]]
hard = only_negatives[: NEGATIVES_PER_POSITIVE * positive.sum()]
print(len(only_negatives), "->", len(hard))

# %% hard-negatives
from detcore import iou

hard_portion = len(hard) / negatives
hard_share = errors[hard].sum() / errors[negative].sum()
assert hard_share > 2 * hard_portion, "a few negatives hold far more than their share of the loss"

hardest = hard[:10]
hardest_scores = scores[hardest].max(axis=1)
touching = iou(anchors[hardest], boxes).max(axis=1) > 0
assert touching.sum() > 5, "most touch an object"

# %% loss
offsets = samples.encodings("street-day")[positive]
box_loss = smooth_l1(offsets - wanted_offsets).sum() / positives
score_loss = (errors[positive].sum() + errors[hard].sum()) / positives
print(f"{box_loss:.2f} + {score_loss:.2f}")

# %% descent
from sketches import largest

from detcore.anchors import decode

tuk_tuk = largest(key, "tuk-tuk")
start = drawn_anchors[iou(tuk_tuk, drawn_anchors).round(9).argmax()]
goal = encode(tuk_tuk, start)[0]


def descend(rate: float) -> list[float]:
    guess, fits = np.zeros(4), []  # four offsets, all zero at first
    for _ in range(9):
        fits.append(iou(decode(guess, start), tuk_tuk)[0, 0])
        slope = np.clip(guess - goal, -1, 1)  # of smooth L1
        guess = guess - rate * slope  # a step downhill
    return fits


# %% try
rate = 0.5
print(*(f"{fit:.2f}" for fit in descend(rate)))

# %% try-check
steady = descend(0.5)
first_fit = steady[0]
steady_fit = steady[-1]
assert steady_fit > 0.98, "a good stride arrives"

timid_fit = descend(0.02)[-1]
assert first_fit < timid_fit < 0.9, "a short stride is still on its way"

wild = descend(4)
assert max(wild) < 0.9 and min(wild) < first_fit, "a long stride leaps across the valley"

# %% history
history = samples.training_curve()
steps = int(history.step[-1])
pictures_seen = int(history.pictures[-1])
batch_size = pictures_seen // steps
assert history.box_loss[-1] <= history.box_loss[0]
assert history.score_loss[-1] <= history.score_loss[0]

first_step = int(history.step[0])
first_ap50 = history.validation_ap50[0]
last_ap50 = history.validation_ap50[-1]
assert last_ap50 >= first_ap50
assert last_ap50 > history.validation_ap50.max() - 0.01, "no sign of overfitting"

# %% photo-on-scenes
import settings

from detcore.evaluation import curve, match

SHARED_CLASSES = ["car", "person"]
visitor = samples.survey("photo")
scenes = len(visitor.seeds)
local = samples.survey("street", count=scenes)


def class_aps(survey: samples.Survey) -> dict[str, float]:
    # The same floor for both, so that neither curve is cut shorter.
    found = survey.detections.take(survey.detections.scores >= visitor.min_score)
    matching = match(survey.truth, found, match_iou=settings.MATCH_IOU)
    return {
        name: curve(matching, name).average_precision("101-point") or 0 for name in SHARED_CLASSES
    }


ap50 = {"street": class_aps(local), "photo": class_aps(visitor)}
assert all(ap50["street"][name] > ap50["photo"][name] for name in SHARED_CLASSES)
assert visitor.detections.set_aside["Vehicle"] > scenes, "photo often answers Vehicle"

# %% street-on-a-photo
from detcore.figures import class_name

said = {
    model: samples.detections("astronaut", model, settings.MIN_SCORE)
    for model in ("photo", "street")
}
portrait = said["photo"].take(0)
assert portrait.names == ["Person"]

same_place = iou(portrait.boxes, said["street"].boxes)[0] >= settings.MATCH_IOU
assert "person" not in said["street"].take(same_place).names, "street does not find her"

surest = said["street"].take(int(said["street"].scores.argmax()))
wild_class = class_name(surest.names[0])
wild_score = surest.scores[0]
assert surest.names != ["person"] and wild_score > 0.5, "it is sure of a vehicle that is not there"
