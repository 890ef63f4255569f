"""What chapter 13 computes, and what it claims about the results."""

# %% segment
import numpy as np

from detcore import samples
from detcore.boxes import Indices

small = samples.thumbnail("street-day")
rows, columns, _ = small.shape
colours = small.reshape(-1, 3).astype(int)

# Each pixel and its neighbour to the right, then each pixel and the one below.
number = np.arange(rows * columns).reshape(rows, columns)
first = np.r_[number[:, :-1].ravel(), number[:-1].ravel()]
second = np.r_[number[:, 1:].ravel(), number[1:].ravel()]
gaps = np.abs(colours[first] - colours[second]).sum(axis=1)
edges = sorted(np.column_stack([gaps, first, second]).tolist())

leader, size, roughest = list(range(number.size)), [1] * number.size, [0] * number.size


def patch_of(pixel: int) -> int:
    while leader[pixel] != pixel:
        leader[pixel] = leader[leader[pixel]]  # a short cut for next time
        pixel = leader[pixel]
    return pixel


# Join across an edge that is no rougher than either side already is. Then join the crumbs.
for smallest in (0, 10):
    for gap, one, other in edges:
        a, b = patch_of(one), patch_of(other)
        allowed = min(roughest[a] + 100 / size[a], roughest[b] + 100 / size[b])
        if a != b and (gap <= allowed or min(size[a], size[b]) < smallest):
            leader[b], size[a], roughest[a] = a, size[a] + size[b], gap

_, patches = np.unique([patch_of(pixel) for pixel in range(number.size)], return_inverse=True)
patch_count = int(patches.max()) + 1

shades = colours // 32 + [0, 8, 16]  # eight shades each of red, green and blue


class Region:
    """Some pixels, the share of each shade among them, and the box round them."""

    def __init__(self, pixels: Indices) -> None:
        self.pixels, self.size = pixels, len(pixels)
        self.shades = np.bincount(shades[pixels].ravel(), minlength=24) / (3 * self.size)
        y, x = np.divmod(pixels, columns)
        self.box = [x.min(), y.min(), x.max() + 1, y.max() + 1]


sides = np.sort(patches[np.column_stack([first, second])])
touching = sorted({(a, b) for a, b in sides.tolist() if a != b})


# %% merge
def likeness(a: Region, b: Region) -> float:
    same_colour = np.minimum(a.shades, b.shades).sum()
    both_small = 1 - (a.size + b.size) / number.size
    around = np.maximum(a.box, b.box)[2:] - np.minimum(a.box, b.box)[:2]
    snug = 1 - (around.prod() - a.size - b.size) / number.size
    return round(float(same_colour + both_small + snug), 9)


regions = [Region(np.flatnonzero(patches == patch)) for patch in range(patch_count)]
pairs = {(a, b): likeness(regions[a], regions[b]) for a, b in touching}
while pairs:
    a, b = max(pairs, key=lambda pair: pairs[pair])
    regions.append(Region(np.r_[regions[a].pixels, regions[b].pixels]))
    ended = [pair for pair in pairs if a in pair or b in pair]
    for pair in ended:
        del pairs[pair]
    for other in sorted({side for pair in ended for side in pair} - {a, b}):
        pairs[other, len(regions) - 1] = likeness(regions[other], regions[-1])

print(patch_count, "->", len(regions))

# %% search-check
import settings

from detcore import iou

street = samples.picture("street-day")
key = samples.answer_key("street-day")
objects = key.boxes[~key.crowd]

shrink = street.width // columns
searched = np.array([region.box for region in regions]) * shrink
searched_count = len(searched)

# Only the objects that are still a few pixels across in the small copy.
least_side = 6
visible = objects[(objects[:, 2:] - objects[:, :2]).min(axis=1) >= least_side * shrink]
visible_count = len(visible)
search_fits = iou(visible, searched)
search_covers = int((search_fits.max(axis=1) >= settings.MATCH_IOU).sum())
assert 0 < search_covers < searched_count / 20, "it covers some objects, among many useless boxes"

# %% propose
from detcore.boxes import to_pixels

said = samples.outputs("street-day", "street-rcnn")
objectness = said["objectness"]  # (rows, columns, anchors in a cell)
proposals = to_pixels(said["proposals"], street.width, street.height)  # best first
print(objectness.size, "->", len(proposals))

# %% propose-check
anchor_count, anchors_in_cell = objectness.size, objectness.shape[2]
proposal_count = len(proposals)
shown_count = 40
network_covers = int(
    (iou(visible, proposals[:shown_count]).max(axis=1) >= settings.MATCH_IOU).sum()
)
assert network_covers >= search_covers, "a few learnt proposals do as well as all the searched ones"

# %% recall
STREETS = ["street-day", "street-jam", "street-dusk", "street-night", "street-rain", "street-wide"]

needed = []  # for each object: how far down the list its first proposal is
for name in STREETS:
    truth = samples.answer_key(name)
    listed = to_pixels(
        samples.outputs(name, "street-rcnn")["proposals"], street.width, street.height
    )
    for fits in iou(truth.boxes[~truth.crowd], listed) >= settings.MATCH_IOU:
        needed.append(fits.argmax() + 1 if fits.any() else np.inf)

