"""The `photo` backbone as features to learn from, and with a taught head as one graph."""

import numpy as np
import onnx
from onnx import TensorProto, helper

from detcore.book import packaged_book
from detcore.detectors import read_card
from detcore.inference.graphs import PICTURE, GraphBuilder
from detcore.inference.sessions import open_session
from detcore.inference.weights import onnx_file
from detcore.training import Taught
from detcore.training.cells import STRIDE, centres
from detcore.training.head import LARGEST_STRETCH, Numbers
from detcore.training.views import Pixels, Size

# The residual sums that are used, by their order in the backbone, with their strides.
_TAPS = {2: 8, 5: 16, 7: 16, 9: 32}
_SIZE = "size"


class Backbone:
    """Called as a `training.lesson.Backbone`."""

    def __init__(self) -> None:
        graph = GraphBuilder("taught_")
        graph.node("Transpose", _features(graph, _SIZE), perm=[0, 2, 3, 1], name="features")
        model = graph.model("features", {"features": (1, "rows", "columns", "width")})
        model.graph.input.append(helper.make_tensor_value_info(_SIZE, TensorProto.INT64, [4]))
        self._session = open_session(model.SerializeToString())

    async def __call__(self, picture: Pixels, size: Size) -> Numbers:
        inputs = {
            PICTURE: np.ascontiguousarray(picture)[None],
            _SIZE: np.array([1, 3, *size[::-1]]),
        }
        features: Numbers = self._session.run(None, inputs)[0][0]
        return features


def taught_graph(taught: Taught) -> onnx.ModelProto:
    """A picture of any size to `boxes`, in fractions, and `scores`, with a row for each cell."""
    graph, head, classes = GraphBuilder("taught_"), taught.head, len(taught.class_names)
    node, (width, height) = graph.node, taught.size
    rows, columns = height // STRIDE, width // STRIDE

    def floats(values: object) -> str:
        return graph.constant(np.array(values, np.float32))

    def layer(grid: str, weights: Numbers, bias: Numbers) -> str:
        return node("Conv", grid, floats(weights.T[..., None, None]), floats(bias))

    def part(start: int, stop: int) -> str:
        return node("Slice", answers, *map(graph.integers, (start, stop, -1)))

    features = _features(graph, graph.integers(1, 3, height, width))
    hidden = node("Relu", layer(features, head.first, head.first_bias))
    answers = node("Transpose", layer(hidden, head.second, head.second_bias), perm=[0, 2, 3, 1])
    answers = node("Reshape", answers, graph.integers(1, -1, 4 + classes))
    middles = node("Add", part(0, 2), floats(centres(rows, columns)))
    half = node("Div", node("Exp", node("Min", part(2, 4), floats(LARGEST_STRETCH))), floats(2))
    corners = node("Concat", node("Sub", middles, half), node("Add", middles, half), axis=-1)
    node("Div", corners, floats([columns, rows] * 2), name="boxes")
    node("Sigmoid", part(4, 4 + classes), name="scores")
    cells = rows * columns
    return graph.model("taught", {"boxes": (1, cells, 4), "scores": (1, cells, classes)})


def _features(graph: GraphBuilder, size: str) -> str:
    """For each finest cell: its own features, its four neighbours', and the coarser maps' there."""
    finest, *coarser = _backbone(graph, graph.resize_picture(size, 127.5, 127.5))
    shifted = [
        graph.node("Pad", finest, graph.integers(0, 0, -down, -across, 0, 0, down, across))
        for down, across in ((0, 1), (0, -1), (1, 0), (-1, 0))
    ]
    enlarged = []
    for grid, stride in zip(coarser, list(_TAPS.values())[1:], strict=True):
        scales = graph.constant(np.array([1, 1, stride / STRIDE, stride / STRIDE], np.float32))
        enlarged.append(graph.node("Resize", grid, "", scales, mode="linear"))
    return graph.node("Concat", finest, *shifted, *enlarged, axis=1)


def _backbone(graph: GraphBuilder, picture: str) -> list[str]:
    """Copies in the layers that lead to the taps, for an input whose sides are multiples of 32."""
    source = onnx.load(onnx_file(read_card(packaged_book().models / "photo.toml"))).graph
    sums = [node.output[0] for node in source.node if node.op_type == "Add"]
    taps = [sums[order] for order in _TAPS]
    first = next(node for node in source.node if node.op_type == "Conv")
    first.input[0] = picture

    needed, nodes = set(taps), []
    for node in reversed(source.node):
        if node.output[0] in needed:
            needed.update(node.input)
            nodes.append(node)
            attributes = {attribute.name: attribute.ints for attribute in node.attribute}
            if list(attributes.get("strides", ())) == [2, 2]:
                attributes["pads"][:] = [0, 0, 1, 1]  # TensorFlow's, for an even side
    graph.nodes += reversed(nodes)
    graph.constants += (tensor for tensor in source.initializer if tensor.name in needed)
    return taps
