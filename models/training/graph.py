"""Writing PyTorch's layers as ONNX nodes, with their weights in half precision."""

import operator

import numpy as np
from numpy.typing import ArrayLike
from torch import fx, nn

from detcore.inference.graphs import GraphBuilder

from .geometry import LARGEST_STRETCH

Shapes = dict[str, tuple[int | str, ...]]


class Graph(GraphBuilder):
    """Each method returns the name of the tensor that it made."""

    def floats(self, values: ArrayLike) -> str:
        return self.constant(np.asarray(values, np.float32))

    def reshape(self, tensor: str, *shape: int, name: str | None = None) -> str:
        return self.node("Reshape", tensor, self.integers(*shape), name=name)

    def columns(self, tensor: str, start: int, stop: int, name: str | None = None) -> str:
        """`tensor[..., start:stop]`."""
        return self.node("Slice", tensor, *map(self.integers, (start, stop, -1)), name=name)

    def rows(self, answers: str, size: int) -> str:
        """As `geometry.rows`."""
        return self.reshape(self.node("Transpose", answers, perm=[0, 2, 3, 1]), 1, -1, size)

    def moved(self, centres: str, sizes: str, offsets: str) -> str:
        """As `geometry.moved`, for boxes that are given as centres and sizes."""
        shift = self.node("Mul", self.columns(offsets, 0, 2), sizes)
        stretch = self.node("Min", self.columns(offsets, 2, 4), self.floats(LARGEST_STRETCH))
        centres = self.node("Add", centres, shift)
        sizes = self.node("Mul", sizes, self.node("Exp", stretch))
        half = self.node("Div", sizes, self.floats(2))
        corners = self.node("Sub", centres, half), self.node("Add", centres, half)
        return self.node("Concat", *corners, axis=-1)

    def traced(self, module: nn.Module, name: str, features: str) -> str:
        """Follow a module's forward pass, writing one node for each of its steps."""
        first, *steps, last = fx.symbolic_trace(module).graph.nodes
        tensors = {first: features}
        for step in steps:
            inputs = [tensors[argument] for argument in step.args]
            if step.target is operator.add:
                tensors[step] = self.node("Add", *inputs)
            else:
                label = f"{name}.{step.target}".removesuffix(".convolution")
                tensors[step] = self.step(module.get_submodule(step.target), label, *inputs)
        return tensors[last.args[0]]

    def step(self, part: nn.Module, name: str, features: str) -> str:
        """One of PyTorch's own layers."""
        match part:
            case nn.Conv2d():
                layout = {"strides": part.stride, "pads": part.padding * 2, "group": part.groups}
                return self.node("Conv", features, *self._weights(part), name=name, **layout)
            case nn.Linear():
                return self.node("Gemm", features, *self._weights(part), name=name, transB=1)
            case nn.ReLU6():
                return self.node("Clip", features, self.floats(0), self.floats(6))
            case nn.ReLU():
                return self.node("Relu", features)
            case nn.Identity():
                return features
        raise TypeError(f"{name}: teach graph.py to write {part}.")

    def _weights(self, part: nn.Conv2d | nn.Linear) -> tuple[str, str]:
        weights, bias = part.weight.detach().numpy(), part.bias.detach().numpy()
        return self.half_weights(weights), self.floats(bias)