budgets = np.arange(1, 301)
recalls = (np.array(needed) <= budgets[:, None]).mean(axis=1)

# %% recall-check
street_count, object_count = len(STREETS), len(needed)
few, some = 10, 100
few_recall, some_recall, full_recall = recalls[few - 1], recalls[some - 1], recalls[-1]
assert full_recall - some_recall < some_recall - few_recall, "the later proposals add less"

# %% try
from detcore.detections import Candidates
from detcore.detectors import select
from detcore.evaluation import Matching, match

answers = samples.candidates("street-day", "street-rcnn")  # one for each proposal
card = samples.card("street-rcnn")


def judged(budget: int) -> Matching:
    boxes, scores = answers.boxes[:budget], answers.class_scores[:budget]
    kept = Candidates(boxes, scores, answers.class_names)
    found = select(card, kept, street.width, street.height)
    return match(key, found, match_iou=settings.MATCH_IOU)


budget = 5  # how many proposals the second stage may look at
print(judged(budget).counts().tp, "/", len(objects))

# %% try-check
starved, fed, final = judged(5).counts(), judged(100).counts(), judged(300).counts()
assert starved.tp <= 5 < fed.tp and final.tp - fed.tp < fed.tp / 3, "the later proposals add less"

# %% cut
from detcore.boxes import Floats

BINS = 7


def roi_pool(sheet: Floats, box: Floats) -> Floats:
    """The box is rounded to whole cells, and each bin keeps its largest."""
    x1, y1, x2, y2 = np.rint(box).astype(int)
    xs, ys = np.linspace(x1, x2, BINS + 1), np.linspace(y1, y2, BINS + 1)
    across = [slice(int(xs[i]), int(np.ceil(xs[i + 1]))) for i in range(BINS)]
    down = [slice(int(ys[i]), int(np.ceil(ys[i + 1]))) for i in range(BINS)]
    return np.array([[sheet[y, x].max() for x in across] for y in down])


def roi_align(sheet: Floats, box: Floats) -> Floats:
    """Nothing is rounded. Each bin is the mean of 2 × 2 points between cells."""
    steps = (np.arange(2 * BINS) + 0.5) / (2 * BINS)
    xs = box[0] + steps * (box[2] - box[0]) - 0.5  # a cell's value is at its centre
    ys = box[1] + steps * (box[3] - box[1]) - 0.5
    along = np.array([np.interp(xs, np.arange(len(row)), row) for row in sheet])
    points = np.array([np.interp(ys, np.arange(len(one)), one) for one in along.T])
    return np.asarray(points.T.reshape(BINS, 2, BINS, 2).mean(axis=(1, 3)))


# %% cut-check
from sketches import largest

features = said["features"]  # (channels, rows, columns)
channel_count, map_rows, map_columns = features.shape
cell_side = street.width // map_columns

# The first proposal that fits the tuk-tuk, and the channel that varies most inside it.
tuk_tuk = largest(key, "tuk-tuk")
its_row = int((iou(tuk_tuk, proposals)[0] >= settings.MATCH_IOU).argmax())
region = proposals[its_row] / cell_side
channel = int(np.argmax([round(roi_align(one, region).std(), 6) for one in features]))
sheet = features[channel]

# Slide the region to the right, a pixel at a time, and see how far each answer moves.
slides = np.arange(2 * cell_side + 1)
slid = [region + np.array([1, 0, 1, 0]) * slide / cell_side for slide in slides]
pooled = np.array([roi_pool(sheet, box) for box in slid])
aligned = np.array([roi_align(sheet, box) for box in slid])
pool_answers = len(np.unique(pooled, axis=0))
align_answers = len(np.unique(aligned, axis=0))
slide_count = len(slides)
assert pool_answers < slide_count / 4 and align_answers == slide_count, "only RoIAlign sees each"

# %% refine
from detcore.boxes import paired_iou

fits = iou(proposals, objects)
owners, on_object = fits.argmax(axis=1), fits.max(axis=1) >= settings.MATCH_IOU

iou_before = fits.max(axis=1)[on_object].mean()
iou_after = paired_iou(answers.boxes, objects[owners])[on_object].mean()
print(f"{iou_before:.2f} -> {iou_after:.2f}")

# %% refine-check
assert iou_after > iou_before + 0.03, "the second stage tightens the boxes"

# Of the proposals on the tuk-tuk, the one that fits it worst.
its_fits = iou(tuk_tuk, proposals)[0]
loose_row = int(np.where(its_fits >= settings.MATCH_IOU, its_fits, 1).argmin())
assert iou(tuk_tuk, answers.boxes[loose_row])[0, 0] > its_fits[loose_row]

on_object_count = int(on_object.sum())
stray_count = proposal_count - on_object_count
is_background = answers.class_scores.sum(axis=1) < 0.5
strays_refused = int((is_background & ~on_object).sum())
assert strays_refused > stray_count / 2, "it turns most stray proposals down"

matching = judged(proposal_count)
ssd_answers = samples.detections("street-day", "street", settings.MIN_SCORE)
ssd = match(key, ssd_answers, match_iou=settings.MATCH_IOU).counts()
assert final.tp > ssd.tp
