"""The numbers and claims of chapter 3."""

# %% make-answers
import numpy as np
from sketches import largest

from detcore import samples

street = samples.picture("street-day")
key = samples.answer_key("street-day")
tuk_tuk = largest(key, "tuk-tuk")
answers = {
    "A": tuk_tuk + np.array([8, 6, 8, 6]),  # a little off
    "B": tuk_tuk + np.array([-70, -60, 70, 60]),  # huge
    "C": tuk_tuk + np.array([40, 48, -40, -48]),  # tiny
}

# %% obvious-measures
from sketches import shared_part

from detcore.boxes import area, convert

boxes = np.array(list(answers.values()))

true_centre = convert(tuk_tuk, "xyxy", "cxcywh")[0, :2]
centres = convert(boxes, "xyxy", "cxcywh")[:, :2]
distance = np.linalg.norm(centres - true_centre, axis=1)
assert distance.argmax() == 0, "by distance, the best answer comes last"

shared = np.array([area(shared_part(tuk_tuk, box)).sum() for box in boxes])
covered = shared / area(tuk_tuk)
assert covered.argmax() == 1, "the huge box covers the most"

on_target = shared / area(boxes)
assert on_target.argmax() == 2, "the tiny box is the most on target"

# %% by-hand
first: list[float] = [1, 1, 5, 4]
second: list[float] = [3, 2, 7, 5]
each_area = area(first).item()
assert area(second).item() == each_area

intersection = shared_part(first, second)
in_both = area(intersection).item()
in_either = each_area + each_area - in_both
by_hand = in_both / in_either


# %% plain
def plain_iou(a: list[float], b: list[float]) -> float:
    width = min(a[2], b[2]) - max(a[0], b[0])
    height = min(a[3], b[3]) - max(a[1], b[1])
    both = max(width, 0) * max(height, 0)
    area_a = (a[2] - a[0]) * (a[3] - a[1])
    area_b = (b[2] - b[0]) * (b[3] - b[1])
    either = area_a + area_b - both
    return both / either if either else 0.0


print(plain_iou([1, 1, 5, 4], [3, 2, 7, 5]))

# %% verdict
from detcore import iou

overlaps = iou([tuk_tuk], list(answers.values()))
print(overlaps.round(2))

# %% agrees
assert plain_iou(first, second) == by_hand
plain_overlaps = [plain_iou(tuk_tuk.tolist(), box.tolist()) for box in boxes]
assert np.allclose(plain_overlaps, overlaps)

iou_a, iou_b, iou_c = overlaps[0].tolist()
assert iou_a > 3 * max(iou_b, iou_c), "IoU picks the answer that we would"

# %% shifts
side = 52
square = [0, 0, side, side]
shifts = [0, 5, 13, 26, 52]
shifted = [[d, 0, side + d, side] for d in shifts]
by_shift = iou(square, shifted)[0]
print(by_shift.round(2))

# %% shifts-check
by_formula = [(side - shift) / (side + shift) for shift in shifts]
assert np.allclose(by_shift, by_formula)

# A slide of half the width leaves a third.
assert shifts[3] == side / 2
assert np.isclose(by_shift[3], 1 / 3)

# %% near-and-far
import settings

slip = 5
required = key.take(~key.crowd)  # leave out the mostly hidden
areas = area(required.boxes)

near = required.boxes[areas.argmax()]
near_iou = iou(near, near + slip).item()
assert required.names[areas.argmax()] == "truck"

far = required.boxes[areas.argmin()]
far_iou = iou(far, far + slip).item()
assert required.names[areas.argmin()] == "motorcycle"

assert far_iou < settings.MATCH_IOU < 0.9 < near_iou

# %% slip-them-all
from detcore.boxes import paired_iou

objects = len(required)
after_slip = paired_iou(required.boxes, required.boxes + slip)
is_wrong = after_slip < settings.MATCH_IOU
too_far = is_wrong.sum()

sizes = np.sqrt(areas)
assert sizes[is_wrong].max() < np.median(sizes), "every one of them is small"

# %% borderline
enough = settings.MATCH_IOU
x, y, width, height = convert(tuk_tuk, "xyxy", "cxcywh")[0]

slide = width * (1 - enough) / (1 + enough)  # the formula for a slide, turned round
to_the_side = [x + slide, y, width, height]

# With one box inside the other, IoU is the smaller area over the larger.
scale = np.sqrt(enough)
too_big = [x, y, width / scale, height / scale]
too_small = [x, y, width * scale, height * scale]
cut_off = height * (1 - enough)
only_the_top = [x, y - cut_off / 2, width, height - cut_off]

borderline = convert([to_the_side, too_big, too_small, only_the_top], "cxcywh", "xyxy")
assert np.allclose(iou(tuk_tuk, borderline), enough)
