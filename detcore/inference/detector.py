"""A card and its ONNX Runtime session: a picture goes in, and detections come out."""

from pathlib import Path
from typing import Any

import numpy as np
import onnxruntime
from numpy.typing import NDArray
from onnxruntime.capi import onnxruntime_pybind11_state as runtime
from PIL import Image

from detcore.detections import Candidates, Detections
from detcore.detectors import Card, candidates_from, merge_tiles, read_card, select, tile_windows
from detcore.detectors.cards import Input, MisfitError
from detcore.detectors.decoding import letterbox_size
from detcore.inference.weights import onnx_file
from detcore.pixels import Pixels
from detcore.wording import InputError, t

_LETTERBOX_GREY = (114, 114, 114)
_FATAL_ONLY = 4  # errors reach us as exceptions, so the log would say each one twice
# These share no base class but Exception.
_RUNTIME_ERRORS = (
    runtime.Fail,
    runtime.InvalidArgument,
    runtime.InvalidGraph,
    runtime.InvalidProtobuf,
    runtime.NotImplemented,
    runtime.RuntimeException,
)


class Detector:
    """Takes (height, width, 3) RGB bytes of any size, and answers in that picture's pixels."""

    def __init__(self, card: Card, *, threads: int | None = None) -> None:
        self.card = card
        self._session = _open_session(onnx_file(card), threads)
        self._input_name = _checked_input(card, self._session.get_inputs())
        self._output_names = _checked_outputs(card, self._session.get_outputs())

    def outputs(self, picture: Pixels) -> dict[str, NDArray[Any]]:
        """What the graph returns, by name."""
        if picture.dtype != np.uint8 or picture.shape[2:] != (3,) or picture.size == 0:
            raise ValueError(
                f"A picture is (height, width, 3) uint8, not {picture.shape} {picture.dtype}."
            )
        tensor = _input_tensor(self.card.input, picture)
        try:
            results = self._session.run(self._output_names, {self._input_name: tensor})
        except _RUNTIME_ERRORS as error:
            expected = t("a graph that runs on {shape}", shape=tensor.shape)
            raise MisfitError(self.card, "[input]", expected=expected, found=str(error)) from error
        return dict(zip(self._output_names, results, strict=True))

    def candidates(self, picture: Pixels) -> Candidates:
        """Every guess, before any is removed."""
        outputs = self.outputs(picture)
        return candidates_from(self.card, outputs, picture.shape[1], picture.shape[0])

    def detect(
        self, picture: Pixels, *, min_score: float | None = None, tiles: int = 1
    ) -> Detections:
        """The detections, best first. `tiles` > 1 also looks at that many parts a side."""
        windows = tile_windows(picture.shape[1], picture.shape[0], tiles)
        found = []
        for x1, y1, x2, y2 in windows:
            candidates = self.candidates(picture[y1:y2, x1:x2])
            found.append(select(self.card, candidates, x2 - x1, y2 - y1, min_score=min_score))
        return merge_tiles(self.card, windows, found)


def load_detector(model: str | Path | Card, *, threads: int | None = None) -> Detector:
    """The detector with this name, card path or card. It uses every core unless told `threads`."""
    return Detector(model if isinstance(model, Card) else read_card(model), threads=threads)


def _open_session(path: Path, threads: int | None) -> Any:
    options = onnxruntime.SessionOptions()
    options.log_severity_level = _FATAL_ONLY
    options.intra_op_num_threads = threads or 0
    # A plan is kept for each input size, which would grow without end over mixed pictures.
    options.enable_mem_pattern = False
    # Idle threads would spin, and take the core that is decoding the next picture.
    options.add_session_config_entry("session.intra_op.allow_spinning", "0")
    try:
        return onnxruntime.InferenceSession(path, options, providers=["CPUExecutionProvider"])
    except _RUNTIME_ERRORS as error:
        raise InputError(
            t(
                "{path}: ONNX Runtime cannot load it. Export the model to ONNX again. ({error})",
                path=path,
                error=error,
            )
        ) from error


def _checked_input(card: Card, inputs: list[Any]) -> str:
    spec = card.input
    if len(inputs) != 1 or spec.name not in (None, inputs[0].name):
        expected = t("one input") + (f" {spec.name!r}" if spec.name else "")
        found = str([given.name for given in inputs])
        raise MisfitError(card, "input.name", expected=expected, found=found)

    width, height = spec.size if spec.size and spec.resize != "graph" else ("any", "any")
    shape = [1, height, width, 3] if spec.layout == "NHWC" else [1, 3, height, width]
    given = inputs[0]
    given_shape = [side if isinstance(side, int) else "any" for side in given.shape]
    given_type = given.type.replace("(float)", "(float32)").removeprefix("tensor(").rstrip(")")
    sides_fit = len(given_shape) == len(shape) and all(
        side in ("any", wanted) for side, wanted in zip(given_shape, shape, strict=True)
    )
    if not sides_fit or given_type != spec.type:
        raise MisfitError(
            card,
            "input.type, input.layout, input.resize, input.size",
            expected=f"{spec.type} ({', '.join(map(str, shape))})",
            found=f"{given_type} ({', '.join(map(str, given_shape))})",
        )
    return str(given.name)


def _checked_outputs(card: Card, outputs: list[Any]) -> list[str]:
    names = list(dict.fromkeys([card.output.boxes, card.output.scores]))
    if not set(names) <= {output.name for output in outputs}:
        expected = t("the outputs {names}", names=names)
        found = ", ".join(f"{output.name!r} {tuple(output.shape)}" for output in outputs)
        raise MisfitError(card, "output.boxes, output.scores", expected=expected, found=found)
    return names


def _input_tensor(spec: Input, picture: Pixels) -> NDArray[Any]:
    if spec.size and spec.resize != "graph":
        image = Image.fromarray(picture)
        keeps_shape = spec.resize == "letterbox"
        size = letterbox_size(image.width, image.height, spec.size) if keeps_shape else spec.size
        frame = Image.new("RGB", spec.size, _LETTERBOX_GREY)
        frame.paste(image.resize(size, Image.Resampling.BILINEAR))
        picture = np.asarray(frame)
    tensor: NDArray[Any] = picture[..., ::-1] if spec.channels == "BGR" else picture
    if spec.type == "float32":
        tensor = (tensor - np.array(spec.mean, np.float32)) / np.array(spec.std, np.float32)
    return np.ascontiguousarray(tensor.transpose(2, 0, 1) if spec.layout == "NCHW" else tensor)[
        None
    ]
