"""How much arithmetic a detector does, counted from the shapes that pass through its graph."""

import json
import math
import tempfile
from pathlib import Path
from typing import Any

import numpy as np
import onnxruntime
from PIL import Image

from detcore.detectors import Card, tile_windows
from detcore.inference.sessions import input_tensor
from detcore.inference.weights import onnx_file
from detcore.scenes import draw_scene


def measure_cost(card: Card, size: tuple[int, int], tiles: int) -> dict[str, float]:
    """The fields of `samples.Cost`, for one picture of that width and height."""
    # A busy picture, since a second stage works only on what the first proposes.
    picture = np.asarray(Image.fromarray(draw_scene(0, traffic="jam").picture).resize(size))
    path = onnx_file(card)
    options = onnxruntime.SessionOptions()
    options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_DISABLE_ALL
    options.enable_profiling = True
    # Packed weights would be missing from the profile's list of a node's inputs.
    options.add_session_config_entry("session.disable_prepacking", "1")
    with tempfile.TemporaryDirectory() as folder:
        options.profile_file_prefix = str(Path(folder, "profile"))
        session = onnxruntime.InferenceSession(path, options, providers=["CPUExecutionProvider"])
        session.run(None, {session.get_inputs()[0].name: input_tensor(card.input, picture)})
        events = json.loads(Path(session.end_profiling()).read_bytes())
    steps = (event["args"] for event in events if event["cat"] == "Node")
    return {
        "megabytes": round(path.stat().st_size / 1e6, 1),
        "multiply_adds": sum(map(_multiply_adds, steps)) * len(tile_windows(*size, tiles)),
    }


def _multiply_adds(step: dict[str, Any]) -> int:
    if step["op_name"] not in ("Conv", "MatMul", "Gemm"):
        return 0
    inputs, (output,) = (
        [shape for typed in step[f"{side}_type_shape"] for shape in typed.values()]
        for side in ("input", "output")
    )
    for_each_number = inputs[1][1:] if step["op_name"] == "Conv" else inputs[0][-1:]
    return int(math.prod([*output, *for_each_number]))
