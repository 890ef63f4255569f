"""`street-rcnn`, a Faster R-CNN: one stage proposes regions, and a second looks at each of them."""

from collections.abc import Sequence
from typing import NamedTuple

import torch
from torch import Tensor, nn
from torch.nn import functional

from detcore.anchors import anchor_size
from detcore.detections import AnswerKey
from detcore.scenes import CLASS_NAMES

from .backbone import Layer, full, layers, predictor
from .geometry import (
    Objects,
    centres_and_sizes,
    generalised_iou,
    grid_size,
    iou_table,
    moved,
    nms_survivors,
    padded,
    pick,
    rows,
    tiled,
)
from .graph import Graph, Shapes
from .loss import Loss
from .network import Network
from .pyramid import CHANNELS, Pyramid
from .recipes import Recipe
from .targets import BACKGROUND, IGNORED

STRIDE = 8  # both stages read one map, the pyramid's finest
ANCHOR_SIZES = [anchor_size(side, ratio) for side in (12, 24, 48, 96, 192) for ratio in (1, 0.4)]
BEFORE_NMS, PROPOSAL_IOU_LIMIT, PROPOSALS = 2000, 0.7, 300
BINS, SAMPLES = 7, 2  # RoIAlign gives 7 × 7 bins, each the mean of 2 × 2 points
HIDDEN = 256
REFINEMENT = (0.1, 0.1, 0.2, 0.2)  # the second stage's offsets are small, so it gives them enlarged
BOX_WEIGHT = 2.0


class Rule(NamedTuple):
    """How a stage's boxes are taught: by their IoU with an object, and how many in a picture."""

    background_below: float
    object_from: float
    sampled: int


ANCHOR_RULE, PROPOSAL_RULE = Rule(0.3, 0.6, 256), Rule(0.5, 0.5, 192)


