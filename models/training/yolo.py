"""`street-yolo`, one stage and no anchors: each cell of a pyramid gives a box and class scores."""

from collections.abc import Sequence

import torch
from torch import Tensor, nn

from detcore.detections import AnswerKey
from detcore.scenes import CLASS_NAMES

from .backbone import Layer, depthwise, full, layers, pointwise, predictor
from .geometry import (
    TINY,
    Objects,
    centres_and_sizes,
    generalised_iou,
    grid_size,
    iou,
    iou_table,
    moved,
    padded,
    pick,
    rows,
    tiled,
)
from .graph import Graph, Shapes
from .loss import Loss, focal_loss, one_hot
from .network import FIRST_LOGIT, Network
from .pyramid import CHANNELS, Pyramid
from .recipes import Recipe
from .targets import BACKGROUND, IGNORED

FIRST_OFFSETS = (0.0, 0.0, 1.0, 1.0)  # a box starts on its cell's centre, e times as large
REACH = 2.5  # how far from an object's centre, in cells, a cell may answer for it
MOST_CELLS = 10  # for one object
IOU_POWER = 3  # in choosing cells, a good box counts for more than a good score
CROWD_IOU = 0.5
BOX_WEIGHT = 2.0


class Head(nn.Module):
    """For each cell: four offsets that turn the cell into a box, then a logit for each class."""

    def __init__(self) -> None:
        super().__init__()
        self.look = full(CHANNELS, CHANNELS)
        self.filter = depthwise(CHANNELS)
        self.mix = pointwise(CHANNELS, CHANNELS)
        self.predict = predictor(CHANNELS, 4 + len(CLASS_NAMES), FIRST_LOGIT)
        self.predict.bias.data[:4] = torch.tensor(FIRST_OFFSETS)

    def forward(self, features: Tensor) -> Tensor:
        return self.predict(self.mix(self.filter(self.look(features))))


class Yolo(Network):
    def __init__(self, recipe: Recipe) -> None:
        super().__init__(recipe)
        self.pyramid = Pyramid(recipe)
        self.heads = nn.ModuleList(Head() for _ in self.pyramid.strides)
        cells = [
            tiled(recipe.width, recipe.height, stride, [(stride, stride)])
            for stride in self.pyramid.strides
        ]
        self.cells = nn.Buffer(torch.cat(cells), persistent=False)

    def backbone(self) -> list[Layer]:
        return layers(self.pyramid.stages)

    def forward(self, pictures: Tensor) -> tuple[Tensor, Tensor]:
        """Boxes in pixels (B, cells, 4) and logits (B, cells, classes)."""
        levels = zip(self.heads, self.pyramid(pictures), strict=True)
        size = 4 + len(CLASS_NAMES)
        answers = torch.cat([rows(head(features), size) for head, features in levels], dim=1)
        return moved(self.cells, answers[..., :4]), answers[..., 4:]

    def loss(self, pictures: Tensor, keys: Sequence[AnswerKey]) -> Loss:
        boxes, logits = self(pictures)
        objects = padded(keys, self.frame, boxes.device)
        labels, wanted_boxes = assign(self.cells, boxes.detach(), logits.detach(), objects)
        return yolo_loss(boxes, logits, wanted_boxes, labels, self.recipe.gamma)

    def candidates(self, pictures: Tensor) -> tuple[Tensor, Tensor]:
        boxes, logits = self(pictures)
        return boxes / boxes.new_tensor(self.frame), logits.sigmoid()

    def write(self, graph: Graph, picture: str) -> Shapes:
        classes, count = len(CLASS_NAMES), len(self.cells)
        shapes: Shapes = {"boxes": (1, count, 4), "scores": (1, count, classes)}
        levels = []
        for stride, head, features in zip(
            self.pyramid.strides, self.heads, self.pyramid.write(graph, picture), strict=True
        ):
            answers = graph.traced(head, f"head.{stride}", features)
            levels.append(graph.rows(answers, 4 + classes))
            grid = grid_size(self.recipe.width, self.recipe.height, stride)
            shapes[graph.node("Identity", answers, name=f"grid_{stride}")] = (1, 4 + classes, *grid)

        answers = graph.node("Concat", *levels, axis=1)
        centres, sizes = map(graph.floats, centres_and_sizes(self.cells))
        boxes = graph.moved(centres, sizes, graph.columns(answers, 0, 4))
        graph.node("Div", boxes, graph.floats(self.frame), name="boxes")
        graph.node("Sigmoid", graph.columns(answers, 4, 4 + classes), name="scores")
        return shapes


def assign(cells: Tensor, boxes: Tensor, logits: Tensor, objects: Objects) -> tuple[Tensor, Tensor]:
    """What each cell should answer: a class, `BACKGROUND` or `IGNORED` (B, N), and a box (B, N, 4).

    As in YOLOX, an object takes the nearby cells that already describe it best, on any level, and
    it takes more of them as their boxes improve. A cell that two objects want goes to the one that
    its box overlaps more. A spare cell whose box is on a barely visible object is ignored.
    """
    overlaps = iou_table(objects.boxes, boxes)  # (B, objects, cells)
    eligible = near_centre(cells, objects.boxes) & objects.required[..., None]
    scores = pick(logits.sigmoid().transpose(1, 2), objects.labels)
    fitness = (scores * overlaps**IOU_POWER + TINY**2) * eligible

    most = min(MOST_CELLS, len(cells))
    deserved = (overlaps * eligible).topk(most).values.sum(dim=2, keepdim=True).floor().clamp(min=1)
    taken = torch.arange(most, device=cells.device) < deserved
    chosen = torch.zeros_like(eligible).scatter(2, fitness.topk(most).indices, taken) & eligible

    owner = torch.where(chosen, overlaps, -1).argmax(dim=1)
    on_crowd = ((overlaps >= CROWD_IOU) & objects.crowd[..., None]).any(dim=1)
    spare = torch.where(on_crowd, IGNORED, BACKGROUND)
    labels = torch.where(chosen.any(dim=1), pick(objects.labels, owner), spare)
    return labels, pick(objects.boxes, owner)


def near_centre(cells: Tensor, boxes: Tensor) -> Tensor:
    """Which cells (N, 4) may answer for each box (B, M, 4), as a mask (B, M, N).

    Those inside the box and within `REACH` of its centre. Cells less than one cell from its centre
    always may, so that a box smaller than a cell has some too.
    """
    cell_centres, strides = centres_and_sizes(cells)
    centres, sizes = centres_and_sizes(boxes[:, :, None])
    reach = (sizes / 2).clamp(min=strides, max=REACH * strides)
    return ((cell_centres - centres).abs() < reach).all(dim=-1)


def yolo_loss(
    boxes: Tensor, logits: Tensor, wanted_boxes: Tensor, wanted_labels: Tensor, gamma: float
) -> Loss:
    """The loss for each cell that was given an object.

    Such a cell's wanted score is not 1 but the IoU of its box, so that NMS keeps the best box.
    """
    positive = wanted_labels >= 0
    box_errors = (1 - generalised_iou(boxes, wanted_boxes)) * positive
    quality = iou(boxes.detach(), wanted_boxes)
    wanted_scores = one_hot(wanted_labels, logits.shape[-1]) * quality[..., None]
    score_errors = focal_loss(logits, wanted_scores, gamma).sum(dim=-1) * (wanted_labels != IGNORED)
    count = positive.sum().clamp(min=1)
    return Loss(BOX_WEIGHT * box_errors.sum() / count, score_errors.sum() / count)
