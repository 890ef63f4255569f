"""OWL-ViT's two halves, written as ONNX graphs over its published tensors.

One transformer reads a picture as 24 × 24 patches, and each patch ends as a box and an embedding.
Another reads a phrase, and ends as one embedding. They meet only in `phrase_scores`.
"""

import numpy as np
import onnx
from numpy.typing import NDArray
from onnx.helper import make_tensor_value_info

from detcore.inference.graphs import PICTURE
from detcore.inference.transformer_graphs import TransformerBuilder, Weights

SIDE, PATCH = 768, 32
GRID = SIDE // PATCH
VISION, TEXT = "owlvit.vision_model", "owlvit.text_model"
LAYERS, VISION_HEADS, TEXT_HEADS, EMBEDDING = 12, 12, 8, 512


def picture_graph(weights: Weights) -> onnx.ModelProto:
    """A standardised picture to a row a patch. `boxes` are cx, cy, w, h in fractions."""
    graph = _OwlBuilder(weights)
    patches = graph.patches(PICTURE)

    boxes = patches
    for layer in range(2):
        boxes = graph.gelu(graph.linear(f"box_head.dense{layer}", boxes))
    boxes = graph.node("Add", graph.linear("box_head.dense2", boxes), graph.constant(_own_patch()))
    graph.node("Sigmoid", boxes, name="boxes")

    embeddings = graph.linear("class_head.dense0", patches)
    graph.node("LpNormalization", embeddings, name="embeddings")
    graph.node("Identity", graph.linear("class_head.logit_shift", patches), name="shifts")
    scales = graph.node("Elu", graph.linear("class_head.logit_scale", patches))
    graph.node("Add", scales, graph.number(1), name="scales")
    widths = {"boxes": 4, "embeddings": EMBEDDING, "shifts": 1, "scales": 1}
    outputs = {name: (1, GRID**2, width) for name, width in widths.items()}
    picture = make_tensor_value_info(PICTURE, onnx.TensorProto.FLOAT, (1, 3, SIDE, SIDE))
    return graph.model("owl-vit", outputs, takes=picture)


def phrase_graph(weights: Weights) -> onnx.ModelProto:
    """Padded `tokens` to `embeddings` of length 1, a row a phrase."""
    graph = _OwlBuilder(weights)
    positions = weights[f"{TEXT}.embeddings.position_embedding.weight"]
    vocabulary = graph.constant(weights[f"{TEXT}.embeddings.token_embedding.weight"])
    rows = graph.node("Add", graph.node("Gather", vocabulary, "tokens"), graph.constant(positions))
    # A token sees only those before it, so the padding changes nothing.
    later = np.triu(np.full((len(positions),) * 2, -np.inf, dtype=np.float32), k=1)
    rows = graph.encoder(TEXT, rows, TEXT_HEADS, mask=graph.constant(later))

    # The end mark has the highest number, and has seen the whole phrase.
    end = graph.node("GatherND", rows, graph.node("ArgMax", "tokens", axis=1), batch_dims=1)
    end = graph.layer_norm(f"{TEXT}.final_layer_norm", end)
    projection = graph.constant(weights["owlvit.text_projection.weight"].T)
    graph.node("LpNormalization", graph.node("MatMul", end, projection), name="embeddings")
    tokens = make_tensor_value_info("tokens", onnx.TensorProto.INT64, ("phrases", len(positions)))
    return graph.model("owl-vit-phrases", {"embeddings": ("phrases", EMBEDDING)}, takes=tokens)


def _own_patch() -> NDArray[np.float32]:
    """The logits that each box starts from: a patch's size, round its bottom right corner."""
    row, column = np.indices((GRID, GRID)).reshape(2, -1) + 1
    boxes = np.stack(np.broadcast_arrays(column, row, 1, 1), axis=1) / GRID
    return np.asarray(np.log((boxes + 1e-4) / (1 - boxes + 1e-4)), dtype=np.float32)


class _OwlBuilder(TransformerBuilder):
    def patches(self, picture: str) -> str:
        """Each patch's features, weighted by those of a first row that sums up the picture."""
        kernel, summary, positions = (
            self.published[f"{VISION}.embeddings.{name}"]
            for name in ("patch_embedding.weight", "class_embedding", "position_embedding.weight")
        )
        grid = self.node("Conv", picture, self.constant(kernel), strides=[PATCH] * 2)
        rows = self.node("Concat", self.constant(summary[None, None]), self.as_rows(grid), axis=1)
        rows = self.node("Add", rows, self.constant(positions))
        rows = self.encoder(VISION, self.layer_norm(f"{VISION}.pre_layernorm", rows), VISION_HEADS)
        rows = self.layer_norm(f"{VISION}.post_layernorm", rows)
        first, others = (
            self.node("Slice", rows, self.integers(start), self.integers(stop), self.integers(1))
            for start, stop in ((0, 1), (1, len(positions)))
        )
        return self.layer_norm("layer_norm", self.node("Mul", others, first))

    def encoder(self, half: str, rows: str, heads: int, mask: str = "") -> str:
        for layer in range(LAYERS):
            name = f"{half}.encoder.layers.{layer}"
            normed = self.layer_norm(f"{name}.layer_norm1", rows)
            change = self.attend(f"{name}.self_attn", normed, normed, normed, heads, mask)
            rows = self.node("Add", rows, change)
            wide = self.linear(f"{name}.mlp.fc1", self.layer_norm(f"{name}.layer_norm2", rows))
            rows = self.node("Add", rows, self.linear(f"{name}.mlp.fc2", self.quick_gelu(wide)))
        return rows

    def quick_gelu(self, rows: str) -> str:
        gate = self.node("Sigmoid", self.node("Mul", rows, self.number(1.702)))
        return self.node("Mul", rows, gate)

    def gelu(self, rows: str) -> str:
        error = self.node("Erf", self.node("Div", rows, self.number(2**0.5)))
        gate = self.node("Mul", self.node("Add", error, self.number(1)), self.number(0.5))
        return self.node("Mul", rows, gate)