class FasterRCNN(Network):
    def __init__(self, recipe: Recipe) -> None:
        super().__init__(recipe)
        self.pyramid = Pyramid(recipe)
        # The region proposal network: four offsets and an objectness logit for each anchor.
        self.proposer = nn.Sequential(
            full(CHANNELS, CHANNELS), predictor(CHANNELS, len(ANCHOR_SIZES) * 5)
        )
        # The second stage: four offsets, then a logit for background and for each class.
        self.judge = nn.Sequential(
            nn.Linear(CHANNELS * BINS * BINS, HIDDEN),
            nn.ReLU(),
            nn.Linear(HIDDEN, HIDDEN),
            nn.ReLU(),
            nn.Linear(HIDDEN, 5 + len(CLASS_NAMES)),
        )
        anchors = tiled(recipe.width, recipe.height, STRIDE, ANCHOR_SIZES)
        self.anchors = nn.Buffer(anchors, persistent=False)

    def backbone(self) -> list[Layer]:
        return layers(self.pyramid.stages)

    def first_stage(self, features: Tensor) -> tuple[Tensor, Tensor]:
        """For every anchor, a box in pixels (B, A, 4) and an objectness logit (B, A)."""
        answers = rows(self.proposer(features), 5)
        return moved(self.anchors, answers[..., :4]), answers[..., 4]

    def propose(self, boxes: Tensor, objectness: Tensor) -> tuple[Tensor, Tensor]:
        """The best boxes after NMS (B, P, 4), and a mask that is false where too few were left."""
        best = objectness.topk(min(BEFORE_NMS, len(self.anchors))).indices
        boxes = pick(boxes.detach(), best).clamp(min=0).minimum(boxes.new_tensor(self.frame))
        survives = nms_survivors(boxes, PROPOSAL_IOU_LIMIT)
        first = (~survives).byte().argsort(dim=1, stable=True)[:, :PROPOSALS]
        return pick(boxes, first), pick(survives, first)

    def second_stage(self, features: Tensor, proposals: Tensor) -> tuple[Tensor, Tensor]:
        """For every proposal, a better box (B, P, 4) and logits (B, P, 1 + classes)."""
        answers = self.judge(roi_align(features, proposals / STRIDE).flatten(2)).float()
        return moved(proposals, answers[..., :4] * answers.new_tensor(REFINEMENT)), answers[..., 4:]

    def loss(self, pictures: Tensor, keys: Sequence[AnswerKey]) -> Loss:
        objects = padded(keys, self.frame, pictures.device)
        features = self.pyramid(pictures)[-1]

        boxes, objectness = self.first_stage(features)
        labels, wanted = match(self.anchors[None], objects, ANCHOR_RULE)
        labels = sample(labels, ANCHOR_RULE.sampled)
        errors = functional.binary_cross_entropy_with_logits(
            objectness, (labels >= 0).float(), reduction="none"
        )
        first = stage_loss(boxes, errors, wanted, labels)

        # The objects themselves join the proposals, which are of little use at first.
        proposals, real = self.propose(boxes, objectness)
        proposals = torch.cat([proposals, objects.boxes], dim=1)
        real = torch.cat([real, objects.required], dim=1)
        labels, wanted = match(proposals, objects, PROPOSAL_RULE)
        labels = sample(labels.where(real, IGNORED), PROPOSAL_RULE.sampled)
        taught = labels.argsort(dim=1, descending=True, stable=True)[:, : PROPOSAL_RULE.sampled]
        proposals, labels, wanted = (pick(part, taught) for part in (proposals, labels, wanted))

        boxes, logits = self.second_stage(features, proposals)
        columns = (labels + 1).clamp(min=0)
        errors = functional.cross_entropy(logits.transpose(1, 2), columns, reduction="none")
        second = stage_loss(boxes, errors, wanted, labels)
        return Loss(first.box + second.box, first.score + second.score)

    def candidates(self, pictures: Tensor) -> tuple[Tensor, Tensor]:
        features = self.pyramid(pictures)[-1]
        proposals, real = self.propose(*self.first_stage(features))
        boxes, logits = self.second_stage(features, proposals)
        scores = logits.softmax(dim=-1)[..., 1:] * real[..., None]
        return boxes / boxes.new_tensor(self.frame), scores

    def write(self, graph: Graph, picture: str) -> Shapes:
        grid = grid_size(self.recipe.width, self.recipe.height, STRIDE)
        graph.node("Identity", self.pyramid.write(graph, picture)[-1], name="features")
        self._write_second_stage(graph, self._write_first_stage(graph, grid))
        return {
            "boxes": (1, "P", 4),
            "scores": (1, "P", len(CLASS_NAMES)),
            "features": (1, CHANNELS, *grid),
            "objectness": (1, *grid, len(ANCHOR_SIZES)),
            "anchors": (1, len(self.anchors), 4),
            "moved_anchors": (1, len(self.anchors), 4),
            "proposals": (1, "P", 4),
            "proposal_scores": (1, "P"),
            "regions": ("P", CHANNELS, BINS, BINS),
        }

    def _write_first_stage(self, graph: Graph, grid: tuple[int, int]) -> str:
        """`first_stage` and `propose`. Returns the proposals in pixels, (P, 4)."""
        node, frame = graph.node, graph.floats(self.frame)
        answers = graph.rows(graph.traced(self.proposer, "proposer", "features"), 5)
        # The file holds each cell's centre and each anchor's size once, and pairs them as it runs.
        centres, sizes = centres_and_sizes(self.anchors.reshape(-1, len(ANCHOR_SIZES), 4))
        anchors = graph.floats(centres[:, :1]), graph.floats(sizes[0])
        unmoved = graph.reshape(graph.moved(*anchors, graph.floats([0] * 4)), 1, -1, 4)
        offsets = graph.reshape(graph.columns(answers, 0, 4), -1, len(ANCHOR_SIZES), 4)
        boxes = graph.reshape(graph.moved(*anchors, offsets), 1, -1, 4)
        logits = graph.reshape(graph.columns(answers, 4, 5), -1)
        node("Div", unmoved, frame, name="anchors")
        node("Div", boxes, frame, name="moved_anchors")
        graph.reshape(node("Sigmoid", logits), 1, *grid, len(ANCHOR_SIZES), name="objectness")

        logits = node("TopK", logits, graph.integers(min(BEFORE_NMS, len(self.anchors))))
        graph.nodes[-1].output.append("best_anchors")  # TopK's second result
        boxes = node("Gather", boxes, "best_anchors", axis=1)
        boxes = node("Min", node("Relu", boxes), frame)
        limits = graph.integers(PROPOSALS), graph.floats([PROPOSAL_IOU_LIMIT])
        chosen = node("NonMaxSuppression", boxes, graph.reshape(logits, 1, 1, -1), *limits)
        kept = graph.reshape(graph.columns(chosen, 2, 3), -1)
        proposals = node("Gather", boxes, kept, axis=1)
        node("Div", proposals, frame, name="proposals")
        graph.reshape(node("Sigmoid", node("Gather", logits, kept)), 1, -1, name="proposal_scores")
        return graph.reshape(proposals, -1, 4)

    def _write_second_stage(self, graph: Graph, proposals: str) -> None:
        node, classes = graph.node, len(CLASS_NAMES)
        all_in_first_picture = node("Expand", graph.integers(0), node("Shape", proposals, end=1))
        bins = {"output_height": BINS, "output_width": BINS, "sampling_ratio": SAMPLES}
        inputs = "features", proposals, all_in_first_picture
        node("RoiAlign", *inputs, name="regions", spatial_scale=1 / STRIDE, **bins)
        answers = graph.traced(self.judge, "judge", node("Flatten", "regions"))
        answers = graph.reshape(answers, 1, -1, 5 + classes)

        start, end = graph.columns(proposals, 0, 2), graph.columns(proposals, 2, 4)
        centres = node("Div", node("Add", start, end), graph.floats(2))
        offsets = node("Mul", graph.columns(answers, 0, 4), graph.floats(REFINEMENT))
        boxes = graph.moved(centres, node("Sub", end, start), offsets)
        node("Div", boxes, graph.floats(self.frame), name="boxes")
        shares = node("Softmax", graph.columns(answers, 4, 5 + classes))
        graph.columns(shares, 1, 1 + classes, name="scores")


