"""The numbers and claims of chapter 4."""

# %% nearest-anchor
from sketches import largest

from detcore import iou, samples, ssd_anchors
from detcore.boxes import to_fractions

street = samples.picture("street-day")
key = samples.answer_key("street-day")
side = samples.graph("photo").input_size[0]

# Anchors are fractions of the picture, so the object must be too.
anchors = ssd_anchors()
tuk_tuk = to_fractions(largest(key, "tuk-tuk"), street.width, street.height)[0]

overlaps = iou(tuk_tuk, anchors).round(9)  # rounded, so that a tie ends the same everywhere
nearest = overlaps.argmax()
anchor = anchors[nearest]

# %% scale-and-ratio
from detcore.anchors import anchor_size
from detcore.boxes import convert

by_ratio = {}
for ratio in (0.5, 1, 2):
    small = [0.5, 0.5, *anchor_size(0.3, ratio)]  # in the middle of the picture
    big = [0.5, 0.5, *anchor_size(0.6, ratio)]
    by_ratio[ratio] = convert([small, big], "cxcywh", "xyxy")

# %% wide-picture
from math import sqrt

s, r = 0.2, 2
wide, high = 1920, 1080

w, h = wide * s * sqrt(r), high * s / sqrt(r)
stretched = w / h
print(round(stretched, 2))

w, h = anchor_size(s, r, wide, high)
print(round(w / h, 2))

# %% wide-picture-check
import numpy as np

assert np.isclose(stretched, r * wide / high), "the picture's own shape creeps in"
assert np.isclose(w / h, r), "anchor_size keeps the ratio true"

# %% count
from detcore.anchors import GRIDS, anchor_shapes

total = 0
for level, n in enumerate(GRIDS):
    shapes = len(anchor_shapes(level))
    total += n * n * shapes
    print(f"{n:2} × {n:2} × {shapes} = {n * n * shapes:4}")
print(total)

# %% cells
from detcore.anchors import grid_anchors

assert len(anchors) == total

pixels = side * side
cells = sum(n * n for n in GRIDS)
finest = GRIDS[0]
finest_share = len(grid_anchors(0)) / total

# %% match
import settings

from detcore.anchors import match_anchors

objects = key.boxes[~key.crowd]
truth = to_fractions(objects, street.width, street.height)
owner = match_anchors(anchors, truth, settings.MATCH_IOU)
matched, background = (owner >= 0).sum(), (owner < 0).sum()
print(matched, "+", background, "=", len(anchors))

# %% background
object_count = len(truth)
owners = set(owner[owner >= 0].tolist())
assert owners == set(range(object_count)), "every object has an anchor"

background_share = background / total
assert background_share > 0.9

# %% fit-by-size
from detcore.boxes import area

best_fit = iou(truth, anchors).max(axis=1)
well_fitted = (best_fit >= settings.MATCH_IOU).sum()
assert well_fitted < object_count / 2

# A box's size is the side of a square with the same area, in the squeezed picture's pixels.
smallest_anchor = np.sqrt(area(anchors).min()) * side
object_sizes = np.sqrt(area(truth)) * side
assert np.median(object_sizes) < smallest_anchor, "most objects are smaller than any anchor"

smallest_first = np.argsort(area(truth), kind="stable")
thirds = np.array_split(best_fit[smallest_first], 3)
typical = [float(np.median(third)) for third in thirds]
assert typical == sorted(typical), "larger objects fit better"

# %% encode
from math import log

ax, ay, aw, ah = convert(anchor, "xyxy", "cxcywh")[0]
bx, by, bw, bh = convert(tuk_tuk, "xyxy", "cxcywh")[0]

tx, ty = 10 * (bx - ax) / aw, 10 * (by - ay) / ah
tw, th = 5 * log(bw / aw), 5 * log(bh / ah)
ideal = np.array([ty, tx, th, tw])  # the network's order
print(ideal.round(2))

# %% decode
from detcore.anchors import decode

predicted = samples.encodings("street-day")[nearest]
answer = decode(predicted, anchor)
print(predicted.round(2))

# %% improvement
from detcore.anchors import encode

assert np.allclose(encode(tuk_tuk, anchor), ideal), "the library gives the same offsets"
assert np.allclose(decode(ideal, anchor), tuk_tuk), "decoding undoes encoding"

width_kept = bw / aw
height_kept = bh / ah
assert tw < 0 and th < 0, "the anchor must shrink both ways"

only_moved = decode(predicted * [1, 1, 0, 0], anchor)  # without the two offsets for size
iou_before = iou(anchor, tuk_tuk).item()
iou_moved = iou(only_moved, tuk_tuk).item()
iou_after = iou(answer, tuk_tuk).item()
assert iou_after > iou_before, "the detector's offsets improve on the anchor"
