"""Writing ONNX graphs that take any RGB picture, as (1, height, width, 3) bytes."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
import onnx
from numpy.typing import ArrayLike
from onnx import TensorProto, helper, numpy_helper

OPSET = 18  # the first whose Resize can antialias
IR_VERSION = 8
PICTURE = "picture"


class GraphBuilder:
    """Collects nodes and constants. Each method returns the name of the tensor that it made."""

    def __init__(self, prefix: str = "") -> None:
        self._prefix = prefix
        self.nodes: list[onnx.NodeProto] = []
        self.constants: list[TensorProto] = []

    def constant(self, values: ArrayLike, name: str | None = None) -> str:
        name = name or f"{self._prefix}constant_{len(self.constants)}"
        self.constants.append(numpy_helper.from_array(np.asarray(values), name))
        return name

    def integers(self, *values: int) -> str:
        return self.constant(np.array(values, dtype=np.int64))

    def half_weights(self, values: ArrayLike, name: str | None = None) -> str:
        """Weights stored as float16, for half the file size, and computed with as float32."""
        stored = self.constant(np.asarray(values, dtype=np.float16), name)
        return self.node("Cast", stored, to=TensorProto.FLOAT)

    def node(self, operator: str, *inputs: str, name: str | None = None, **attributes: Any) -> str:
        name = name or f"{self._prefix}{operator}_{len(self.nodes)}"
        self.nodes.append(helper.make_node(operator, inputs, [name], name, **attributes))
        return name

    def squeeze_picture(
        self, width: int, height: int, mean: ArrayLike = 127.5, std: ArrayLike = 127.5
    ) -> str:
        """The picture as (1, 3, `height`, `width`) floats, (0…255 − `mean`) ÷ `std`."""
        return self.resize_picture(self.integers(1, 3, height, width), mean, std)

    def resize_picture(self, sizes: str, mean: ArrayLike, std: ArrayLike) -> str:
        """As `squeeze_picture`, to the size in a tensor that holds 1, 3, height, width.

        Resizing bytes takes a quarter of the memory, and gives one answer on every processor.
        """
        planes = self.node("Transpose", PICTURE, perm=[0, 3, 1, 2])
        resized = self.node(
            "Resize", planes, "", "", sizes, mode="linear", antialias=1, exclude_outside=1
        )
        pixels = self.node("Cast", resized, to=TensorProto.FLOAT)
        centred = self.node("Sub", pixels, self._per_channel(mean))
        return self.node("Div", centred, self._per_channel(std))

    def model(
        self,
        name: str,
        outputs: Mapping[str, Sequence[int | str]],
        takes: onnx.ValueInfoProto | None = None,
    ) -> onnx.ModelProto:
        """The finished model. `outputs` gives the name and shape of each float32 result.

        Its input is a picture, unless it `takes` something else.
        """
        results = [
            helper.make_tensor_value_info(output, TensorProto.FLOAT, shape)
            for output, shape in outputs.items()
        ]
        graph = helper.make_graph(
            self.nodes, name, [takes or _picture_input()], results, self.constants
        )
        opsets = [helper.make_opsetid("", OPSET)]
        return helper.make_model(graph, opset_imports=opsets, ir_version=IR_VERSION)

    def _per_channel(self, values: ArrayLike) -> str:
        return self.constant(np.asarray(values, dtype=np.float32).reshape(1, -1, 1, 1))


def _picture_input() -> onnx.ValueInfoProto:
    return helper.make_tensor_value_info(PICTURE, TensorProto.UINT8, [1, "height", "width", 3])
