"""A card, held to all that its ONNX file declares, before any picture is read."""

from pathlib import Path

import msgspec
import numpy as np

from detcore.detectors.cards import Card, MisfitError
from detcore.inference.exports import class_names, implied_card
from detcore.inference.sessions import Session, in_words, type_and_shape
from detcore.wording import InputError, t

# An export settles these. Its resizing and its skipped classes are the user's to choose.
_SETTLED_INPUT = ("channels", "mean", "std")
_SETTLED_OUTPUT = (
    "box_format",
    "box_units",
    "activation",
    "objectness",
    "labels",
    "extra_columns",
    "transposed",
)


def check_fit(card: Card, path: Path, session: Session) -> None:
    """Refuse a card that contradicts the graph in `path`, or its metadata."""
    export = None if card.is_implied else implied_card(path, session)
    _check_input(card, session)
    _check_outputs(card, session)
    if export:
        _check_against_export(card, export)
    if names := class_names(session):
        _check_classes(card, names)


def _check_input(card: Card, session: Session) -> None:
    spec, inputs = card.input, session.get_inputs()
    if len(inputs) != 1 or spec.name not in (None, inputs[0].name):
        expected = t("one input") + (f" {spec.name!r}" if spec.name else "")
        found = str([given.name for given in inputs])
        raise MisfitError(card, "input.name", expected=expected, found=found)

    is_fixed = spec.resize != "graph" and not spec.stride
    width, height = spec.size if spec.size and is_fixed else ("any", "any")
    shape = [1, height, width, 3] if spec.layout == "NHWC" else [1, 3, height, width]
    given_type, given_shape = type_and_shape(inputs[0])
    sides_fit = len(given_shape) == len(shape) and all(
        side in ("any", wanted) for side, wanted in zip(given_shape, shape, strict=True)
    )
    if not sides_fit or given_type != spec.type:
        raise MisfitError(
            card,
            "input.type, input.layout, input.resize, input.size"
            + ", input.stride" * bool(spec.stride),
            expected=in_words(spec.type, shape),
            found=in_words(given_type, given_shape),
        )


def _check_outputs(card: Card, session: Session) -> None:
    names, outputs = card.output.names, session.get_outputs()
    if not set(names) <= {output.name for output in outputs}:
        expected = t("the outputs {names}", names=names)
        found = ", ".join(f"{output.name!r} {tuple(output.shape)}" for output in outputs)
        raise MisfitError(card, "[output]", expected=expected, found=found)


def _check_against_export(card: Card, export: Card) -> None:
    tables = [
        ("input", card.input, export.input, _SETTLED_INPUT),
        ("output", card.output, export.output, _SETTLED_OUTPUT),
    ]
    for table, ours, theirs, keys in tables:
        # NumPy, since a mean or a std is one number or three.
        if wrong := [k for k in keys if np.any(np.not_equal(getattr(ours, k), getattr(theirs, k)))]:
            raise InputError(
                t(
                    "{path} does not fit its model, which Ultralytics exported. Under [{table}], "
                    "write {keys}. Or use {file} itself, which needs no card.",
                    path=card.path,
                    table=table,
                    keys=", ".join(_as_toml(key, getattr(theirs, key)) for key in wrong),
                    file=export.path,
                )
            )


def _as_toml(key: str, value: object) -> str:
    if value is None:
        return t("no {key}", key=key)
    return f"{key} = {msgspec.json.encode(value).decode()}"


def _check_classes(card: Card, names: list[str]) -> None:
    """A card may rename a class, as into Thai, but not give it the name of another."""
    listed = [name.casefold() for name in names]
    if len(names) == card.score_columns:
        names = [name for at, name in enumerate(names) if at not in card.output.skip_columns]
    if len(names) != len(card.classes) or any(
        ours.casefold() in listed and ours.casefold() != theirs.casefold()
        for ours, theirs in zip(card.classes, names, strict=True)
    ):
        found = t("{names} in the file's metadata", names=names)
        raise MisfitError(card, "classes", expected=str(list(card.classes)), found=found)
