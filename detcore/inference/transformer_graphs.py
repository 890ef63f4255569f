"""The layers that transformers share, written as ONNX nodes over published tensors.

Rows have the shape (batch, count, width). A layer's `name` is the start of its tensors' names.
"""

from collections.abc import Mapping

import numpy as np
from numpy.typing import NDArray
from onnx import TensorProto

from detcore.inference.graphs import GraphBuilder

Weights = Mapping[str, NDArray[np.float32]]

NORM_EPSILON = 1e-5
# Smaller layers, such as the first convolutions, save little room and lose much when rounded.
FEWEST_IN_INT8 = 65_536


class TransformerBuilder(GraphBuilder):
    def __init__(self, weights: Weights, *, int8: bool = False) -> None:
        super().__init__()
        self.published, self._int8 = weights, int8

    def matrix(self, values: NDArray[np.float32], output_axis: int) -> str:
        """A layer's weights. In int8, each output channel has its own scale.

        That quarters the file. The arithmetic stays float32, so it is no faster.
        """
        if not self._int8 or values.size < FEWEST_IN_INT8:
            return self.constant(values)
        others = tuple(axis for axis in range(values.ndim) if axis != output_axis)
        largest = np.abs(values).max(axis=others, keepdims=True)
        scales = np.where(largest > 0, largest / 127, 1).astype(np.float32)
        stored = self.constant(np.rint(values / scales).astype(np.int8))
        return self.node(
            "Mul", self.node("Cast", stored, to=TensorProto.FLOAT), self.constant(scales)
        )

    def number(self, value: float) -> str:
        return self.constant(np.float32(value))

    def as_rows(self, grid: str) -> str:
        """(1, channels, height, width) to (1, cells, channels)."""
        flat = self.node("Reshape", grid, self.integers(0, 0, -1))
        return self.node("Transpose", flat, perm=[0, 2, 1])

    def linear(self, name: str, rows: str) -> str:
        bias = self.published[f"{name}.bias"]
        matrix = self.published[f"{name}.weight"].reshape(len(bias), -1).T
        product = self.node("MatMul", rows, self.matrix(matrix, output_axis=1))
        return self.node("Add", product, self.constant(bias))

    def layer_norm(self, name: str, rows: str) -> str:
        gain, shift = (self.constant(self.published[f"{name}.{p}"]) for p in ("weight", "bias"))
        return self.node("LayerNormalization", rows, gain, shift, epsilon=NORM_EPSILON)

    def attend(
        self, name: str, asking: str, answering: str, source: str, heads: int, mask: str = ""
    ) -> str:
        """For each `asking` row, a mix of `source`, by how well each `answering` row suits it.

        `mask` is added to each pair's affinity, so −∞ hides one row from another.
        """
        head_width = len(self.published[f"{name}.q_proj.bias"]) // heads

        def by_head(rows: str, order: list[int]) -> str:
            split = self.node("Reshape", rows, self.integers(0, 0, heads, head_width))
            return self.node("Transpose", split, perm=order)

        queries = self.linear(f"{name}.q_proj", asking)
        queries = self.node("Mul", queries, self.number(head_width**-0.5))
        keys = self.linear(f"{name}.k_proj", answering)
        values = self.linear(f"{name}.v_proj", source)
        affinity = self.node("MatMul", by_head(queries, [0, 2, 1, 3]), by_head(keys, [0, 2, 3, 1]))
        if mask:
            affinity = self.node("Add", affinity, mask)
        shares = self.node("Softmax", affinity, name=f"{name}.shares", axis=-1)
        found = self.node("MatMul", shares, by_head(values, [0, 2, 1, 3]))
        found = self.node("Transpose", found, perm=[0, 2, 1, 3])
        found = self.node("Reshape", found, self.integers(0, 0, heads * head_width))
        return self.linear(f"{name}.out_proj", found)
