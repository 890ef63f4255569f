"""The numbers and claims of chapter 7."""

# %% corner
from detcore import samples

street = samples.picture("street-day")
whole_key = samples.answer_key("street-day")

# Keep the objects that lie wholly inside one corner of the street.
corner = [676, 120, 1136, 610]
starts_inside = (whole_key.boxes[:, :2] >= corner[:2]).all(axis=1)
ends_inside = (whole_key.boxes[:, 2:] <= corner[2:]).all(axis=1)
key = whole_key.take(starts_inside & ends_inside)
object_count = len(key)

# %% made-up
import numpy as np

from detcore.detections import Detections

made_up = [
    ("car", 0.92, [720, 402, 882, 518]),
    ("truck", 0.81, [905, 338, 1064, 490]),
    ("car", 0.66, [682, 392, 806, 512]),
    ("person", 0.54, [702, 304, 736, 360]),
    ("person", 0.43, [810, 146, 850, 284]),
]
answers = Detections(
    np.array([box for _, _, box in made_up], dtype=np.float64),
    np.array([score for _, score, _ in made_up]),
    np.array([key.class_names.index(name) for name, _, _ in made_up]),
    key.class_names,
)
answer_count = len(answers)
assert answer_count == object_count, "a count alone finds no fault"

# %% claim
import settings

from detcore import iou


def judge(answers: Detections, match_iou: float) -> list[bool]:
    free = np.ones(len(key), dtype=bool)  # nothing is claimed yet
    correct = [False] * len(answers)
    for row in np.argsort(-answers.scores, kind="stable"):  # best first
        allowed = free & (key.labels == answers.labels[row])
        overlap = iou(answers.boxes[row], key.boxes)[0] * allowed
        if overlap.max() >= match_iou:
            free[overlap.argmax()] = False
            correct[row] = True
    return correct


print(judge(answers, settings.MATCH_IOU))

# %% closer-look
from detcore import nms
from detcore.evaluation import Mistakes, Verdict, match

matching = match(key, answers, match_iou=settings.MATCH_IOU)
assert matching.correct.tolist() == judge(answers, settings.MATCH_IOU)
counts = matching.counts()

unfound = key.take(matching.missed()).names
assert sorted(unfound) == ["motorcycle", "person", "person", "truck"]

mistakes = Mistakes(matching)
overlaps = mistakes.iou
verdicts = [Verdict(number) for number in mistakes.verdicts.tolist()]
assert verdicts == list(Verdict)[:5], "one of each, in the order that the page explains them"

between_cars = iou(answers.boxes[0], answers.boxes[2]).item()  # A and C
after_nms = nms(answers.boxes, answers.scores, iou_limit=settings.IOU_LIMIT)
assert len(after_nms) == answer_count, "NMS lets the duplicate through"

# %% try
match_iou = settings.MATCH_IOU
marks = judge(answers, match_iou)
for letter, is_right in zip("ABCDE", marks, strict=True):
    print(letter, "✓" if is_right else "✕")

# %% try-check
assert judge(answers, 0.4) == [True, True, False, False, False]
assert not any(judge(answers, 0.8))
assert judge(answers, 0.01) == judge(answers, 0.4), "no leniency saves C, D or E"

# %% real
found = samples.detections("street-day", min_score=settings.MIN_SCORE)
real = match(whole_key, found, match_iou=settings.MATCH_IOU)
here = real.counts()
print(f"tp {here.tp}  fp {here.fp}  fn {here.fn}")

# %% ignored
hidden_count = np.count_nonzero(whole_key.crowd)
most_seen = whole_key.visible[whole_key.crowd].max()
assert here.tp + here.fn == len(whole_key) - hidden_count

# %% many-scenes
from detcore.evaluation.mistakes import NEARBY_IOU, WORDING
from detcore.wording import t

near = NEARBY_IOU  # the line between "sloppy" and "nothing there"

survey = samples.survey("street")
scenes = len(survey.seeds)
everywhere = match(survey.truth, survey.detections, match_iou=settings.MATCH_IOU)
total = everywhere.counts(settings.MIN_SCORE)
kinds = Mistakes(everywhere).tally(settings.MIN_SCORE)
assert sum(kinds.values()) == total.fp + total.fn, "each mistake is of exactly one kind"

false_alarm_kinds = ["sloppy", "duplicate", "wrong_class", "nothing_there"]
commonest_kind = max(false_alarm_kinds, key=lambda kind: kinds[kind])
commonest = t(WORDING[commonest_kind])  # in the reader's language
