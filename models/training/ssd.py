"""`street`, an SSDLite: every anchor, on six feature maps, gets a box and class scores."""

from collections.abc import Sequence

import numpy as np
import torch
from torch import Tensor, nn

from detcore.anchors import ENCODING_FACTORS, anchor_shapes, anchor_size
from detcore.boxes import Floats, convert
from detcore.detections import AnswerKey
from detcore.scenes import CLASS_NAMES

from .backbone import Layer, depthwise, layers, mobilenet, pointwise, predictor
from .geometry import centres_and_sizes, grid_size, moved, rows
from .graph import Graph, Shapes
from .loss import Loss, ssd_loss
from .network import FIRST_LOGIT, Network
from .recipes import Recipe
from .targets import anchor_targets

SIDE = 300  # the input that the anchors' scales were chosen for
TAPPED_BLOCK = 13  # its widened input is the finest map that gets anchors
MAP_CHANNELS = (576, 1280, 512, 256, 256, 128)
MAP_STRIDES = (16, 32, 64, 128, 256, 512)  # grids of 19, 10, 5, 3, 2 and 1 at `SIDE`
X_FIRST = [1, 0, 3, 2]  # SSD's encodings are y, x, height, width


class Head(nn.Module):
    """A depthwise separable predictor, the "Lite" in SSDLite: `size` numbers for each anchor."""

    def __init__(self, level: int, size: int, first_answer: float = 0) -> None:
        super().__init__()
        channels, anchors = MAP_CHANNELS[level], len(anchor_shapes(level))
        self.filter = depthwise(channels)
        self.predict = predictor(channels, anchors * size, first_answer)

    def forward(self, features: Tensor) -> Tensor:
        return self.predict(self.filter(features))


class SSDLite(Network):
    def __init__(self, recipe: Recipe) -> None:
        super().__init__(recipe)
        stem, blocks = mobilenet()
        tapped = blocks[TAPPED_BLOCK]
        # Each stage turns one feature map into the next, coarser one.
        self.stages = nn.ModuleList(
            [
                nn.Sequential(stem, *blocks[:TAPPED_BLOCK], tapped.widen),
                nn.Sequential(
                    tapped.filter, tapped.narrow, *blocks[TAPPED_BLOCK + 1 :], pointwise(320, 1280)
                ),
                *map(_halving_stage, MAP_CHANNELS[1:-1], MAP_CHANNELS[2:]),
            ]
        )
        levels, classes = range(len(self.stages)), len(CLASS_NAMES)
        self.box_heads = nn.ModuleList(Head(level, 4) for level in levels)
        self.class_heads = nn.ModuleList(Head(level, classes, FIRST_LOGIT) for level in levels)
        self.anchors = anchors_for(recipe.width, recipe.height)

    def backbone(self) -> list[Layer]:
        return layers(*self.stages[:2])

    def forward(self, features: Tensor) -> tuple[Tensor, Tensor]:
        """Encodings (B, anchors, 4) and logits (B, anchors, classes)."""
        encodings, logits = [], []
        for level, stage in enumerate(self.stages):
            features = stage(features)
            encodings.append(rows(self.box_heads[level](features), 4))
            logits.append(rows(self.class_heads[level](features), len(CLASS_NAMES)))
        return torch.cat(encodings, dim=1), torch.cat(logits, dim=1)

    def loss(self, pictures: Tensor, keys: Sequence[AnswerKey]) -> Loss:
        encodings, logits = self(pictures)
        targets = [anchor_targets(key, self.anchors) for key in keys]
        wanted_encodings = encodings.new_tensor(np.stack([each.encodings for each in targets]))
        wanted_labels = torch.from_numpy(np.stack([each.labels for each in targets]))
        return ssd_loss(encodings, logits, wanted_encodings, wanted_labels.to(logits.device))

    def candidates(self, pictures: Tensor) -> tuple[Tensor, Tensor]:
        encodings, logits = self(pictures)
        offsets = (encodings / encodings.new_tensor(ENCODING_FACTORS))[..., X_FIRST]
        return moved(encodings.new_tensor(self.anchors), offsets), logits.sigmoid()

    def write(self, graph: Graph, picture: str) -> Shapes:
        features, encodings, logits = picture, [], []
        for level, stage in enumerate(self.stages):
            features = graph.traced(stage, f"stages.{level}", features)
            answers = graph.traced(self.box_heads[level], f"encodings.{level}", features)
            encodings.append(graph.rows(answers, 4))
            answers = graph.traced(self.class_heads[level], f"logits.{level}", features)
            logits.append(graph.rows(answers, len(CLASS_NAMES)))
        graph.node("Concat", *encodings, name="encodings", axis=1)
        graph.node("Concat", *logits, name="logits", axis=1)

        scaled = graph.node("Div", "encodings", graph.floats(ENCODING_FACTORS))
        offsets = graph.node("Gather", scaled, graph.integers(*X_FIRST), axis=2)
        centres, sizes = map(graph.floats, centres_and_sizes(torch.from_numpy(self.anchors)))
        graph.node("Identity", graph.moved(centres, sizes, offsets), name="boxes")
        graph.node("Sigmoid", "logits", name="scores")
        boxes, scores = (1, len(self.anchors), 4), (1, len(self.anchors), len(CLASS_NAMES))
        return {"boxes": boxes, "scores": scores, "encodings": boxes, "logits": scores}


def anchors_for(width: int, height: int) -> Floats:
    """`detcore.ssd_anchors()` for an input of any size, in fractions of it.

    Anchors keep their size in pixels, as the cells do. So a larger input has more of them, and they
    fit smaller objects.
    """
    anchors = []
    for level, stride in enumerate(MAP_STRIDES):
        down, across = grid_size(width, height, stride)
        sizes = [anchor_size(scale, ratio, SIDE, SIDE) for scale, ratio in anchor_shapes(level)]
        anchors += [
            ((column + 0.5) / across, (row + 0.5) / down, wide / width, tall / height)
            for row, column in np.ndindex(down, across)
            for wide, tall in sizes
        ]
    return convert(anchors, "cxcywh", "xyxy")


def _halving_stage(channels_in: int, channels_out: int) -> nn.Sequential:
    narrow = channels_out // 2
    return nn.Sequential(
        pointwise(channels_in, narrow), depthwise(narrow, stride=2), pointwise(narrow, channels_out)
    )