def roi_align(features: Tensor, regions: Tensor) -> Tensor:
    """Regions (B, P, 4) of maps (B, C, H, W), measured in cells, as (B, P, C, `BINS`, `BINS`).

    Nothing is rounded: each point is interpolated between the centres of the four nearest cells.
    """
    points = BINS * SAMPLES
    steps = (torch.arange(points, device=regions.device) + 0.5) / points
    x1, y1, x2, y2 = regions[..., None].unbind(dim=2)
    x = (x1 + steps * (x2 - x1)) / features.shape[3]
    y = (y1 + steps * (y2 - y1)) / features.shape[2]
    grid = torch.stack(torch.broadcast_tensors(x[..., None, :], y[..., :, None]), dim=-1)
    # grid_sample measures a map from −1 to 1. The regions lie one below another in its answer.
    sampled = functional.grid_sample(
        features.float(), 2 * grid.flatten(1, 2) - 1, padding_mode="border", align_corners=False
    )
    return functional.avg_pool2d(sampled, SAMPLES).unflatten(2, (-1, BINS)).transpose(1, 2)


def match(boxes: Tensor, objects: Objects, rule: Rule) -> tuple[Tensor, Tensor]:
    """For each anchor or proposal: a class, `BACKGROUND` or `IGNORED` (B, N), and a box (B, N, 4).

    Each object also gets the boxes that fit it best, however poorly, so that small ones are taught.
    """
    overlaps = iou_table(objects.boxes, boxes)  # (B, objects, boxes)
    nearest_of_any_kind = overlaps.amax(dim=1)
    overlaps = overlaps * objects.required[..., None]
    fit, owner = overlaps.max(dim=1)
    # Equal fits can differ in their last bits.
    best = (overlaps > 0.9999 * overlaps.amax(dim=2, keepdim=True)).any(dim=1)
    spare = torch.where(nearest_of_any_kind < rule.background_below, BACKGROUND, IGNORED)
    labels = torch.where((fit >= rule.object_from) | best, pick(objects.labels, owner), spare)
    return labels, pick(objects.boxes, owner)


def sample(labels: Tensor, count: int) -> Tensor:
    """`labels` with all but a random `count` in each picture ignored. At most half are objects."""
    order = torch.rand(labels.shape, device=labels.device).argsort(dim=1)
    shuffled = pick(labels, order)
    positive, negative = shuffled >= 0, shuffled == BACKGROUND
    positive &= positive.cumsum(dim=1) <= count // 2
    negative &= negative.cumsum(dim=1) <= count - positive.sum(dim=1, keepdim=True)
    return labels.scatter(1, order, shuffled.where(positive | negative, IGNORED))


def stage_loss(boxes: Tensor, score_errors: Tensor, wanted_boxes: Tensor, labels: Tensor) -> Loss:
    """The mean error of the boxes that have an object, and of the scores that are not ignored."""
    positive, counted = labels >= 0, labels != IGNORED
    box_errors = 1 - generalised_iou(boxes[positive], wanted_boxes[positive])
    return Loss(
        BOX_WEIGHT * box_errors.sum() / positive.sum().clamp(min=1),
        (score_errors * counted).sum() / counted.sum().clamp(min=1),
    )
