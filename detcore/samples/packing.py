"""The files of recordings: NumPy archives, in which a model's output is rounded to integers.

Integers read back the same on every processor, and they compress well.
"""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from detcore.boxes import Floats
from detcore.detections import AnswerKey, Detections
from detcore.detectors import Card
from detcore.detectors.decoding import boxes_and_scores
from detcore.wording import InputError

Arrays = dict[str, NDArray[Any]]

OUTPUT_STEPS = 512  # to one unit of an encoding or a logit
PIXEL_STEPS = 16
SCORE_STEPS = 50_000
# Most logits lie far below any useful score, where a coarser step makes the file smaller.
_FAINT_LOGIT, _FAINT_STEPS = -5, 4
# Other outputs get this many steps up to their largest value; feature maps and the like, fewer.
_LEVELS, _FEWER_LEVELS, _LARGE_ARRAY = 16_000, 2_000, 50_000
_STEPS = " steps"


def file_name(name: str, kind: str) -> str:
    """`kind` is `picture`, `survey`, `coco`, `graph`, or the model that saw the picture."""
    return f"{name}.{kind}.npz"


def save(path: Path, arrays: Mapping[str, Any]) -> None:
    np.savez_compressed(path, allow_pickle=False, **arrays)


def load(path: Path) -> Arrays:
    with path.open("rb") as file, np.load(file, allow_pickle=False) as archive:
        return dict(archive)


def pack_outputs(card: Card, outputs: Mapping[str, ArrayLike]) -> Arrays:
    """A graph's raw outputs, without the batch axis."""
    if _has_encodings(card):
        return _pack_encodings(card, outputs)
    if card.output.boxes == card.output.scores:  # steps that suit pixels would ruin scores
        raise InputError(f"{card.path}: boxes and scores in one output cannot be recorded in full.")
    packed: Arrays = {}
    for name, output in outputs.items():
        values = np.asarray(output)
        packed |= pack_array(name, values[0] if len(values) == 1 else values)
    return packed


def pack_array(name: str, values: NDArray[Any]) -> Arrays:
    """Whole numbers, and beside them how many of those make one unit."""
    levels = _FEWER_LEVELS if values.size > _LARGE_ARRAY else _LEVELS
    steps = 2 ** np.floor(np.log2(levels / (np.abs(values).max(initial=0) or 1)))
    return {name: np.rint(values * steps).astype(np.int16), name + _STEPS: np.array(steps)}


def unpack_arrays(arrays: Arrays) -> dict[str, Floats]:
    """All that `pack_array` packed."""
    return {
        name: arrays[name] / arrays[name + _STEPS] for name in arrays if name + _STEPS in arrays
    }


def _has_encodings(card: Card) -> bool:
    return card.is_ssd and card.output.activation != "none"


def _pack_encodings(card: Card, outputs: Mapping[str, ArrayLike]) -> Arrays:
    """An SSD's, a column at a time. Every page loads these, so they are packed more tightly."""
    encodings, logits = boxes_and_scores(card, outputs)
    logits = np.where(logits < _FAINT_LOGIT, np.rint(logits * _FAINT_STEPS) / _FAINT_STEPS, logits)
    return {
        "encodings": _rounded(encodings.T, OUTPUT_STEPS, np.int16),
        "logits": _rounded(logits.T, OUTPUT_STEPS, np.int16),
    }


def unpack_outputs(card: Card, arrays: Arrays) -> dict[str, Floats]:
    """The outputs by their names in the graph, without the batch axis."""
    if not _has_encodings(card):
        return unpack_arrays(arrays)
    return {
        card.output.boxes: np.ascontiguousarray(arrays["encodings"].T) / OUTPUT_STEPS,
        card.output.scores: np.ascontiguousarray(arrays["logits"].T) / OUTPUT_STEPS,
    }


def pack_keys(keys: Sequence[AnswerKey]) -> Arrays:
    """The answer keys of some scenes, end to end. They are exact, so nothing is rounded."""
    return {
        "key_classes": np.array(keys[0].class_names),
        "key_counts": np.array([len(key) for key in keys], dtype=np.int32),
        "key_boxes": np.vstack([key.boxes for key in keys]).T,
        "key_labels": np.concatenate([key.labels for key in keys]).astype(np.int16),
        "key_crowd": np.concatenate([key.crowd for key in keys]),
        "key_visible": np.concatenate([key.visible for key in keys]),
    }


def unpack_keys(arrays: Arrays) -> AnswerKey:
    """Every scene's objects in one key. `key_counts` says how many belong to each."""
    return AnswerKey(
        arrays["key_boxes"].T.copy(),
        arrays["key_labels"].astype(np.int64),
        tuple(arrays["key_classes"].tolist()),
        arrays["key_crowd"].copy(),
        arrays["key_visible"].copy(),
    )


def pack_detections(found: Sequence[Detections]) -> Arrays:
    return {
        "classes": np.array(found[0].class_names),
        "counts": np.array([len(part) for part in found], dtype=np.int32),
        "boxes": _rounded(np.vstack([part.boxes for part in found]).T, PIXEL_STEPS, np.uint16),
        "scores": _rounded(np.concatenate([part.scores for part in found]), SCORE_STEPS, np.uint16),
        "labels": np.concatenate([part.labels for part in found]).astype(np.int16),
    }


def unpack_detections(arrays: Arrays) -> Detections:
    """Every scene's detections together. `counts` says how many belong to each."""
    return Detections(
        np.ascontiguousarray(arrays["boxes"].T) / PIXEL_STEPS,
        arrays["scores"] / SCORE_STEPS,
        arrays["labels"].astype(np.int64),
        tuple(arrays["classes"].tolist()),
    )


def picture_of_each_row(counts: NDArray[Any]) -> NDArray[np.int64]:
    return np.repeat(np.arange(len(counts), dtype=np.int64), counts)


def _rounded(values: Floats, steps: int, dtype: type[np.integer[Any]]) -> NDArray[Any]:
    limits = np.iinfo(dtype)
    return np.rint(values * steps).clip(limits.min, limits.max).astype(dtype, order="C")
