"""DETR's forward pass, written as an ONNX graph over its published tensors.

A ResNet-50 turns the picture into a grid of features. Six encoder layers let the cells look at
each other; six decoder layers let 100 learnt queries look at the cells. Each query ends as one box
and one row of class logits. The strings passed around here name tensors in the graph.
"""

import numpy as np
import onnx

from detcore.inference.transformer_graphs import NORM_EPSILON, TransformerBuilder, Weights

LONGEST_TO_SHORTEST = 1333 / 800
IMAGENET_MEAN = (123.675, 116.28, 103.53)  # of 255
IMAGENET_STD = (58.395, 57.12, 57.375)
RESNET = "model.backbone.conv_encoder.model"
RESNET_BLOCKS = (3, 4, 6, 3)
LAYERS, WIDTH, HEADS = 6, 256, 8


def detr_graph(weights: Weights, shortest_side: int, *, int8: bool = False) -> onnx.ModelProto:
    """A picture of any size to `boxes` (cx, cy, w, h in fractions) and `logits`, a row a query.

    `attention` is where each query looks in the last layer: the mean of its heads, on the grid.
    """
    graph = _DetrBuilder(weights, int8=int8)
    picture = graph.resize_picture(graph.input_shape(shortest_side), IMAGENET_MEAN, IMAGENET_STD)
    grid = graph.resnet(picture)
    positions = graph.positions(grid)
    cells = graph.encoder(graph.linear("model.input_projection", graph.as_rows(grid)), positions)
    queries = graph.decoder(cells, positions)

    boxes = queries
    for layer in range(2):
        boxes = graph.node("Relu", graph.linear(f"bbox_predictor.layers.{layer}", boxes))
    graph.node("Sigmoid", graph.linear("bbox_predictor.layers.2", boxes), name="boxes")
    graph.node("Identity", graph.linear("class_labels_classifier", queries), name="logits")
    count = len(weights["model.query_position_embeddings.weight"])
    columns = len(weights["class_labels_classifier.bias"])
    shares = f"model.decoder.layers.{LAYERS - 1}.encoder_attn.shares"
    looks = graph.node("ReduceMean", shares, graph.integers(1), keepdims=0)
    sides = graph.node("Shape", grid, start=2)
    shape = graph.node("Concat", graph.integers(1, count), sides, axis=0)
    graph.node("Reshape", looks, shape, name="attention")
    return graph.model(
        "detr",
        {
            "boxes": (1, count, 4),
            "logits": (1, count, columns),
            "attention": (1, count, "rows", "columns"),
        },
    )


class _DetrBuilder(TransformerBuilder):
    def input_shape(self, shortest: int) -> str:
        """[1, 3, height, width]: the picture's own proportions, as large as both limits allow."""
        sides = self.node("Shape", "picture", start=1, end=3)
        longest = round(shortest * LONGEST_TO_SHORTEST)
        limits = (
            self.node("Div", self.node("Mul", sides, self.integers(limit)), self.node(pick, sides))
            for limit, pick in ((shortest, "ReduceMin"), (longest, "ReduceMax"))
        )
        fitted = self.node("Max", self.node("Min", *limits), self.integers(1))
        return self.node("Concat", self.integers(1, 3), fitted, axis=0)

    def resnet(self, picture: str) -> str:
        grid = self.convolution(f"{RESNET}.conv1", f"{RESNET}.bn1", picture, stride=2)
        grid = self.node(
            "MaxPool", self.node("Relu", grid), kernel_shape=[3, 3], strides=[2, 2], pads=[1] * 4
        )
        for stage, count in enumerate(RESNET_BLOCKS, start=1):
            for block in range(count):
                stride = 2 if block == 0 and stage > 1 else 1
                grid = self.bottleneck(f"{RESNET}.layer{stage}.{block}", grid, stride)
        return grid

    def bottleneck(self, name: str, grid: str, stride: int) -> str:
        change = self.node("Relu", self.convolution(f"{name}.conv1", f"{name}.bn1", grid))
        change = self.node("Relu", self.convolution(f"{name}.conv2", f"{name}.bn2", change, stride))
        change = self.convolution(f"{name}.conv3", f"{name}.bn3", change)
        if f"{name}.downsample.0.weight" in self.published:
            grid = self.convolution(f"{name}.downsample.0", f"{name}.downsample.1", grid, stride)
        return self.node("Relu", self.node("Add", change, grid))

    def convolution(self, name: str, norm: str, grid: str, stride: int = 1) -> str:
        """A convolution with the batch norm that follows it folded in."""
        gain, shift, mean, variance = (
            self.published[f"{norm}.{part}"]
            for part in ("weight", "bias", "running_mean", "running_var")
        )
        scale = gain / np.sqrt(variance + NORM_EPSILON)
        kernel = self.published[f"{name}.weight"] * scale[:, None, None, None]
        return self.node(
            "Conv",
            grid,
            self.matrix(kernel, output_axis=0),
            self.constant(shift - mean * scale),
            name=name,
            strides=[stride] * 2,
            pads=[kernel.shape[-1] // 2] * 4,
        )

    def positions(self, grid: str) -> str:
        """Each cell's row, then its column, as sines and cosines of many wavelengths."""
        channel = np.arange(WIDTH // 2).reshape(1, -1, 1, 1)
        frequency = 2 * np.pi / 10_000 ** (channel // 2 * 2 / channel.size)
        phase = channel % 2 * np.pi / 2  # makes every second sine a cosine
        ones = self.node(
            "Expand", self.constant(np.ones(1, np.float32)), self.node("Shape", grid, start=2)
        )
        waves = []
        for axis in (0, 1):
            count = self.node("CumSum", ones, self.constant(np.array(axis, dtype=np.int64)))
            share = self.node("Div", count, self.node("ReduceMax", count))
            angle = self.node("Mul", share, self.constant(frequency.astype(np.float32)))
            angle = self.node("Add", angle, self.constant(phase.astype(np.float32)))
            waves.append(self.node("Sin", angle))
        return self.as_rows(self.node("Concat", *waves, axis=1))

    def encoder(self, cells: str, positions: str) -> str:
        for layer in range(LAYERS):
            name = f"model.encoder.layers.{layer}"
            cells = self.attention(f"{name}.self_attn", cells, positions, cells, positions)
            cells = self.feed_forward(name, cells)
        return cells

    def decoder(self, cells: str, positions: str) -> str:
        learnt = self.published["model.query_position_embeddings.weight"][None]
        queries, places = self.constant(np.zeros_like(learnt)), self.constant(learnt)
        for layer in range(LAYERS):
            name = f"model.decoder.layers.{layer}"
            queries = self.attention(f"{name}.self_attn", queries, places, queries, places)
            queries = self.attention(f"{name}.encoder_attn", queries, places, cells, positions)
            queries = self.feed_forward(name, queries)
        return self.layer_norm("model.decoder.layernorm", queries)

    def attention(
        self, name: str, rows: str, row_positions: str, source: str, source_positions: str
    ) -> str:
        """`rows`, updated with what they find in `source`. Positions steer, but are not copied."""
        asking = self.node("Add", rows, row_positions)
        answering = self.node("Add", source, source_positions)
        change = self.attend(name, asking, answering, source, HEADS)
        return self.layer_norm(f"{name}_layer_norm", self.node("Add", rows, change))

    def feed_forward(self, name: str, rows: str) -> str:
        change = self.linear(f"{name}.fc2", self.node("Relu", self.linear(f"{name}.fc1", rows)))
        return self.layer_norm(f"{name}.final_layer_norm", self.node("Add", rows, change))
