"""The card that an Ultralytics export implies, from its metadata and one trial run."""

import ast
from math import prod
from pathlib import Path
from typing import Any

import msgspec
import numpy as np
from msgspec.structs import replace
from numpy.typing import NDArray

from detcore.detectors.cards import CARD_FORMAT, Card, Input, Output, Selection, Side, Weights
from detcore.detectors.misreadings import holds_class_numbers
from detcore.detectors.toml_files import MANUAL
from detcore.inference.sessions import (
    RUNTIME_ERRORS,
    Session,
    in_words,
    input_tensor,
    type_and_shape,
)
from detcore.wording import InputError, t

_TASKS_WITH_UPRIGHT_BOXES = ("detect", "segment", "pose")
# Networks often give one vehicle two of these names, and a count would have it twice.
_ONE_VEHICLE = (("car", "van", "pickup", "truck", "bus"), ("bicycle", "motorcycle", "motorbike"))
_USUAL_SIZE = (640, 640)  # YOLOv5 does not record the size of a dynamic export


class _Metadata(msgspec.Struct):
    task: str | None = None
    stride: Side | None = None
    imgsz: tuple[Side, Side] | None = None  # height, width
    kpt_shape: tuple[int, ...] = (0,)
    end2end: bool = False
    args: dict[str, object] = {}


def class_names(session: Session) -> list[str]:
    """The `names` in the file's metadata, by class number. Empty if it lists none."""
    match _metadata(session, "names").get("names"):
        case list(names):
            return [str(name) for name in names]
        case dict(names) if set(map(str, names)) == set(map(str, range(len(names)))):
            return [str(names[number]) for number in sorted(names, key=int)]
    return []


def implied_card(path: Path, session: Session) -> Card | None:
    """None for a graph of another kind. An export that gives no upright boxes is refused."""
    try:
        metadata = msgspec.convert(_metadata(session, *_Metadata.__struct_fields__), _Metadata)
    except msgspec.ValidationError:
        return None
    names = class_names(session)
    if not names or metadata == _Metadata():
        return None
    _check_task(path, metadata, session)
    if not (spec := _input(metadata, session)):
        return None
    grey = input_tensor(spec, np.full((1, 1, 3), 114, dtype=np.uint8))
    try:
        results = session.run(None, {session.get_inputs()[0].name: grey})
    except RUNTIME_ERRORS:
        return None
    if not (output := _output(metadata, session.get_outputs()[0].name, results, len(names))):
        return None
    if output.box_units == "fractions":  # RT-DETR, which is given no letterbox
        spec = replace(spec, resize="stretch", centred=False, stride=None)
    classes = _distinct(names)
    alike = (tuple(name for name in classes if name.lower() in group) for group in _ONE_VEHICLE)
    return Card(
        format=CARD_FORMAT,
        path=path,
        name=path.stem,
        classes=classes,
        weights=Weights(file=path.name),
        input=spec,
        output=output,
        selection=Selection(overlapping=tuple(filter(None, alike))),
    )


def needs_card(path: Path, session: Session) -> InputError:
    """The refusal of a file that implies no card."""
    takes, gives = (
        ", ".join(f"{tensor.name!r} {in_words(*type_and_shape(tensor))}" for tensor in tensors)
        for tensors in (session.get_inputs(), session.get_outputs())
    )
    return InputError(
        t(
            "{path} needs a model card. Only a detector that Ultralytics exported, with its class "
            "names and for one colour picture at a time, needs none. This graph takes {takes} and "
            "gives {gives}. The handbook's {manual} shows how to describe it.",
            path=path,
            takes=takes,
            gives=gives,
            manual=MANUAL,
        )
    )


def _metadata(session: Session, *keys: str) -> dict[str, object]:
    texts = session.get_modelmeta().custom_metadata_map
    return {key: _value(texts[key]) for key in keys if key in texts}


def _value(text: str) -> object:
    """The exporter writes each value with Python's `str`."""
    try:
        return ast.literal_eval(text)
    except (ValueError, SyntaxError, TypeError):
        return text


def _check_task(path: Path, metadata: _Metadata, session: Session) -> None:
    # YOLOv5 records no task. Its classifiers give one row of scores.
    task = metadata.task or ("classify" if len(session.get_outputs()[0].shape) == 2 else "detect")
    if task not in _TASKS_WITH_UPRIGHT_BOXES:
        raise InputError(
            t(
                "{path} was exported for the task {task!r}, which gives no upright boxes. Export "
                "a model for one of these tasks: {tasks}.",
                path=path,
                task=task,
                tasks=", ".join(_TASKS_WITH_UPRIGHT_BOXES),
            )
        )


def _input(metadata: _Metadata, session: Session) -> Input | None:
    match [type_and_shape(given) for given in session.get_inputs()]:
        case [("float32" | "float16" as kind, [1 | "any", 3, height, width])]:
            is_dynamic = "any" in (height, width)
            height, width = (metadata.imgsz or _USUAL_SIZE) if is_dynamic else (height, width)
            return Input(
                size=(width, height),
                resize="letterbox",
                centred=True,
                stride=metadata.stride if is_dynamic and metadata.imgsz else None,
                antialias=False,
                layout="NCHW",
                type=kind,
                std=255,
            )
    return None


def _output(
    metadata: _Metadata, name: str, results: list[NDArray[Any]], classes: int
) -> Output | None:
    """Shapes alone cannot tell: six columns may end in a class number, or in a class score."""
    first, *others = results
    if first.ndim != 3 or any(np.ndim(other) < 4 for other in others):
        return None
    rows = first[0].astype(np.float64)
    # After its scores, a row has a weight for each mask in the second output, or its key points.
    extra = sum(other.shape[1] for other in others if other.ndim == 4) + prod(metadata.kpt_shape)
    columns = rows.shape[1] - extra
    is_listed = columns == 6 and holds_class_numbers(rows[:, :6]) and (rows[:, 5] < classes).all()
    says_listed = metadata.end2end or metadata.args.get("nms")
    in_fractions = 0 < np.abs(rows[:, :4]).max(initial=0) <= 1
    output = Output(
        boxes=name,
        box_format="cxcywh",
        box_units="pixels",
        scores=name,
        activation="none",
        extra_columns=extra,
    )
    if len(rows) == 4 + classes + extra and not (is_listed and says_listed):
        return replace(output, transposed=True)
    if in_fractions and (is_listed or columns == 4 + classes):
        return replace(output, box_units="fractions", labels=name if is_listed else None)
    if is_listed:
        return replace(output, box_format="xyxy", labels=name)
    if columns == 5 + classes and not says_listed:
        return replace(output, objectness=True)
    return None


def _distinct(names: list[str]) -> tuple[str, ...]:
    """A class whose name is empty or shared is told apart by its number."""
    return tuple(
        name if name and names.count(name) == 1 else f"{name} #{number}".strip()
        for number, name in enumerate(names)
    )
