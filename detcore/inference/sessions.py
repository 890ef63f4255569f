"""ONNX Runtime sessions, and a picture as the tensor that one takes."""

from pathlib import Path
from typing import Any

import numpy as np
import onnxruntime
from numpy.typing import NDArray
from onnxruntime.capi import onnxruntime_pybind11_state as runtime
from PIL import Image

from detcore.detectors.cards import Input
from detcore.detectors.framing import frame_for
from detcore.pixels import Pixels
from detcore.wording import InputError, t

Session = Any  # ONNX Runtime has no types

# These share no base class but Exception.
RUNTIME_ERRORS = (
    runtime.Fail,
    runtime.InvalidArgument,
    runtime.InvalidGraph,
    runtime.InvalidProtobuf,
    runtime.NoSuchFile,
    runtime.NotImplemented,
    runtime.RuntimeException,
)
_LETTERBOX_GREY = (114, 114, 114)
_FATAL_ONLY = 4  # errors reach us as exceptions, so the log would say each one twice


def open_session(path: Path | bytes, threads: int | None = None) -> Session:
    options = onnxruntime.SessionOptions()
    options.log_severity_level = _FATAL_ONLY
    options.intra_op_num_threads = threads or 0
    # A plan is kept for each input size, which would grow without end over mixed pictures.
    options.enable_mem_pattern = False
    # Idle threads would spin, and take the core that is decoding the next picture.
    options.add_session_config_entry("session.intra_op.allow_spinning", "0")
    try:
        return onnxruntime.InferenceSession(path, options, providers=["CPUExecutionProvider"])
    except RUNTIME_ERRORS as error:
        raise InputError(
            t(
                "{path}: ONNX Runtime cannot load it. Export the model to ONNX again. ({error})",
                path=path if isinstance(path, Path) else "ONNX",
                error=error,
            )
        ) from error


def type_and_shape(tensor: Any) -> tuple[str, list[Any]]:
    """Of a session's input or output: NumPy's name for its type, and each side or "any"."""
    kind = tensor.type.replace("(float)", "(float32)").removeprefix("tensor(").rstrip(")")
    return kind, [side if isinstance(side, int) else "any" for side in tensor.shape]


def in_words(kind: str, shape: list[Any]) -> str:
    return f"{kind} ({', '.join(map(str, shape))})"


def input_tensor(spec: Input, picture: Pixels) -> NDArray[Any]:
    if spec.resize != "graph":
        picture = _framed(spec, Image.fromarray(picture))
    tensor: NDArray[Any] = picture[..., ::-1] if spec.channels == "BGR" else picture
    if spec.type != "uint8":
        tensor = (tensor - np.array(spec.mean, np.float32)) / np.array(spec.std, np.float32)
    tensor = tensor.transpose(2, 0, 1) if spec.layout == "NCHW" else tensor
    return np.ascontiguousarray(tensor[None], dtype=spec.type)


def _framed(spec: Input, image: Image.Image) -> Pixels:
    frame = frame_for(spec, *image.size)
    if spec.antialias:
        curve = Image.Resampling.BICUBIC if spec.bicubic else Image.Resampling.BILINEAR
        image = image.resize(frame.filled, curve)
    else:  # each pixel comes from its four nearest, however much the picture shrinks
        whole = (0, 0, *image.size)
        image = image.transform(
            frame.filled, Image.Transform.EXTENT, whole, Image.Resampling.BILINEAR
        )
    padded = Image.new("RGB", frame.size, _LETTERBOX_GREY)
    padded.paste(image, frame.corner)
    return np.asarray(padded)
