"""What chapter 14 computes, and what it claims about the results."""

# %% first-grid
import numpy as np

from detcore import samples

street = samples.picture("street-day")
truth = samples.survey("street-yolo").truth
wanted = truth.take(~truth.crowd)
centres = (wanted.boxes[:, :2] + wanted.boxes[:, 2:]) / 2


def share_with_a_cell(columns: int, rows: int) -> float:
    cells = centres * [columns, rows] // [street.width, street.height]
    taken = np.unique(np.column_stack([wanted.picture, cells]), axis=0)
    return len(taken) / len(wanted)  # one object for each cell that holds a centre


print(f"{share_with_a_cell(7, 7):.0%}")

# %% first-grid-check
scene_count = len(truth.pictures)
coarse_share = share_with_a_cell(7, 7)
assert coarse_share < 0.7, "a coarse grid has no room for many objects"

fine_rows, fine_columns = samples.outputs("street-day", "street-yolo")["grid_8"].shape[1:]
fine_share = share_with_a_cell(fine_columns, fine_rows)
assert fine_share > 0.9, "a fine grid has room for nearly all"

key = samples.answer_key("street-day")
objects = key.take(~key.crowd)

# %% head
from detcore.boxes import Floats, convert

said = samples.outputs("street-day", "street-yolo")
STRIDES = (32, 16, 8)


def cells_of(stride: int) -> Floats:
    """Each cell's centre x, centre y and stride, row by row."""
    y, x = np.indices(said[f"grid_{stride}"].shape[1:]).reshape(2, -1) + 0.5
    return np.column_stack([x * stride, y * stride, np.full_like(x, stride)])


cells = np.vstack([cells_of(stride) for stride in STRIDES])
grids = [said[f"grid_{stride}"] for stride in STRIDES]  # each (10, rows, columns)
numbers = np.vstack([one.reshape(10, -1).T for one in grids])

middles = cells[:, :2] + numbers[:, :2] * cells[:, 2:]  # moved, in cells
sizes = np.exp(numbers[:, 2:4]) * cells[:, 2:]  # stretched from one cell
boxes = convert(np.hstack([middles, sizes]), "cxcywh", "xyxy")
scores = 1 / (1 + np.exp(-numbers[:, 4:]))  # the sigmoid, for each class
print(boxes.shape, scores.shape)

# %% head-check
input_width, input_height = samples.card("street-yolo").input.size or (0, 0)
zoom = street.width / input_width  # from the network's pixels to the picture's
cell_count, class_count = scores.shape

graphs_own = samples.candidates("street-day", "street-yolo")
assert np.abs(scores - graphs_own.class_scores).max() < 0.01, "the graph decodes in the same way"
likely = scores.max(axis=1) > 0.1
assert np.abs(boxes * zoom - graphs_own.boxes)[likely].max() < 1, "and gives the same boxes"

# %% levels
import settings

from detcore import nms
from detcore.boxes import area

passing = np.flatnonzero(scores.max(axis=1) >= settings.MIN_SCORE)
kept = passing[nms(boxes[passing], scores[passing].max(axis=1), iou_limit=settings.IOU_LIMIT)]
kept_by = {stride: kept[cells[kept, 2] == stride] for stride in STRIDES}
kept_count, finest_kept = len(kept), len(kept_by[8])

sides = np.sqrt(area(boxes * zoom))
finest_side = float(np.median(sides[kept_by[8]]))
coarser_side = float(np.median(sides[np.r_[kept_by[16], kept_by[32]]]))
assert len(kept_by[32]) == 0
assert coarser_side > 2 * finest_side, "the coarser maps answer for the larger objects"

# %% assign
from detcore import iou
from detcore.boxes import Flags, Indices


def near(target: Floats) -> Flags:
    """The cells inside the box and near its centre. Even a tiny box has some."""
    centre, half = (target[:2] + target[2:]) / 2, (target[2:] - target[:2]) / 2
    reach = np.clip(half, cells[:, 2:], 2.5 * cells[:, 2:])
    return np.asarray((np.abs(cells[:, :2] - centre) < reach).all(axis=1))


def chosen(target: Floats, label: int) -> Indices:
    """The cells that are taught to answer for an object."""
    fits = iou(target, boxes)[0] * near(target)
    deserved = max(1, int(np.sort(fits)[-10:].sum()))  # good boxes earn more
    merit = scores[:, label] * fits**3
    return np.argsort(-merit.round(9), kind="stable")[:deserved]


# %% assign-check
from sketches import largest

tuk_tuk = largest(key, "tuk-tuk") / zoom
near_count = int(near(tuk_tuk).sum())
its_cells = chosen(tuk_tuk, key.class_names.index("tuk-tuk"))
chosen_count = len(its_cells)
assert 1 < chosen_count < near_count

targets = np.zeros_like(scores)
for box, label in zip(objects.boxes / zoom, objects.labels, strict=True):
    targets[chosen(box, label), label] = 1
positive_count, score_count = int(targets.sum()), targets.size
assert positive_count < score_count / 100

# %% focal
gamma = 2


def loss(score: Floats, target: Floats, gamma: float) -> Floats:
    right = np.where(target == 1, score, 1 - score)  # 1 is perfect
    return np.asarray(-np.log(right) * (1 - right) ** gamma)


def easy_share(score: Floats, gamma: float) -> float:
    """How much of the loss comes from background that already scores low."""
    losses = loss(score, targets, gamma)
    return float(losses[(targets == 0) & (score < 0.1)].sum() / losses.sum())


print(f"{easy_share(scores, gamma):.1%}")

# %% focal-check
first_score = 0.01  # what training starts every score at
untrained = np.full_like(scores, first_score)
plain_at_first, focal_at_first = easy_share(untrained, 0), easy_share(untrained, 2)
plain_share, half_share, focal_share = (easy_share(scores, power) for power in (0, 0.5, 2))
assert focal_at_first < plain_at_first / 10 and focal_share < half_share < plain_share

# %% buys
runs = samples.experiments()
SHORT = "--steps 500 --scenes 400"
everything = runs[f"street-yolo {SHORT}"]
again = runs[f"street-yolo {SHORT} --seed 1"]
no_fine_map = runs[f"street-yolo {SHORT} --finest-stride 16"]
no_top_down = runs[f"street-yolo {SHORT} --no-pyramid"]
no_focal = runs[f"street-yolo {SHORT} --gamma 0"]

luck = abs(everything["ap50_small"] - again["ap50_small"])
lesser = no_fine_map, no_focal, no_top_down
losses = [everything["ap50_small"] - run["ap50_small"] for run in lesser]
assert losses[0] > losses[1] > 3 * luck > losses[2] > 0, "only the first two gaps are clear"
assert min(run["ap50_large"] for run in lesser) >= 0.9

# %% result
from detcore import evaluate
from detcore.evaluation import match

found = samples.detections("street-day", "street-yolo", settings.MIN_SCORE)
matching = match(key, found, match_iou=settings.MATCH_IOU)
counts = matching.counts()

surveys = samples.survey("street"), samples.survey("street-yolo")
ssd_ap50, yolo_ap50 = (evaluate(one.truth, one.detections).summary["AP50"] for one in surveys)
assert ssd_ap50 and yolo_ap50 and yolo_ap50 > ssd_ap50 + 0.2, "it is far better than our SSD"
